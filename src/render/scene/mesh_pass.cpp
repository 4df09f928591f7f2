#include "render/scene/mesh_pass.hpp"

#include <cstring>

#include "core/hash.hpp"
#include "render/shaders.hpp"

namespace chamfer::render {
namespace {

struct Instance {
    Mat4 matrix;
    Vec4 color;
    Vec4 cell_light;
    std::uint32_t first_joint, joint_count, first_morph, morph_count;
};

constexpr std::array<gpu::Attribute, 5> attributes{{{VK_FORMAT_R32G32B32_SFLOAT, offsetof(Vertex, position)},
                                                    {VK_FORMAT_R32G32B32_SFLOAT, offsetof(Vertex, normal)},
                                                    {gpu::rgba32f, offsetof(Vertex, tangent)},
                                                    {gpu::rgba32f, offsetof(Vertex, uv)},
                                                    {gpu::rgba32f, offsetof(Vertex, color)}}};

/// The part of a range that is inside the list.
template <class T>
std::span<const T> part_of(const std::vector<T>& list, std::size_t first, std::size_t count) {
    return first < list.size() ? std::span(list).subspan(first, std::min(count, list.size() - first))
                               : std::span<const T>();
}

std::uint32_t features_of(const MeshPass::Item& item) {
    const Surface& surface = *item.surface;
    std::uint32_t features = 0;
    if (item.blended) features |= feature::blended;
    if (surface.alpha == AlphaMode::cutout) features |= feature::cutout;
    if (surface.unlit) features |= feature::unlit;
    if (surface.metallic_roughness_texture || surface.normal_texture || surface.occlusion_texture ||
        surface.emissive_texture)
        features |= feature::maps;
    return features;
}

bool alike(const MeshPass::Item& a, const MeshPass::Item& b) {
    return a.draw->mesh == b.draw->mesh && a.mirrored == b.mirrored && a.blended == b.blended &&
           (a.surface == b.surface || *a.surface == *b.surface);
}

}  // namespace

void MeshPass::prepare(const draw::Frame& frame, const View& camera, const LightProbe& light_at) {
    buffers_.forget_unused();
    items_.clear();
    eye_ = camera.origin;
    const draw::Frustum frustum = camera.frustum();
    for (const draw::MeshDraw& one : frame.meshes) {
        if (!one.mesh || one.mesh->indices.empty()) continue;
        const Mesh& mesh = *one.mesh;
        const bool skinned = mesh.skin.size() == mesh.vertices.size();
        const auto joints = part_of(frame.joints, one.first_joint, skinned ? one.joint_count : 0);
        const auto weights =
            part_of(frame.morph_weights, one.first_morph, std::min<std::size_t>(one.morph_count, mesh.morphs.size()));
        Item item{.draw = &one,
                  .surface = one.surface ? one.surface.get() : &plain_,
                  .bounds = mesh.posed_bounds(joints, weights).transformed(one.matrix),
                  .joint_count = static_cast<std::uint32_t>(joints.size()),
                  .morph_count = static_cast<std::uint32_t>(weights.size())};
        if (!std::isfinite(glm::length(item.bounds.size()) + glm::length(item.bounds.centre()))) continue;
        item.mirrored = glm::determinant(Mat3(joints.empty() ? one.matrix : one.matrix * joints.front())) < 0;
        item.blended = item.surface->alpha == AlphaMode::blend || one.tint.a < 1;
        item.visible = !camera.culls || frustum.touches(camera.relative(item.bounds));
        if (item.visible && !item.surface->unlit) item.cell_light = light_at(item.bounds.centre());
        items_.push_back(item);
    }
    sort_into_batches();
    joints_ = device_.stream_list(frame.joints);
    morph_weights_ = device_.stream_list(frame.morph_weights);
}

void MeshPass::sort_into_batches() {
    // Batches are numbered as they first appear, so that no address decides the order of drawing.
    std::unordered_multimap<std::uint64_t, const Item*> firsts;
    for (Item& item : items_) {
        const Color& color = item.surface->color;
        const std::uint64_t key = mix(mix(std::bit_cast<std::uint64_t>(item.draw->mesh.get()),
                                          std::bit_cast<std::uint64_t>(item.surface->texture.get())),
                                      std::bit_cast<std::uint32_t>(color.r + 7.1f * color.g + 53.3f * color.b));
        auto [found, end] = firsts.equal_range(key);
        while (found != end && !alike(*found->second, item)) ++found;
        item.batch = found != end ? found->second->batch : firsts.size();
        if (found == end) firsts.emplace(key, &item);
    }
    std::ranges::sort(items_, {}, [](const Item& item) { return std::pair(item.batch, item.draw); });
}

std::vector<const MeshPass::Item*> MeshPass::solid_in(const View& view) const {
    const draw::Frustum frustum = view.frustum();
    std::vector<const Item*> found;
    for (const Item& item : items_) {
        if (item.blended) continue;
        if (view.for_shadows ? item.draw->casts_shadow && !item.surface->unlit &&
                                   (!view.culls || frustum.touches(view.relative(item.bounds)))
                             : item.visible)
            found.push_back(&item);
    }
    return found;
}

bool MeshPass::casts_shadow_in(const View& view) const {
    return !solid_in(view).empty();
}

void MeshPass::draw_solid(const View& view) {
    draw(view, solid_in(view));
}

void MeshPass::draw(const View& view, std::span<const Item* const> items) {
    if (items.empty()) return;
    const gpu::Slice instances = device_.stream(items.size() * sizeof(Instance));
    for (std::size_t i = 0; i < items.size(); ++i) {
        const Item& item = *items[i];
        Instance instance{item.draw->matrix, item.draw->tint.linear() * item.surface->color.linear(),
                          item.cell_light,   item.draw->first_joint,
                          item.joint_count,  item.draw->first_morph,
                          item.morph_count};
        // A tint can fade a surface that ignores its own alpha.
        if (item.surface->alpha == AlphaMode::opaque) instance.color.a = item.draw->tint.a;
        instance.matrix[3] -= Vec4(eye_, 0);
        std::memcpy(instances.data + i * sizeof(Instance), &instance, sizeof(Instance));
    }
    gpu::Commands& commands = device_.commands();
    commands.bind(binding::instances, instances);
    commands.bind(binding::joints, joints_);
    commands.bind(binding::morph_weights, morph_weights_);
    for (std::uint32_t first = 0, end = 0; first < items.size(); first = end) {
        while (end < items.size() && items[end]->batch == items[first]->batch) ++end;
        draw_batch(view, *items[first], first, end - first);
    }
}

void MeshPass::draw_batch(const View& view, const Item& item, std::uint32_t first, std::uint32_t count) {
    const Mesh& mesh = *item.draw->mesh;
    const Buffers& buffers = buffers_.get(item.draw->mesh, [&] { return upload(mesh); });
    if (buffers.index_count == 0) return;
    gpu::Commands& commands = device_.commands();
    commands.vertices(buffers.vertices.all());
    commands.indices(buffers.indices.all());
    commands.bind(binding::skins, mesh.skin.empty() ? joints_ : buffers.skin.all());
    commands.bind(binding::morphs, mesh.morphs.empty() ? joints_ : buffers.morphs.all());

    const Surface& surface = *item.surface;
    gpu::Pipeline pipeline = view.pipeline(built_in("scene/mesh.vert"), features_of(item));
    pipeline.attributes = attributes;
    pipeline.stride = sizeof(Vertex);
    pipeline.mirrored = item.mirrored;
    // A sheet hides the sun with either side, but a lamp may be inside the model of its own bulb.
    if (surface.double_sided || (view.for_shadows && view.to_viewer)) pipeline.cull = gpu::Cull::none;
    if (!view.for_shadows) shaders_.apply(surface.shader.get(), pipeline);
    bind_surface(surface, pipeline.features, mesh.vertices.size());

    const auto draw_sides = [&](gpu::Cull cull) {
        pipeline.cull = cull;
        commands.use(pipeline);
        commands.draw_indexed({.count = buffers.index_count, .instances = count, .first_instance = first});
    };
    const bool far_side_first = item.blended && surface.double_sided && count == 1;
    if (far_side_first) draw_sides(gpu::Cull::front);
    draw_sides(far_side_first ? gpu::Cull::back : pipeline.cull);
}

void MeshPass::bind_surface(const Surface& surface, std::uint32_t features, std::uint32_t vertex_count) {
    gpu::Commands& commands = device_.commands();
    const Reading reading = surface.alpha == AlphaMode::opaque ? Reading::color : Reading::color_alpha;
    commands.bind(binding::color_map, textures_.get(surface.texture, reading));
    if ((features & feature::maps) != 0) {
        commands.bind(binding::metallic_roughness_map,
                      textures_.get(surface.metallic_roughness_texture, Reading::data));
        commands.bind(binding::normal_map, textures_.get(surface.normal_texture, Reading::data));
        commands.bind(binding::occlusion_map, textures_.get(surface.occlusion_texture, Reading::data));
        commands.bind(binding::emissive_map, textures_.get(surface.emissive_texture, Reading::color));
    }
    commands.push(DrawBlock{.uv_transform = Vec4(surface.uv_scale, surface.uv_offset),
                            .emissive = Vec3(surface.emissive.linear()) * surface.emissive_strength,
                            .cutoff = surface.alpha_cutoff,
                            .metallic = surface.metallic,
                            .roughness = surface.roughness,
                            .normal_scale = surface.normal_texture ? surface.normal_scale : 0,
                            .occlusion_strength = surface.occlusion_strength,
                            .occlusion_on_second_uv = surface.occlusion_on_second_uv ? 1.0f : 0.0f,
                            .vertex_count = vertex_count});
}

MeshPass::Buffers MeshPass::upload(const Mesh& mesh) {
    const std::size_t count = mesh.vertices.size();
    const bool too_many_morphs = 2 * sizeof(Vec4) * count * mesh.morphs.size() > device_.limits().maxStorageBufferRange;
    if (std::ranges::max(mesh.indices) >= count || too_many_morphs) {
        shaders_.complaints.add(too_many_morphs
                                    ? "a mesh is not drawn, because its morph targets are too large for this device"
                                    : "a mesh is not drawn, because an index is past its last vertex");
        return {};
    }
    std::vector<Vec4> morphs(2 * count * mesh.morphs.size());
    for (std::size_t target = 0; target < mesh.morphs.size(); ++target) {
        std::size_t at = 2 * target * count;
        for (const Vec3& offset : part_of(mesh.morphs[target].positions, 0, count))
            morphs[std::exchange(at, at + 2)] = Vec4(offset, 0);
        at = 2 * target * count + 1;
        for (const Vec3& offset : part_of(mesh.morphs[target].normals, 0, count))
            morphs[std::exchange(at, at + 2)] = Vec4(offset, 0);
    }
    const auto buffer_of = [&](const auto& list) {
        return list.empty() ? gpu::Buffer() : gpu::Buffer(device_, std::as_bytes(std::span(list)));
    };
    return {buffer_of(mesh.vertices), buffer_of(mesh.indices), buffer_of(mesh.skin), buffer_of(morphs),
            static_cast<std::uint32_t>(mesh.indices.size())};
}

}  // namespace chamfer::render
