#include "render/scene/mesh_pass.hpp"

#include <cstring>

#include "core/hash.hpp"
#include "render/scene/enclosure.hpp"
#include "render/shaders.hpp"

namespace chamfer::render {
namespace {

/// About how far the filter smears the edge of a shadow.
constexpr float shadow_blur_texels = 2;

constexpr std::array topologies{VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST, VK_PRIMITIVE_TOPOLOGY_LINE_LIST,
                                VK_PRIMITIVE_TOPOLOGY_POINT_LIST};

/// Multiplies what is there.
constexpr gpu::Blend filtering{.source = VK_BLEND_FACTOR_ZERO,
                               .destination = VK_BLEND_FACTOR_SRC_COLOR,
                               .source_alpha = VK_BLEND_FACTOR_ZERO,
                               .destination_alpha = VK_BLEND_FACTOR_ONE};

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

bool is_glass(const Surface& surface) {
    return surface.transmission > 0 && !surface.unlit && (surface.metallic < 1 || surface.metallic_roughness_texture);
}

/// No binding is left for a transmission map, so it takes the occlusion map's.
bool has_transmission_map(const Surface& surface) {
    return surface.transmission_texture && is_glass(surface);
}

std::array<Vec4, 10> place_rows(const Surface& surface) {
    const TexturePlaces& places = *surface.places;
    std::array<Vec4, 10> rows{};
    for (std::size_t row = 0; const TexturePlace& place :
                              {places.color, places.metallic_roughness, places.normal,
                               has_transmission_map(surface) ? places.transmission : places.occlusion, places.emissive})
        for (int axis = 0; axis < 2; ++axis)
            rows[row++] = Vec4(glm::transpose(place.matrix)[axis], place.on_second_uv ? 1 : 0);
    return rows;
}

std::uint32_t features_of(const MeshPass::Item& item, bool blended) {
    const Surface& surface = *item.surface;
    std::uint32_t features = 0;
    if (blended) features |= feature::blended;
    if (is_glass(surface)) features |= feature::glass;
    if (surface.places) features |= feature::places;
    if (surface.alpha == AlphaMode::cutout) features |= feature::cutout;
    if (surface.unlit) features |= feature::unlit;
    if (surface.metallic_roughness_texture || surface.normal_texture || surface.occlusion_texture ||
        surface.emissive_texture || has_transmission_map(surface))
        features |= feature::maps;
    return features;
}

bool alike(const MeshPass::Item& a, const MeshPass::Item& b) {
    return a.draw->mesh == b.draw->mesh && a.mirrored == b.mirrored && a.blended == b.blended &&
           a.partly_solid == b.partly_solid && (a.surface == b.surface || *a.surface == *b.surface);
}

/// Creatures and small things keep no ground dry, or patches would follow them about.
bool is_roof(const MeshPass::Item& item) {
    constexpr float least_m = 1.5f;
    return item.joint_count == 0 && !item.draw->is_held && item.draw->mesh->topology == Topology::triangles &&
           std::min(item.bounds.size().x, item.bounds.size().z) >= least_m &&
           (item.draw->casts_shadow || !item.surface->unlit);
}

Instance instance_of(const MeshPass::Item& item, const Vec3& eye) {
    Instance instance{item.draw->matrix, item.draw->tint.linear() * item.surface->color.linear(),
                      item.cell_light,   item.draw->first_joint,
                      item.joint_count,  item.draw->first_morph,
                      item.morph_count};
    // A tint can fade a surface that ignores its own alpha.
    if (item.surface->alpha == AlphaMode::opaque) instance.color.a = item.draw->tint.a;
    instance.matrix[3] -= Vec4(eye, 0);
    if (item.draw->is_held) instance.matrix[3].w = 0;
    return instance;
}

template <class T>
gpu::Slice stream_both(gpu::Device& device, const std::vector<T>& first, const std::vector<T>& second) {
    const gpu::Slice slice = device.stream((first.size() + second.size()) * sizeof(T));
    std::ranges::copy(std::as_bytes(std::span(second)),
                      std::ranges::copy(std::as_bytes(std::span(first)), slice.data).out);
    return slice;
}

bool is_solid_in(const View& view, const draw::Frustum& frustum, const MeshPass::Item& item) {
    if (view.for_rain) return is_roof(item) && frustum.touches(view.relative(item.bounds));
    if (item.blended || !view.for_shadows)
        return item.visible && (!item.blended || (item.partly_solid && !view.for_shadows));
    return item.draw->casts_shadow && item.draw->mesh->topology == Topology::triangles && !item.surface->unlit &&
           (!view.culls || frustum.touches(view.relative(item.bounds)));
}

/// The least that a pixel covers of a box, in metres.
float pixel_size(const View& view, const Bounds& box) {
    if (view.to_viewer) return view.pixel();
    const Vec3 ahead(view.clip[0][3], view.clip[1][3], view.clip[2][3]);
    const Bounds seen = view.relative(box);
    const float nearest = glm::dot(glm::mix(seen.max, seen.min, glm::greaterThan(ahead, Vec3(0))), ahead);
    // What lies beside the view can still cast a shadow into it.
    return view.pixel() * std::max(nearest, 0.5f * glm::length(glm::clamp(Vec3(0), seen.min, seen.max)));
}

const StoredMesh::Coarser& coarser_for(const View& view, const MeshPass::Item& item) {
    const bool outline = view.for_shadows && item.surface->alpha != AlphaMode::cutout;
    return item.stored->coarser[std::to_underlying(outline ? Keep::outline : Keep::looks)];
}

bool holds_lamp(const MeshPass::Item& item, const Vec3& lamp) {
    if (lamp != glm::clamp(lamp, item.bounds.min, item.bounds.max) || item.stored->index_count == 0) return false;
    if (item.joint_count > 0) return true;  // Only the device knows where its faces are.
    const Vec3 place = glm::inverse(item.draw->matrix) * Vec4(lamp, 1);
    auto& known = item.stored->lamps;
    if (const auto found = std::ranges::find(known, place, &std::pair<Vec3, bool>::first); found != known.end())
        return found->second;
    constexpr std::size_t most_known = 32;
    if (known.size() == most_known) known.pop_front();
    return known.emplace_back(place, encloses(*item.draw->mesh, place)).second;
}

/// A sheet hides the light with either side, but a lamp may be inside the model of its own bulb.
bool casts_with_back(const View& view, const MeshPass::Item& item, bool is_coarser) {
    if (!view.for_shadows || (is_coarser && coarser_for(view, item).made.solid)) return false;
    return view.to_viewer || !holds_lamp(item, view.origin);
}

}  // namespace

MeshPass::Item MeshPass::describe(const draw::Frame& frame, const draw::MeshDraw& one) const {
    if (!one.mesh || one.mesh->indices.empty()) return {};
    const Mesh& mesh = *one.mesh;
    const bool skinned = mesh.skin_sets() > 0;
    const auto joints = part_of(frame.joints, one.first_joint, skinned ? one.joint_count : 0);
    const auto weights =
        part_of(frame.morph_weights, one.first_morph, std::min<std::size_t>(one.morph_count, mesh.morphs.size()));
    Item item{.draw = &one,
              .surface = one.surface ? one.surface.get() : &plain_,
              .bounds = mesh.posed_bounds(joints, weights).transformed(one.matrix),
              .joint_count = static_cast<std::uint32_t>(joints.size()),
              .morph_count = static_cast<std::uint32_t>(weights.size())};
    if (!std::isfinite(glm::length(item.bounds.size()) + glm::length(item.bounds.centre()))) return {};
    const Mat3 axes(joints.empty() ? one.matrix : one.matrix * joints.front());
    item.scale = std::max({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])});
    item.mirrored = glm::determinant(axes) < 0;
    const Surface& surface = *item.surface;
    const bool fades = surface.alpha == AlphaMode::blend || one.tint.a < 1;
    item.blended = fades || is_glass(surface);
    item.partly_solid =
        !fades && is_glass(surface) && (surface.transmission_texture || surface.metallic_roughness_texture);
    return item;
}

void MeshPass::prepare(const draw::Frame& frame, const View& camera, float error_px, const LightProbe& light_at) {
    store_.start_frame();
    eye_ = camera.origin;
    error_px_ = error_px;
    items_.resize(frame.meshes.size());
    constexpr std::size_t per_job = 256;
    jobs_.parallel_for((items_.size() + per_job - 1) / per_job, [&](std::size_t job) {
        for (std::size_t i = job * per_job; i < std::min(items_.size(), (job + 1) * per_job); ++i)
            items_[i] = describe(frame, frame.meshes[i]);
    });
    std::erase_if(items_, [](const Item& item) { return item.draw == nullptr; });
    const draw::Frustum frustum = camera.frustum();
    for (Item& item : items_) {
        item.stored = &store_.get(item.draw->mesh, error_px > 0);
        item.pixel_m = pixel_size(camera, item.bounds);
        item.visible = !camera.culls || frustum.touches(camera.relative(item.bounds));
        if (item.visible && !item.surface->unlit)
            item.cell_light = light_at(item.draw->is_held ? eye_ : item.bounds.centre());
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

bool MeshPass::casts_shadow_in(const View& view) const {
    const draw::Frustum frustum = view.frustum();
    return std::ranges::any_of(items_, [&](const Item& item) { return is_solid_in(view, frustum, item); });
}

MeshPass::Pick MeshPass::pick(const View& view, const Item& item) const {
    // A game's shader may paint by normals or coordinates in ways that the levels were not made to keep.
    if (error_px_ == 0 || (item.surface->shader && !view.for_shadows)) return {&item, nullptr};
    // The sun's shadow of a model is no larger than the model, and mostly falls beside it.
    const bool for_sun = view.for_shadows && view.to_viewer;
    const float blur = view.for_shadows ? shadow_blur_texels : 1;
    const float pixel_m = std::max(blur * pixel_size(view, item.bounds), for_sun ? item.pixel_m : 0);
    return {&item, coarser_for(view, item).made.within(error_px_ * pixel_m / item.scale)};
}

void MeshPass::draw_solid(const View& view) {
    const draw::Frustum frustum = view.frustum();
    std::vector<Pick> picks;
    for (const Item& item : items_) {
        if (!is_solid_in(view, frustum, item)) continue;
        Pick& one = picks.emplace_back(pick(view, item));
        one.casts_with_back = casts_with_back(view, item, one.level != nullptr);
    }
    std::ranges::stable_sort(picks, {}, [](const Pick& one) { return std::pair(one.item->batch, one.level); });
    draw_picks(view, picks, false);
}

void MeshPass::draw(const View& view, std::span<const Item* const> items) {
    std::vector<Pick> picks;
    for (const Item* item : items) picks.push_back(pick(view, *item));
    draw_picks(view, picks, true);
}

void MeshPass::draw_picks(const View& view, std::span<const Pick> picks, bool blended) {
    if (picks.empty()) return;
    const gpu::Slice instances = device_.stream(picks.size() * sizeof(Instance));
    for (std::size_t i = 0; i < picks.size(); ++i) {
        const Instance instance = instance_of(*picks[i].item, eye_);
        std::memcpy(instances.data + i * sizeof(Instance), &instance, sizeof(Instance));
    }
    gpu::Commands& commands = device_.commands();
    commands.bind(binding::instances, instances);
    commands.bind(binding::joints, joints_);
    commands.bind(binding::morph_weights, morph_weights_);
    for (std::uint32_t first = 0, end = 0; first < picks.size(); first = end) {
        const Pick& lead = picks[first];
        ++end;
        // Each pane has to filter the light that those behind it have added.
        while (!(blended && is_glass(*lead.item->surface)) && end < picks.size() &&
               picks[end].item->batch == lead.item->batch && picks[end].level == lead.level &&
               picks[end].casts_with_back == lead.casts_with_back)
            ++end;
        draw_batch(view, lead, first, end - first, blended);
    }
}

bool MeshPass::prepare_motion(const draw::Frame& frame, const View& camera, const EarlierPoses& earlier) {
    const std::vector<const EarlierPoses::Pose*> changed = earlier.changed_in(frame);
    const auto pose_of = [&](const Item& item) { return changed[item.draw - frame.meshes.data()]; };
    moved_.picks.clear();
    for (const Item& item : items_)
        if (item.visible && (!item.blended || item.partly_solid) && pose_of(item) != nullptr)
            moved_.picks.push_back(pick(camera, item));
    if (moved_.picks.empty()) return false;
    std::ranges::stable_sort(moved_.picks, {}, [](const Pick& one) { return std::pair(one.item->batch, one.level); });

    std::vector<Instance> pairs;
    for (const Pick& one : moved_.picks) {
        const EarlierPoses::Pose& pose = *pose_of(*one.item);
        Instance before = pairs.emplace_back(instance_of(*one.item, eye_));
        before.matrix = pose.matrix;
        before.matrix[3] -= Vec4(earlier.eye, 0);
        if (pose.first_joint + before.joint_count <= earlier.joints.size())
            before.first_joint = frame.joints.size() + pose.first_joint;
        if (pose.first_morph + before.morph_count <= earlier.morph_weights.size())
            before.first_morph = frame.morph_weights.size() + pose.first_morph;
        pairs.push_back(before);
    }
    moved_.instances = device_.stream_list(pairs);
    moved_.joints = stream_both(device_, frame.joints, earlier.joints);
    moved_.morph_weights = stream_both(device_, frame.morph_weights, earlier.morph_weights);
    return true;
}

void MeshPass::draw_motion(const View& camera, const Mat4& earlier_clip) {
    gpu::Commands& commands = device_.commands();
    commands.bind(binding::instances, moved_.instances);
    commands.bind(binding::joints, moved_.joints);
    commands.bind(binding::morph_weights, moved_.morph_weights);
    const auto go_together = [](const Pick& a, const Pick& b) {
        return a.item->batch == b.item->batch && a.level == b.level;
    };
    for (const auto together : moved_.picks | std::views::chunk_by(go_together)) {
        const Item& item = *together.front().item;
        const Mesh& mesh = *item.draw->mesh;
        if (item.stored->index_count == 0) continue;
        const MeshLevels::Level level = bind_mesh(camera, together.front());
        commands.use({.vertex = built_in("scene/motion.vert"),
                      .fragment = built_in("scene/motion.frag"),
                      .attributes = std::span(attributes).first(1),
                      .stride = sizeof(Vertex),
                      .topology = topologies[std::to_underlying(mesh.topology)],
                      .cull = item.surface->double_sided ? gpu::Cull::none : gpu::Cull::back,
                      .mirrored = item.mirrored,
                      .can_be_late = true});
        const struct {
            Mat4 earlier_clip;
            glm::uvec3 counts;
        } constants{earlier_clip, {mesh.vertices.size(), mesh.skin_sets(), item.stored->morph_vectors}};
        commands.push(constants);
        commands.draw_indexed({.count = level.count,
                               .first = level.first,
                               .instances = static_cast<std::uint32_t>(together.size()),
                               .first_instance = static_cast<std::uint32_t>(together.data() - moved_.picks.data())});
    }
}

MeshLevels::Level MeshPass::bind_mesh(const View& view, const Pick& pick) {
    const Mesh& mesh = *pick.item->draw->mesh;
    const StoredMesh& buffers = *pick.item->stored;
    gpu::Commands& commands = device_.commands();
    commands.vertices(buffers.vertices.all());
    commands.indices((pick.level != nullptr ? coarser_for(view, *pick.item).indices : buffers.indices).all());
    commands.bind(binding::skins, mesh.skin.empty() ? joints_ : buffers.skin.all());
    commands.bind(binding::morphs, mesh.morphs.empty() ? joints_ : buffers.morphs.all());
    return pick.level != nullptr ? *pick.level : MeshLevels::Level{.count = buffers.index_count};
}

void MeshPass::draw_batch(const View& view, const Pick& pick, std::uint32_t first, std::uint32_t count, bool blended) {
    const Item& item = *pick.item;
    const Mesh& mesh = *item.draw->mesh;
    if (item.stored->index_count == 0) return;
    const MeshLevels::Level level = bind_mesh(view, pick);
    gpu::Commands& commands = device_.commands();

    const Surface& surface = *item.surface;
    gpu::Pipeline pipeline = view.pipeline(built_in("scene/mesh.vert"), features_of(item, blended));
    pipeline.attributes = attributes;
    pipeline.stride = sizeof(Vertex);
    pipeline.mirrored = item.mirrored;
    pipeline.topology = topologies[std::to_underlying(mesh.topology)];
    if (surface.double_sided || pick.casts_with_back) pipeline.cull = gpu::Cull::none;
    if (!view.for_shadows) shaders_.apply(surface.shader.get(), pipeline);
    bind_surface(item, pipeline.features);

    const auto draw_with = [&](const gpu::Pipeline& state) {
        commands.use(state);
        commands.draw_indexed(
            {.count = level.count, .first = level.first, .instances = count, .first_instance = first});
    };
    const auto draw_sides = [&](gpu::Cull cull) {
        pipeline.cull = cull;
        if (blended && is_glass(surface) && view.debug == draw::DebugView::none) {
            gpu::Pipeline filter = pipeline;
            filter.features = features_of(item, true) | feature::filter;
            filter.blend = filtering;
            draw_with(filter);
            pipeline.blend = gpu::additive;
        }
        draw_with(pipeline);
    };
    const bool far_side_first = blended && surface.double_sided && count == 1 && mesh.topology == Topology::triangles;
    if (far_side_first) draw_sides(gpu::Cull::front);
    draw_sides(far_side_first ? gpu::Cull::back : pipeline.cull);
}

void MeshPass::bind_surface(const Item& item, std::uint32_t features) {
    const Surface& surface = *item.surface;
    const Mesh& mesh = *item.draw->mesh;
    const bool transmission_mapped = has_transmission_map(surface);
    gpu::Commands& commands = device_.commands();
    const Reading reading = surface.alpha == AlphaMode::opaque ? Reading::color : Reading::color_alpha;
    commands.bind(binding::color_map, textures_.get(surface.texture, reading));
    if ((features & feature::maps) != 0) {
        commands.bind(binding::metallic_roughness_map,
                      textures_.get(surface.metallic_roughness_texture, Reading::data));
        commands.bind(binding::normal_map, textures_.get(surface.normal_texture, Reading::data));
        commands.bind(binding::occlusion_map,
                      textures_.get(transmission_mapped ? surface.transmission_texture : surface.occlusion_texture,
                                    Reading::data));
        commands.bind(binding::emissive_map, textures_.get(surface.emissive_texture, Reading::color));
    }
    if ((features & feature::places) != 0)
        commands.bind(binding::texture_places, device_.stream_value(place_rows(surface)));
    commands.push(
        DrawBlock{.uv_transform = Vec4(surface.uv_scale, surface.uv_offset),
                  .emissive = Vec3(surface.emissive.linear()) * surface.emissive_strength,
                  .cutoff = surface.alpha_cutoff,
                  .metallic = surface.metallic,
                  .roughness = surface.roughness,
                  .normal_scale = surface.normal_texture ? surface.normal_scale : 0,
                  .occlusion_strength = transmission_mapped ? 0 : surface.occlusion_strength,
                  .occlusion_on_second_uv = surface.occlusion_on_second_uv && !transmission_mapped ? 1.0f : 0.0f,
                  .vertex_count = static_cast<std::uint32_t>(mesh.vertices.size()),
                  .skin_sets = static_cast<std::uint32_t>(mesh.skin_sets()),
                  .morph_vectors = item.stored->morph_vectors,
                  .solid_below = item.partly_solid ? 0.02f : 0,
                  .transmission = Vec4(Vec3(surface.transmission_color.linear()), surface.transmission),
                  .transmission_mapped = transmission_mapped ? 1.0f : 0.0f});
}

}  // namespace chamfer::render
