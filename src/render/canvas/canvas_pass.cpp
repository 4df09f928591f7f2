#include "render/canvas/canvas_pass.hpp"

#include <cstring>

#include "draw/painter.hpp"
#include "draw/program.hpp"
#include "render/quad_indices.hpp"
#include "render/shaders.hpp"

namespace chamfer::render {
namespace {

using draw::DrawList;
using draw::Quad;

constexpr int particle_style_binding = 2;
constexpr int quads_binding = gpu::first_storage_binding;
constexpr int image_binding = gpu::first_texture_binding;
constexpr int depth_binding = image_binding + 1;
constexpr int backdrop_binding = depth_binding;
constexpr std::uint32_t quads_per_draw = 16384;  // What 16-bit indices reach.
constexpr std::size_t quads_per_job = 8192;
constexpr float hard_edges = 1e4f;
constexpr std::uint32_t full_size_feature = 4;
constexpr int largest_point = 64;
constexpr std::uint32_t fewest_points = 64;

gpu::Blend blend_of(draw::Blend blend) {
    gpu::Blend factors = gpu::premultiplied;
    switch (blend) {
    case draw::Blend::alpha: break;
    case draw::Blend::add: return gpu::additive;
    case draw::Blend::replace: return {};
    case draw::Blend::multiply: factors.source = VK_BLEND_FACTOR_DST_COLOR; break;
    case draw::Blend::screen: factors.destination = VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR; break;
    case draw::Blend::subtract:
        factors = gpu::additive;
        factors.operation = VK_BLEND_OP_REVERSE_SUBTRACT;
        break;
    }
    return factors;
}

/// Whether any quad shows more than a texel in a pixel. If none does, the cheapest sampler gives the same picture.
bool shrinks(std::span<const Quad> quads, Vec2 texture_size, float units_per_pixel) {
    return std::ranges::any_of(quads, [&](const Quad& quad) {
        const Vec2 texels = Vec2(quad.region.z - quad.region.x, quad.region.w - quad.region.y) * texture_size *
                            (units_per_pixel * 0.99f);
        const Vec2 across = quad.corners[1] - quad.corners[0];
        const Vec2 down = quad.corners[2] - quad.corners[0];
        return texels.x * texels.x > glm::dot(across, across) || texels.y * texels.y > glm::dot(down, down);
    });
}

/// The software driver draws a point a fifth faster than two triangles, so crowds of plain sprites become points.
bool fit_points(std::span<const Quad> quads, Vec2 units_per_pixel) {
    return std::ranges::all_of(quads, [&](const Quad& quad) {
        const auto& [first, right, below, last] = quad.corners;
        const Vec2 pixels = (last - first) / units_per_pixel;
        return quad.region == Vec4(0, 0, 1, 1) && right == Vec2(last.x, first.y) && below == Vec2(first.x, last.y) &&
               std::abs(pixels.x - pixels.y) < 1e-3f && pixels.x >= 1 && pixels.x <= largest_point;
    });
}

gpu::Pipeline quad_pipeline(const gpu::Code& fragment, draw::Fill fill, bool needs_mipmaps, draw::Blend blend) {
    return {.vertex = built_in("canvas/quad.vert"),
            .fragment = fragment,
            .features = static_cast<std::uint32_t>(fill) | (needs_mipmaps ? 0 : full_size_feature),
            .blend = blend_of(blend)};
}

gpu::Pipeline flat_particle_pipeline() {
    return {
        .vertex = built_in("particle_2d.vert"), .fragment = built_in("particle_2d.frag"), .blend = gpu::premultiplied};
}

void prepare_textured(gpu::Device& device, const gpu::Code& fragment, draw::Blend blend) {
    for (const draw::Fill fill : {draw::Fill::image, draw::Fill::tile})
        for (const bool needs_mipmaps : {false, true})
            device.prepare(quad_pipeline(fragment, fill, needs_mipmaps, blend), gpu::rgba8);
}

template <class Constants, class Values>
void push_both(gpu::Commands& commands, const Constants& constants, const Values& values) {
    const struct {
        Constants constants;
        Values values;
    } both{constants, values};
    commands.push(both);
}

}  // namespace

/// Neighbouring runs that can be drawn at once.
struct CanvasPass::Batch {
    const draw::Paint* paint = nullptr;
    Vec4 clip{0};
    std::uint32_t first_quad = 0;
    std::uint32_t quad_count = 0;
    bool needs_mipmaps = false;
    bool fits_points = false;
};

CanvasPass::CanvasPass(gpu::Device& device, Jobs& jobs, TextureCache& textures)
    : device_(device),
      jobs_(jobs),
      textures_(textures),
      indices_(make_quad_indices(device, quads_per_draw, {0, 1, 2, 2, 1, 3})) {}

CanvasPass::Constants CanvasPass::constants_for(const draw::Canvas& canvas, Vec2 units, Vec2 pixels) {
    return {.to_clip = Vec4(2.0f / units, -1, -1),
            .surface = Vec4(units, units / pixels),
            .seconds = static_cast<float>(canvas.seconds),
            .edge_sharpness = canvas.scaling == draw::Scaling::pixel ? hard_edges : 1};
}

void CanvasPass::draw_offscreen(const draw::Canvas& canvas) {
    gpu::Commands& commands = device_.commands();
    for (const auto& [target, list] : canvas.offscreen) {
        const gpu::Image& image = textures_.image(target);
        commands.begin_pass({.color = &image, .clear = list.clear.transform(draw::premultiplied)});
        draw_list(list, constants_for(canvas, image.size(), image.size()), image);
        commands.end_pass();
        if (image.info().levels > 1) commands.make_mipmaps(image);
    }
}

void CanvasPass::draw(const draw::Canvas& canvas, const DrawList& list, const gpu::Image& onto, bool clear) {
    if (list.empty() && !clear) return;
    std::optional<Vec4> background;
    if (clear || list.clear) background = Vec4(Vec3(draw::premultiplied(list.clear.value_or(Color{0, 0, 0}))), 1);
    device_.commands().begin_pass({.color = &onto, .clear = background});
    draw_list(list, constants_for(canvas, canvas.size, onto.size()), onto);
    device_.commands().end_pass();
}

void CanvasPass::apply(const ShaderCall& shader, const gpu::Image& from, const gpu::Image& onto, const Depth& depth,
                       double seconds) {
    gpu::Commands& commands = device_.commands();
    const Vec2 size = onto.size();
    Constants constants = constants_for({.seconds = seconds}, size, size);
    constants.depth_terms = depth.terms;
    commands.begin_pass({.color = &onto});
    bind_parameters(shader, Reading::display);
    commands.bind(image_binding, from);
    commands.bind(depth_binding, depth.image ? *depth.image : from, gpu::nearest);
    commands.use({.vertex = built_in("canvas/quad.vert"), .fragment = stage_of(shader.code)});
    commands.push(constants);
    commands.bind(quads_binding, device_.stream_value(Quad{.corners = {Vec2(0), {size.x, 0}, {0, size.y}, size}}));
    commands.indices(indices_.all(), VK_INDEX_TYPE_UINT16);
    commands.draw_indexed({.count = 6});
    commands.end_pass();
}

void CanvasPass::take_backdrop(const gpu::Image& onto) {
    constexpr std::size_t most_kept = 4;
    const gpu::ImageInfo info{.size = onto.size(), .format = onto.info().format};
    auto backdrop = std::ranges::find(backdrops_, info, &gpu::Image::info);
    gpu::Commands& commands = device_.commands();
    commands.end_pass();
    if (backdrop == backdrops_.end()) {
        if (backdrops_.size() == most_kept) backdrops_.clear();
        backdrop = backdrops_.emplace(backdrops_.end(), device_, info);
    }
    commands.copy(onto, *backdrop);
    commands.begin_pass({.color = &onto});
    commands.bind(backdrop_binding, *backdrop, gpu::nearest);
}

void CanvasPass::draw_list(const DrawList& list, const Constants& constants, const gpu::Image& onto) {
    const Vec2 pixels = onto.size();
    if (list.quads.empty()) return;
    const gpu::Slice quads = device_.stream(list.quads.size() * sizeof(Quad));
    if (!quads.data) return;
    const float units_per_pixel = std::max(constants.surface.z, constants.surface.w);
    std::vector<Batch> batches;
    std::uint32_t written = 0;
    for (const draw::Run& run : list.runs) {
        const draw::Paint& paint = list.paints[run.paint];
        if (batches.empty() || batches.back().clip != run.clip || *batches.back().paint != paint)
            batches.push_back(
                {&paint, run.clip, written, 0, false, device_.is_software() && paint.texture && !paint.program});
        Batch& batch = batches.back();
        // Smaller levels mix neighbouring tiles, so an atlas is always read at full size.
        const bool may_shrink = paint.texture && paint.fill == draw::Fill::image;
        std::atomic fits_points = batch.fits_points,
                    needs_mipmaps = batch.needs_mipmaps || (may_shrink && paint.program);
        const auto take = [&](std::size_t job) {
            const std::size_t first = job * quads_per_job;
            const auto own =
                std::span(list.quads).subspan(run.first_quad + first, std::min(run.quad_count - first, quads_per_job));
            std::memcpy(quads.data + (written + first) * sizeof(Quad), own.data(), own.size_bytes());
            if (fits_points && !fit_points(own, {constants.surface.z, constants.surface.w})) fits_points = false;
            if (may_shrink && !needs_mipmaps && shrinks(own, paint.texture->size(), units_per_pixel))
                needs_mipmaps = true;
        };
        jobs_.parallel_for((run.quad_count + quads_per_job - 1) / quads_per_job, std::cref(take));
        written += run.quad_count;
        batch.quad_count += run.quad_count;
        batch.fits_points = fits_points;
        batch.needs_mipmaps = needs_mipmaps;
    }

    gpu::Commands& commands = device_.commands();
    commands.bind(quads_binding, quads);
    commands.indices(indices_.all(), VK_INDEX_TYPE_UINT16);
    const Vec2 scale = pixels / Vec2(constants.surface);
    const draw::Program* earlier = nullptr;
    for (const Batch& batch : batches) {
        const draw::Program* program = batch.paint->program.get();
        if (std::exchange(earlier, program) != program && program != nullptr &&
            std::holds_alternative<draw::BackdropValues>(program->effect))
            take_backdrop(onto);
        const glm::ivec4 clip(glm::round(batch.clip * Vec4(scale, scale)));
        commands.scissor(IVec2(clip), IVec2(clip.z - clip.x, clip.w - clip.y));
        bind_image(*batch.paint, batch.needs_mipmaps);
        if (batch.fits_points && !batch.needs_mipmaps && batch.quad_count >= fewest_points) {
            draw_points(batch, constants, pixels);
            continue;
        }
        use_paint(*batch.paint, constants, batch.needs_mipmaps);
        for (std::uint32_t done = 0; done < batch.quad_count; done += quads_per_draw)
            commands.draw_indexed({.count = 6 * std::min(batch.quad_count - done, quads_per_draw),
                                   .vertex_offset = static_cast<std::int32_t>(4 * (batch.first_quad + done))});
    }
}

void CanvasPass::draw_points(const Batch& batch, Constants constants, IVec2 pixels) {
    gpu::Commands& commands = device_.commands();
    // A point is dropped once its middle leaves the viewport, so that is made larger than the picture.
    const IVec2 wider = pixels + 2 * largest_point;
    constants.to_clip *= Vec4(pixels, pixels) / Vec4(wider, wider);
    commands.viewport(IVec2(-largest_point), wider);
    commands.use({.vertex = built_in("canvas/point.vert"),
                  .fragment = built_in("canvas/point.frag"),
                  .topology = VK_PRIMITIVE_TOPOLOGY_POINT_LIST,
                  .blend = blend_of(batch.paint->blend)});
    commands.push(constants);
    commands.draw({.count = batch.quad_count, .first = batch.first_quad});
    commands.viewport(IVec2(0), pixels);
}

void CanvasPass::bind_image(const draw::Paint& paint, bool needs_mipmaps) {
    gpu::Commands& commands = device_.commands();
    if (!paint.texture) {
        commands.bind(image_binding, textures_.get(nullptr, Reading::display));
        return;
    }
    Sampling sampling = paint.sampling.value_or(paint.texture->sampling);
    sampling.mipmaps &= needs_mipmaps;
    if (device_.is_software()) sampling.anisotropy = 1;
    commands.bind(image_binding, textures_.image(paint.texture), TextureCache::sampler_of(sampling));
}

void CanvasPass::use_paint(const draw::Paint& paint, const Constants& constants, bool needs_mipmaps) {
    gpu::Commands& commands = device_.commands();
    const auto use = [&](const gpu::Code& fragment) {
        commands.use(quad_pipeline(fragment, paint.fill, needs_mipmaps, paint.blend));
    };
    if (!paint.program) {
        use(built_in(paint.texture ? "canvas/sprite.frag" : "canvas/shape.frag"));
        commands.push(constants);
    } else if (const auto* pipe = std::get_if<draw::PipeValues>(&paint.program->effect)) {
        use(built_in("canvas/pipe.frag"));
        push_both(commands, constants, *pipe);
    } else if (const auto* ground = std::get_if<draw::GroundValues>(&paint.program->effect)) {
        use(built_in("canvas/ground.frag"));
        push_both(commands, constants, *ground);
    } else if (const auto* backdrop = std::get_if<draw::BackdropValues>(&paint.program->effect)) {
        use(built_in("canvas/backdrop.frag"));
        push_both(commands, constants, *backdrop);
    } else if (const auto* style = std::get_if<draw::ParticleValues>(&paint.program->effect)) {
        commands.use(flat_particle_pipeline());
        commands.push(constants);
        commands.bind(particle_style_binding, device_.stream_value(*style));
    } else {
        const auto& shader = std::get<ShaderCall>(paint.program->effect);
        use(stage_of(shader.code));
        commands.push(constants);
        bind_parameters(shader, Reading::display);
        commands.bind(depth_binding, textures_.get(nullptr, Reading::display));
    }
}

void CanvasPass::prepare() {
    for (std::size_t index = 0; index < choices(draw::Blend()).size(); ++index) {
        const auto blend = static_cast<draw::Blend>(index);
        prepare_textured(device_, built_in("canvas/sprite.frag"), blend);
        for (const draw::Fill fill : {draw::Fill::image, draw::Fill::rounded})
            device_.prepare(quad_pipeline(built_in("canvas/shape.frag"), fill, false, blend), gpu::rgba8);
    }
    for (const std::string_view effect : {"canvas/pipe.frag", "canvas/ground.frag", "canvas/backdrop.frag"})
        prepare_textured(device_, built_in(effect), draw::Blend::alpha);
    device_.prepare(flat_particle_pipeline(), gpu::rgba8);
}

void CanvasPass::prepare(const std::shared_ptr<const ShaderCode>& code) {
    if (!code || code->kind != ShaderKind::effect || !prepared_.insert(code).second) return;
    std::erase_if(prepared_, [](const auto& one) { return one.expired(); });
    const gpu::Code& stage = stage_of(code);
    for (const VkFormat format : {gpu::rgba8, gpu::rgba16f})
        device_.prepare({.vertex = built_in("canvas/quad.vert"), .fragment = stage}, format);
    for (const draw::Blend blend : {draw::Blend::alpha, draw::Blend::add}) prepare_textured(device_, stage, blend);
}

const gpu::Code& CanvasPass::stage_of(const std::shared_ptr<const ShaderCode>& code) {
    if (const auto found = stages_.find(code); found != stages_.end()) return found->second;
    std::erase_if(stages_, [](const auto& entry) { return entry.first.expired(); });
    return stages_.emplace(code, gpu::Code(code->spirv)).first->second;
}

void CanvasPass::bind_parameters(const ShaderCall& shader, Reading reading) {
    gpu::Commands& commands = device_.commands();
    if (!shader.numbers.empty()) commands.bind(shader_numbers_binding, device_.stream_list(shader.numbers));
    int binding = first_shader_texture_binding;
    for (const auto& texture : shader.textures) commands.bind(binding++, textures_.get(texture, reading));
}

}  // namespace chamfer::render
