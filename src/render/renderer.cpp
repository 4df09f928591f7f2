#include "render/renderer.hpp"

#include <cstring>

#include "core/system.hpp"
#include "draw/canvas.hpp"
#include "gpu/swapchain.hpp"
#include "render/afterimage.hpp"
#include "render/frame_graph.hpp"
#include "render/overlay_pass.hpp"
#include "render/post/passes.hpp"
#include "render/scene/scene_renderer.hpp"
#include "render/shaders.hpp"

namespace chamfer::render {
namespace {

Result<> check_size(IVec2 size) {
    if (std::min(size.x, size.y) >= 1 && std::max(size.x, size.y) <= max_image_side) return {};
    return fail(fmt::format("a picture cannot be {} by {} pixels", size.x, size.y),
                fmt::format("each side can be from 1 to {}", max_image_side));
}

Result<Image> read_image(gpu::Device& device, const gpu::Image& from) {
    const std::vector<std::uint8_t> bytes = TRY(device.read(from));
    Image image = Image::filled(from.size());
    std::memcpy(image.pixels.data(), bytes.data(), bytes.size());
    return image;
}

Result<draw::Preset> default_preset(const gpu::Device& device) {
    const std::optional<std::string> wanted = environment_variable("CHAMFER_PRESET");
    if (!wanted)
        return device.is_software()   ? draw::Preset::software
               : device.is_discrete() ? draw::Preset::high
                                      : draw::Preset::low;
    constexpr auto names = choices(draw::Preset());
    if (const auto* found = std::ranges::find(names, *wanted); found != names.end())
        return static_cast<draw::Preset>(found - names.begin());
    return fail(fmt::format("CHAMFER_PRESET is '{}'", *wanted),
                fmt::format("set it to one of {}, or unset it", fmt::join(names, ", ")));
}

/// A script can move a camera to where there are no numbers left to describe it.
bool can_see(const draw::Camera& camera) {
    return glm::length(camera.position) < 2 * max_coordinate_m && camera.far_m > camera.near_m &&
           std::isfinite(glm::determinant(camera.clip_from_offset(1)));
}

ImageId add_copy(FrameGraph& graph, ImageId from, IVec2 size) {
    return graph.add_fullscreen({.name = "debug view",
                                 .shader = "copy.frag",
                                 .reads = {{from, gpu::nearest}},
                                 .writes = graph.create(size, gpu::rgba8)});
}

/// Puts the game's picture between black bars.
ImageId add_bars(FrameGraph& graph, ImageId game, const draw::Placement& placement, IVec2 size) {
    if (graph.size(game) == size) return game;
    const ImageId framed = graph.create(size, gpu::rgba8);
    graph.add({.name = "scale",
               .reads = {{game, gpu::nearest}},
               .color = framed,
               .clear = Vec4(0, 0, 0, 1),
               .record = [placement](gpu::Commands& commands) {
                   commands.viewport(placement.corner, placement.size);
                   commands.scissor(placement.corner, placement.size);
                   draw_fullscreen(commands, built_in("copy.frag"));
               }});
    return framed;
}

}  // namespace

struct Renderer::Parts {
    Jobs& jobs;
    std::unique_ptr<gpu::Device> device;
    std::unique_ptr<gpu::Swapchain> swapchain;
    draw::Preset preset;
    std::optional<float> render_scale;
    bool compiles_ahead;
    TextureCache textures{*device};
    FrameGraph graph{*device};
    CanvasPass canvas{*device, jobs, textures};
    Afterimage afterimage{*device};
    Complaints complaints;
    GameShaders shaders{canvas, complaints};
    AssetCache<gpu::Image> tables;
    std::unique_ptr<SceneRenderer> scene;  ///< Made for the first frame that has a camera.
    bool has_scene = false;                ///< In the latest frame.
    const gpu::Image* picture = nullptr;
    gpu::Image interface;
    gpu::Commands::Counts counts;
    bool unsent = false;  ///< Whether a frame has been recorded since the last was submitted.
    bool has_played = false, has_played_scene = false;

    /// The first frame in play, and the first of a 3D scene, count as loading: they wait for all that they draw.
    void start_compiling(const draw::Frame& frame, Loading loading) {
        const bool is_kept = frame.canvas != nullptr && !frame.canvas->screenshots.empty();
        const bool is_played = compiles_ahead && loading == Loading::stream && !is_kept;
        device->hurry(is_played);
        if (!is_played) return;
        const bool starts_scene = frame.camera && !std::exchange(has_played_scene, true);
        const bool starts_game = frame.canvas != nullptr && !std::exchange(has_played, true);
        if (starts_scene) {
            // What the next frames are sure to need is waited for now. The rest is for a game that changes its mind.
            SceneRenderer::prepare(*device, draw::resolve(frame.graphics, preset));
            prepare_pass(*device, draw::LensFlare());
            device->finish_pipelines();
        }
        if (starts_game) {
            canvas.prepare();
            prepare_post_chain(*device);
            prepare_fullscreen(*device, "post/afterimage.frag", gpu::rgba8);
        }
        for (const auto& shader : frame.shaders) canvas.prepare(shader);
        if (starts_scene)
            SceneRenderer::prepare(*device, {.temporal_aa = true,
                                             .contact_shadows = true,
                                             .light_shafts = true,
                                             .cloud_shadows = true,
                                             .fine_water = true});
        device->hurry(!starts_scene && !starts_game);
    }

    /// Of all but the HUD.
    [[nodiscard]] IVec2 scaled_size(const draw::Frame& frame, const draw::Quality& quality, IVec2 size,
                                    Loading loading) const {
        if (frame.canvas != nullptr && frame.canvas->scaling == draw::Scaling::pixel) return size;
        const bool is_limited = has_scene && loading == Loading::stream && quality.preset <= draw::Preset::low;
        constexpr float most_pixels = 1920 * 1200;
        const float usual = is_limited ? std::sqrt(most_pixels / static_cast<float>(size.x * size.y)) : 1;
        const float scale = std::min(render_scale.value_or(frame.graphics.render_scale.value_or(usual)), 1.0f);
        return glm::max(IVec2(glm::round(Vec2(size) * scale)), 1);
    }

    ImageId add_game(const draw::Frame& frame, IVec2 full_size, Loading loading) {
        if (frame.canvas != nullptr && !frame.canvas->offscreen.empty()) {
            device->mark_time("targets");
            canvas.draw_offscreen(*frame.canvas);
        }
        draw::Quality quality = draw::resolve(frame.graphics, preset);
        quality.view_distance_m = frame.environment.view_distance_m.value_or(quality.view_distance_m);
        SceneRenderer::Images images;
        has_scene = frame.camera && can_see(*frame.camera);
        const IVec2 size = scaled_size(frame, quality, full_size, loading);
        if (has_scene) {
            if (!scene) scene = std::make_unique<SceneRenderer>(*device, jobs, textures, shaders);
            images = scene->add(graph, frame, quality, size, loading == Loading::wait);
        } else if (scene) {
            scene->pause();
        }

        if (images.color && frame.graphics.view != draw::DebugView::none)
            images.color = add_copy(graph, images.color, size);
        const bool is_lit = images.color && frame.graphics.view == draw::DebugView::none;
        const draw::PostChain usual =
            is_lit && !frame.post ? draw::default_post_chain(quality.preset) : draw::PostChain();
        const PostContext post{.device = *device,
                               .graph = graph,
                               .frame = frame,
                               .shaders = shaders,
                               .tables = tables,
                               .fine = quality.fine_shading,
                               .depth = images.depth,
                               .sunlight = images.sunlight,
                               .clouds = images.clouds,
                               .darkness = images.darkness,
                               .is_smooth = images.is_smooth};
        const ImageId result = add_post_chain(post, images.color, size, full_size,
                                              frame.post && (is_lit || !images.color) ? *frame.post : usual);
        return frame.graphics.show_pass.empty() ? result : output_of(post, frame.graphics.show_pass, result);
    }

    ImageId output_of(const PostContext& post, const std::string& pass, ImageId otherwise) {
        const IVec2 size = graph.size(otherwise);
        const ImageId shown = graph.stop_after(pass);
        if (shown)
            return add_copy(
                graph,
                post.is_linear(shown) ? add_pass(post, shown, draw::ToneMap{.curve = draw::ToneCurve::linear}) : shown,
                size);
        complaints.add(fmt::format("graphics.show_pass: there is no pass '{}' in this frame; {}", pass,
                                   suggest(pass, graph.pass_names())));
        return otherwise;
    }

    Result<> draw_interface(IVec2 window, const Overlay& overlay) {
        TRY(check_size(window));
        if (!interface || interface.size() != window) interface = gpu::Image(*device, {.size = window, .target = true});
        draw_overlay(*device, textures, overlay, picture, interface);
        return {};
    }

    Result<> show(const gpu::Image* image, IVec2 window) {
        unsent = false;
        if (!swapchain || image == nullptr || window.x <= 0 || window.y <= 0) return device->submit();
        const draw::Placement placement = draw::place(image->size(), draw::Scaling::fit, window);
        const VkFilter filter = placement.size == image->size() ? VK_FILTER_NEAREST : VK_FILTER_LINEAR;
        return swapchain->present(*image, {window, placement.corner, placement.size, filter});
    }
};

Result<std::unique_ptr<Renderer>> Renderer::create(Jobs& jobs, const RendererOptions& options) {
    auto device =
        TRY(gpu::Device::create({options.validate, options.instance_extensions, options.make_surface, options.device}));
    const draw::Preset preset = TRY(default_preset(*device));
    auto swapchain = options.make_surface ? std::make_unique<gpu::Swapchain>(*device, options.vsync) : nullptr;
    const bool compiles_ahead = options.compiles_ahead.value_or(!device->is_software());
    return std::unique_ptr<Renderer>(new Renderer(std::make_unique<Parts>(
        jobs, std::move(device), std::move(swapchain), preset, options.render_scale, compiles_ahead)));
}

Renderer::Renderer(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Renderer::~Renderer() = default;

const std::string& Renderer::device_name() const {
    return parts_->device->name();
}

bool Renderer::is_software() const {
    return parts_->device->is_software();
}

Statistics Renderer::statistics() const {
    Statistics statistics{.draw_calls = parts_->counts.draw_calls,
                          .triangles = parts_->counts.triangles + parts_->device->tallied(),
                          .device_bytes = parts_->device->allocated_bytes(),
                          .pipelines_waited_for = parts_->device->pipeline_counts().waited_for};
    if (const SceneRenderer* scene = parts_->scene.get(); parts_->has_scene) {
        statistics.uploaded_bytes = scene->terrain().uploaded_bytes();
        statistics.terrain_complete = scene->terrain().is_complete();
        statistics.settled = scene->is_settled();
    }
    for (const auto& [name, seconds] : parts_->graph.recording().totals)
        statistics.recording.push_back({name, seconds * 1000});
    for (const gpu::Device::Time& time : parts_->device->times())
        statistics.passes.push_back({time.name, time.milliseconds});
    return statistics;
}

Result<> Renderer::draw(const draw::Frame& frame, IVec2 size, Loading loading) {
    TRY(check_size(size));
    Parts& parts = *parts_;
    // A frame waits for `present`, so that both go to the device together.
    if (std::exchange(parts.unsent, true)) TRY(parts.device->submit());
    parts.start_compiling(frame, loading);
    parts.textures.forget_unused();
    parts.tables.forget_unused();
    parts.device->commands().take_counts();

    const draw::Canvas* canvas = frame.canvas;
    const draw::Placement placement =
        canvas != nullptr ? draw::place(canvas->size, canvas->scaling, size) : draw::Placement{.size = size};
    const bool enlarged =
        canvas != nullptr && canvas->scaling == draw::Scaling::pixel && placement.size.x > canvas->size.x;
    const ImageId game = parts.add_game(frame, enlarged ? canvas->size : placement.size, loading);
    parts.picture = &parts.graph.execute(add_bars(parts.graph, game, placement, size));
    parts.counts = parts.device->commands().take_counts();
    return {};
}

void Renderer::mix_with_previous(std::optional<float> share) {
    Parts& parts = *parts_;
    if (!share || parts.picture == nullptr || parts.has_scene)
        parts.afterimage.forget();
    else if (const gpu::Image* mixed = parts.afterimage.mix(*parts.picture, *share))
        parts.picture = mixed;
}

Result<Image> Renderer::read_back() {
    if (parts_->picture == nullptr) return fail("nothing has been drawn yet");
    parts_->unsent = false;
    Image image = TRY(read_image(*parts_->device, *parts_->picture));
    for (Pixel& pixel : image.pixels) pixel.a = 255;
    return image;
}

Result<Image> Renderer::read_back(const std::shared_ptr<Texture>& target) {
    if (!target->is_target()) return *target->image;
    return unpremultiplied(TRY(read_image(*parts_->device, parts_->textures.image(target))));
}

Result<> Renderer::finish() {
    parts_->unsent = false;
    return parts_->device->finish();
}

Result<> Renderer::present(IVec2 window) {
    return parts_->show(parts_->picture, window);
}

Result<> Renderer::present(IVec2 window, const Overlay& overlay) {
    if (window.x > 0 && window.y > 0) TRY(parts_->draw_interface(window, overlay));
    return parts_->show(&parts_->interface, window);
}

Result<> Renderer::window_status() const {
    const int trouble = parts_->swapchain ? parts_->swapchain->trouble() : VK_SUCCESS;
    if (trouble == VK_SUCCESS) return {};
    return fail(fmt::format("{} cannot show pictures in this window (Vulkan error {})", device_name(), trouble),
                "update its driver");
}

Result<Image> Renderer::read_back(IVec2 window, const Overlay& overlay) {
    TRY(parts_->draw_interface(window, overlay));
    return read_image(*parts_->device, parts_->interface);
}

}  // namespace chamfer::render
