#include "render/scene/lights.hpp"

#include "draw/clusters.hpp"
#include "draw/shadow_views.hpp"

namespace chamfer::render {
namespace {

constexpr int views_per_lamp = 6;

struct alignas(16) Lamp {
    Vec3 offset;
    float range;
    Vec3 color;
    int first_view = -1;
    Vec3 direction;
    float texel_angle = 0;
    Vec2 cone{0, 1};
};

Lamp lamp_of(const draw::LightDraw& one, const Vec3& eye) {
    const draw::Light& light = one.light;
    Lamp lamp{.offset = one.position - eye,
              .range = light.range_m,
              .color = Vec3(light.color.linear()) * light.intensity,
              .direction = std::isnormal(glm::length(one.direction)) ? glm::normalize(one.direction) : Vec3(0, 0, -1)};
    if (light.cone) {
        const float outer = std::cos(light.cone->radians / 2),
                    inner = std::cos(light.cone->radians / 2 * (1 - light.softness));
        lamp.cone = Vec2(1, -outer) / std::max(inner - outer, 1e-5f);
    }
    return lamp;
}

/// The cameras that see all that a lamp lights, with a margin for the filter.
std::vector<draw::Camera> cameras_of(const draw::Light& light, const Vec3& direction, int size) {
    std::vector<draw::Camera> cameras;
    for (int side = 0; side < (light.cone ? 1 : views_per_lamp); ++side) {
        Vec3 forward(0);
        forward[side / 2] = side % 2 == 0 ? 1 : -1;
        draw::Camera& camera =
            cameras.emplace_back(draw::Camera::looking_at(Vec3(0), light.cone ? direction : forward));
        camera.fov.radians = 2 * std::atan(std::tan(light.cone.value_or(degrees(90)).radians / 2) * (1 + 12.0f / size));
        camera.near_m = 0.05f;
        camera.far_m = light.range_m;
    }
    return cameras;
}

/// From a view's clip space to its tile's texture coordinates.
Mat4 into_tile(IVec2 place, IVec2 grid) {
    return compose(Vec3((Vec2(place) + 0.5f) / Vec2(grid), 0), Quat(1, 0, 0, 0), Vec3(0.5f / Vec2(grid), 1));
}

/// The distances from the camera between which shadows matter. A lone model may be of any size.
Vec2 shadow_range(const draw::Camera& camera, const Casters& casters, float preset_m) {
    const Vec3 eye = camera.position;
    Bounds scene = casters.terrain.bounds();
    if (!scene.empty() && camera.orthographic && camera.forward().y < -0.1f)
        return Vec2((scene.centre().y - eye.y) / camera.forward().y);
    const bool walks_in_blocks =
        !scene.empty() && glm::distance(glm::clamp(eye, scene.min, scene.max), eye) < preset_m / 4;
    if (walks_in_blocks) return {0, preset_m};
    for (const MeshPass::Item& item : casters.meshes.items()) {
        scene.add(item.bounds.min);
        scene.add(item.bounds.max);
    }
    const float nearest = glm::distance(glm::clamp(eye, scene.min, scene.max), eye);
    const float furthest = glm::length(glm::max(glm::abs(scene.min - eye), glm::abs(scene.max - eye)));
    if (camera.orthographic)
        return Vec2(std::clamp(glm::dot(scene.centre() - eye, camera.forward()), nearest, furthest));
    // In steps, since a cascade that changed its size each frame would shimmer.
    const float length = std::exp2(std::ceil(std::log2(std::max(furthest - nearest, 0.01f))));
    return {nearest, nearest + std::min(length, std::max(preset_m, std::exp2(std::ceil(std::log2(2 * nearest + 1)))))};
}

}  // namespace

Lights::Lights(gpu::Device& device)
    : device_(device),
      sun_atlas_(device, "shadows", gpu::depth16),
      lamp_atlas_(device, "light shadows", gpu::depth32),
      blank_(device, {.format = gpu::depth16, .target = true}) {}

std::uint32_t Lights::add(FrameGraph& graph, const draw::Frame& frame, const draw::Quality& quality,
                          const Casters& casters, SceneBlock& block) {
    sun_shadows_ = {};
    const bool has_lit = !casters.terrain.empty() || std::ranges::any_of(casters.meshes.items(), [](const auto& item) {
        return !item.surface->unlit;
    });
    if (has_lit && frame.environment.shadows && block.light_color != Vec3(0))
        add_sun(graph, frame, quality, casters, block);
    add_lamps(graph, frame, quality, casters, block);
    return (sun_shadows_ ? feature::one_cascade * cascade_count_ : 0u) | (block.light_words > 0 ? feature::lights : 0u);
}

void Lights::add_sun(FrameGraph& graph, const draw::Frame& frame, const draw::Quality& quality, const Casters& casters,
                     SceneBlock& block) {
    // The sun moves in small steps, between which the blocks' shadows stay as they were drawn.
    const float steps = quality.fine_shading ? 1200 : 240;
    const Vec3 to_light = glm::normalize(glm::round(block.to_light * steps));
    const Vec2 range = shadow_range(frame.eye(), casters, quality.shadow_distance_m);
    std::vector<draw::Cascade> cascades =
        draw::place_cascades(frame.eye(), block.screen.x / block.screen.y,
                             {to_light, quality.shadow_cascades, quality.shadow_size, range.x, range.y});
    // When all is far away, the second cascade can have two texels to a pixel already.
    while (cascades.size() > 1 &&
           4 * cascades[1].radius_m / static_cast<float>(quality.shadow_size) < range.x * casters.pixel_angle)
        cascades.erase(cascades.begin());
    cascade_count_ = static_cast<int>(cascades.size());

    std::vector<ShadowAtlas::Tile> tiles;
    for (const draw::Cascade& cascade : cascades) {
        block.sun_axes = glm::mat4_cast(glm::conjugate(cascade.rotation));
        block.cascades.at(tiles.size()) = {
            .centre = Mat3(block.sun_axes) * Vec3(cascade.centre - glm::dvec3(casters.eye)),
            .texel_m = 2 * cascade.radius_m / static_cast<float>(quality.shadow_size),
            .scale = 1.0f / Vec4(cascade.radius_m, -cascade.radius_m, cascade.half_depth_m, 1)};
        tiles.push_back(
            {IVec2(tiles.size(), 0),
             {cascade.centre, cascade.clip(), to_light, IVec2(quality.shadow_size), true, frame.graphics.culling}});
    }
    sun_shadows_ = sun_atlas_.add(graph, {cascade_count_, 1}, std::move(tiles), casters);
}

void Lights::add_lamps(FrameGraph& graph, const draw::Frame& frame, const draw::Quality& quality,
                       const Casters& casters, SceneBlock& block) {
    const draw::LightClusters clusters =
        draw::cluster_lights(frame.lights, frame.eye(), block.screen.x / block.screen.y);
    const auto wanting = std::ranges::count_if(frame.lights, [](const auto& one) { return one.light.shadows; });
    const IVec2 grid(views_per_lamp, std::min<std::ptrdiff_t>(quality.shadowed_lights, wanting));
    const int size = std::min(quality.shadow_size / 4, 1024);
    std::vector<Lamp> lamps;
    std::vector<Mat4> matrices;
    std::vector<ShadowAtlas::Tile> tiles;
    int row = 0;
    for (const draw::LightDraw* one : clusters.lights) {
        Lamp& lamp = lamps.emplace_back(lamp_of(*one, casters.eye));
        if (!one->light.shadows || row == grid.y) continue;
        lamp.first_view = static_cast<int>(matrices.size());
        IVec2 place(0, row++);
        for (const draw::Camera& camera : cameras_of(one->light, lamp.direction, size)) {
            lamp.texel_angle = 2 * std::tan(camera.fov.radians / 2) / static_cast<float>(size);
            tiles.push_back(
                {place, {one->position, camera.clip_from_offset(1), {}, IVec2(size), true, frame.graphics.culling}});
            matrices.push_back(into_tile(place, grid) * tiles.back().view.clip);
            ++place.x;
        }
    }
    block.light_words = clusters.words;
    lamps_ = device_.stream_list(lamps);
    clusters_ = device_.stream_list(clusters.bits);
    lamp_views_ = device_.stream_list(matrices);
    lamp_shadows_ = lamp_atlas_.add(graph, grid, std::move(tiles), casters);
}

std::vector<ImageId> Lights::images() const {
    std::vector<ImageId> images;
    for (const ImageId image : {sun_shadows_, lamp_shadows_})
        if (image) images.push_back(image);
    return images;
}

void Lights::bind(const FrameGraph* graph) const {
    gpu::Commands& commands = device_.commands();
    const auto image_of = [&](ImageId id) -> const gpu::Image& {
        return graph != nullptr && id ? graph->image(id) : blank_;
    };
    commands.bind(binding::sun_shadows, image_of(sun_shadows_), {.mipmaps = false, .compare = true});
    commands.bind(binding::lamp_shadows, image_of(lamp_shadows_), {.mipmaps = false, .compare = true});
    commands.bind(binding::lamps, lamps_);
    commands.bind(binding::clusters, clusters_);
    commands.bind(binding::lamp_views, lamp_views_);
}

}  // namespace chamfer::render
