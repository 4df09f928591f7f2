#include "render/scene/weather.hpp"

#include "draw/shadow_views.hpp"
#include "render/shaders.hpp"

namespace chamfer::render {
namespace {

/// The share of light that a metre of the thickest mist replaces.
constexpr float thickest_mist = 0.03f;
constexpr float cover_half_depth_m = 256;
constexpr float usual_box_m = 64;

std::uint32_t describe_mist(const draw::Frame& frame, const draw::Quality& quality, SceneBlock& block) {
    const draw::Environment& environment = frame.environment;
    block.mist_thinning = 1 / environment.mist_fade_m;
    if (environment.mist <= 0 || block.submerged > 0) return 0;
    block.mist = thickest_mist * environment.mist;
    block.mist_top = static_cast<float>(environment.mist_height_m - frame.camera->position.y);
    const Vec3 from_above = Vec3(block.irradiance[0] + block.irradiance[2] + block.irradiance[4]);
    block.mist_color = from_above * 1.25f + block.light_color * (0.12f + 0.16f * std::max(block.to_light.y, 0.0f));
    // Light shafts add that themselves, with shadows in it.
    block.mist_glow = block.light_color * (quality.light_shafts ? 0.05f : 0.4f);
    return feature::mist;
}

/// An orthographic camera may stand at any distance from what it shows.
Vec3 middle_of_view(const draw::Camera& camera, const Casters& casters) {
    if (!camera.orthographic) return Vec3(0);
    Bounds scene = casters.terrain.bounds();
    if (scene.empty()) {
        for (const MeshPass::Item& item : casters.meshes.items()) scene.add(item.bounds.centre());
        if (scene.empty()) return camera.forward() * camera.height_m;
    }
    const Vec3 apart = scene.centre() - casters.eye, forward = camera.forward();
    return forward * std::max(forward.y < -0.1f ? apart.y / forward.y : glm::dot(apart, forward), 0.0f);
}

}  // namespace

std::uint32_t Weather::add(FrameGraph& graph, const draw::Frame& frame, const draw::Quality& quality,
                           const Casters& casters, SceneBlock& block) {
    const draw::Environment& environment = frame.environment;
    const std::uint32_t mist = describe_mist(frame, quality, block);
    block.wind = glm::clamp(Vec2(environment.wind.x, environment.wind.z), -1000.0f, 1000.0f);
    block.rain = environment.rain;
    block.wetness = environment.wetness.value_or(std::min(2 * environment.rain, 1.0f));
    block.snow_cover = environment.snow_cover;
    const bool falls = environment.rain + environment.snow > 0 && block.submerged == 0;
    const bool lies = block.rain + block.wetness + block.snow_cover > 0;
    cover_ = {};
    box_m_ = 0;
    if (!falls && !lies) return mist;

    const draw::Camera camera = frame.eye();
    middle_ = middle_of_view(camera, casters);
    // A power of two, so that the drops stay where they are when the frame's origin moves.
    const float box_m = camera.orthographic
                            ? std::clamp(std::exp2(std::ceil(std::log2(3 * camera.height_m))), 16.0f, 512.0f)
                            : usual_box_m;
    if (falls) box_m_ = box_m;
    const int size = quality.preset == draw::Preset::software ? 512 : 1024;
    const float radius_m = box_m * (size == 512 ? 0.625f : 1), stride_m = radius_m / 8;
    // The map is drawn again only when it moves, and then by whole texels.
    const draw::Cascade from_above{
        glm::round((frame.camera->position + Point(middle_)) / double{stride_m}) * double{stride_m} - frame.origin,
        glm::angleAxis(-pi / 2, Vec3(1, 0, 0)), radius_m, cover_half_depth_m};
    block.cover_centre = from_above.centre - Point(casters.eye);
    block.cover_radius = radius_m;
    const View view{.origin = from_above.centre,
                    .clip = from_above.clip(),
                    .to_viewer = Vec3(0, 1, 0),
                    .size = IVec2(size),
                    .for_shadows = true,
                    .for_rain = true};
    cover_ = atlas_.add(graph, {1, 1}, {{{0, 0}, view}}, casters);
    if (falls) drops_cover_ = add_all_models(graph, view, casters);
    return mist | (lies ? feature::weather : 0U);
}

ImageId Weather::add_all_models(FrameGraph& graph, View view, const Casters& casters) const {
    view.for_rain = false;
    if (!casters.meshes.casts_shadow_in(view)) return cover_;
    const ImageId all = graph.create(view.size, graph.format(cover_));
    graph.add({.name = "cover",
               .needs = {cover_},
               .depth = all,
               .begins_itself = true,
               .record = [=, this, &graph](gpu::Commands& commands) {
                   commands.copy(graph.image(cover_), graph.image(all));
                   commands.begin_pass({.depth = &graph.image(all)});
                   casters.bind_scene();
                   view.bind(device_, casters.eye);
                   casters.meshes.draw_solid(view);
                   commands.end_pass();
               }});
    return all;
}

void Weather::add_drops(const Stage& stage, const draw::Frame& frame, const View& view, ImageId picture,
                        const Vec4& cell_light) const {
    if (box_m_ == 0) return;
    constexpr std::array drops_by_preset{4'500.0f, 12'000.0f, 20'000.0f, 28'000.0f};
    const draw::Environment& environment = frame.environment;
    const float most = drops_by_preset[std::to_underlying(stage.quality.preset)];
    // Rain, snow and splashes.
    const std::array counts{most * environment.rain, 1.5f * most * environment.snow, 0.15f * most * environment.rain};
    struct Constants {
        Vec4 cell_light;
        Vec3 middle;
        float box_m;
        float seconds;
        int kind;
    };
    const Constants first{cell_light, middle_, box_m_, static_cast<float>(std::fmod(frame.seconds, 1024)), 0};
    std::vector<ImageId> needs = stage.needs;
    needs.push_back(drops_cover_);
    stage.graph.add({.name = "weather",
                     .needs = std::move(needs),
                     .color = picture,
                     .depth = stage.depth,
                     .depth_read_only = true,
                     .record = [=, this](gpu::Commands& commands) {
                         stage.bind();
                         view.bind(device_, view.origin);
                         commands.bind(binding::cover, stage.graph.image(drops_cover_), gpu::nearest);
                         commands.use({.vertex = built_in("scene/drops.vert"),
                                       .fragment = built_in("scene/drops.frag"),
                                       .features = view.features & (feature::panorama | feature::mist),
                                       .blend = gpu::premultiplied,
                                       .depth = gpu::Depth::test,
                                       .loose_features = feature::air,
                                       .can_be_late = true});
                         for (Constants constants = first; constants.kind < std::ssize(counts); ++constants.kind) {
                             commands.push(constants);
                             commands.draw({.count = 6 * static_cast<std::uint32_t>(counts[constants.kind])});
                         }
                     }});
}

}  // namespace chamfer::render
