#include "render/scene/scene_renderer.hpp"

#include "render/scene/depth_passes.hpp"
#include "render/scene/lines.hpp"
#include "render/scene/particles.hpp"

namespace chamfer::render {
namespace {

/// The share of the view distance at which blocks start to fade into the sky.
constexpr float edge_fog_start = 0.75f;
constexpr float liquid_haze = 0.07f;

/// A scene that the device can easily draw in full keeps nearly all of its detail.
float model_error_px(const draw::Frame& frame, const draw::Quality& quality) {
    constexpr std::array triangles_by_preset{5e4f, 5e5f, 1e6f, 2e6f};
    std::size_t indices = 0;
    for (const draw::MeshDraw& one : frame.meshes) indices += one.mesh ? one.mesh->indices.size() : 0;
    const float load = static_cast<float>(indices) / 3 / triangles_by_preset[std::to_underlying(quality.preset)];
    return quality.model_error_px * std::min(load, 1.0f);
}

View view_of(const draw::Frame& frame, const draw::Quality& quality, IVec2 size) {
    const draw::Camera camera = frame.eye();
    View view{.origin = camera.position,
              .clip = camera.clip_from_offset(static_cast<float>(size.x) / static_cast<float>(size.y)),
              .size = size,
              .culls = frame.graphics.culling,
              .debug = frame.graphics.view};
    if (camera.orthographic) view.to_viewer = -camera.forward();
    if (quality.fine_shading) view.features |= feature::detailed;
    if (view.debug != draw::DebugView::none) view.features |= feature::debug_view;
    return view;
}

}  // namespace

SceneRenderer::SceneRenderer(gpu::Device& device, Jobs& jobs, TextureCache& textures, const GameShaders& shaders)
    : device_(device),
      textures_(textures),
      sky_(device),
      lights_(device),
      meshes_(device, jobs, textures, shaders),
      terrain_(device, jobs, shaders),
      clouds_(device),
      weather_(device),
      temporal_(device),
      blank_layers_(device, {.shape = gpu::Shape::array}) {}

void SceneRenderer::prepare(gpu::Device& device, const draw::Quality& quality) {
    FaceCuller::prepare(device);
    prepare_fullscreen(device, "copy.frag", gpu::rgba16f);
    prepare_depth_passes(device, quality);
    if (quality.cloud_shadows) Clouds::prepare(device);
    if (quality.temporal_aa) Temporal::prepare(device);
}

bool SceneRenderer::follow_cuts(const draw::Frame& frame) {
    const double moved_m = glm::distance(before_.eye, frame.camera->position);
    // A camera that flies on at its pace has not jumped, however fast it is.
    constexpr double least_jump_m = 3, longest_flight_m = 100;
    const bool is_cut =
        frame.shot != before_.shot || moved_m > std::min(least_jump_m + 3 * before_.moved_m, longest_flight_m);
    before_ = {frame.shot, frame.camera->position, moved_m < longest_flight_m ? moved_m : 0};
    return is_cut;
}

SceneRenderer::Images SceneRenderer::add(FrameGraph& graph, const draw::Frame& frame, const draw::Quality& quality,
                                         IVec2 size, bool complete) {
    view_ = view_of(frame, quality, size);
    const Mat4 steady_clip = view_.clip;
    const bool is_temporal = quality.temporal_aa && !complete;
    is_cut_ = follow_cuts(frame);
    is_temporal ? temporal_.start(frame, is_cut_, view_) : temporal_.forget();
    if (is_temporal || quality.contact_shadows) view_.features |= feature::marks;
    textures_.limit_anisotropy(quality.anisotropy);
    terrain_.prepare(frame, view_, quality, complete);
    meshes_.prepare(frame, view_, complete ? 0 : model_error_px(frame, quality),
                    [&](const Vec3& point) { return terrain_.light_at(point); });
    SceneBlock block = describe(frame, quality, size);
    block.earlier_seconds = is_temporal ? static_cast<float>(temporal_.earlier_seconds()) : block.seconds;
    view_.features |= add_surroundings(graph, frame, quality, complete, block);
    block_ = device_.stream_value(block);

    Images images{.color = graph.create(size, gpu::rgba16f),
                  .depth = graph.create(size, gpu::depth32),
                  .sunlight = block.to_light == block.sun && block.submerged == 0 ? block.light_color : Vec3(0),
                  .clouds = cloud_dome_,
                  .darkness = block.darkness,
                  .is_smooth = is_temporal};
    // The second phase changes the order of faces, which can decide a pixel on the edge between two.
    add_opaque(graph, images, !complete && view_.culls_faces() && !terrain_.empty());

    const Stage stage{
        graph, quality, images.depth, needs(), [this, &graph] { bind(&graph); }, is_temporal ? temporal_.turn() : 0};
    const ImageId opaque = images.color;
    const ForLiquids liquids = add_for_liquids(stage, opaque);
    if ((view_.features & feature::marks) != 0 || liquids.opaque == opaque)
        images.color = add_solid_copy(stage, opaque, is_temporal ? 0 : 1);
    add_blended(graph, frame, images, liquids);
    if (quality.light_shafts && lights_.cascades() > 0 && block.submerged == 0)
        images.color = add_light_shafts(stage, images.color, lights_.cascades(), static_cast<bool>(cloud_dome_));
    if (is_temporal) images.color = temporal_.add(stage, frame, view_, meshes_, images.color, opaque, is_changing());

    // Drops are too small and quick to be followed from frame to frame.
    View steady = view_;
    steady.clip = steady_clip;
    if (view_.debug == draw::DebugView::none)
        weather_.add_drops(stage, frame, steady, images.color, terrain_.light_at(block.eye));
    return images;
}

std::uint32_t SceneRenderer::add_surroundings(FrameGraph& graph, const draw::Frame& frame, const draw::Quality& quality,
                                              bool complete, SceneBlock& block) {
    const Casters casters{terrain_, meshes_, block.eye, complete || view_.to_viewer ? 0 : view_.pixel(),
                          [this] { bind(nullptr); }};
    std::uint32_t features = lights_.add(graph, frame, quality, casters, block);
    features |= weather_.add(graph, frame, quality, casters, block);

    cloud_dome_ = {};
    if (quality.cloud_shadows && block.cloud_cover > 0 && (view_.features & feature::panorama) == 0) {
        cloud_dome_ = clouds_.add(graph, frame, quality, complete || is_cut_, block, casters.bind_scene);
        features |= feature::cloud_layer;
    } else {
        clouds_.forget();
    }
    if (quality.eye_adaptation) {
        block.darkness = adaptation_.follow(block, terrain_.light_at(block.eye), frame.seconds, complete || is_cut_);
        features |= feature::night_sight;
    } else {
        adaptation_.forget();
    }
    return features;
}

bool SceneRenderer::is_changing() const {
    return !terrain_.is_complete() || terrain_.is_fading() || meshes_.is_busy() || !adaptation_.is_settled() ||
           device_.pipeline_counts().under_way > 0;
}

void SceneRenderer::pause() {
    temporal_.forget();
    clouds_.forget();
    adaptation_.forget();
}

std::vector<ImageId> SceneRenderer::needs() const {
    std::vector<ImageId> images = lights_.images();
    for (const ImageId image : {cloud_dome_, weather_.cover()})
        if (image) images.push_back(image);
    return images;
}

void SceneRenderer::add_opaque(FrameGraph& graph, const Images& images, bool occludes) {
    const auto add_culling = [&](const std::function<void()>& cull) {
        if (!terrain_.empty())
            graph.add(
                {.name = "culling", .depth = images.depth, .begins_itself = true, .record = [cull](gpu::Commands&) {
                     cull();
                 }});
    };
    const auto add_drawing = [&](bool first, bool last) {
        graph.add({.name = "opaque",
                   .needs = needs(),
                   .color = images.color,
                   .clear = first ? std::optional(Vec4(0, 0, 0, 1)) : std::nullopt,
                   .depth = images.depth,
                   .clear_depth = first,
                   .record = [this, &graph, first, last](gpu::Commands& commands) {
                       bind(&graph);
                       if (const ImageId cover = weather_.cover())
                           commands.bind(binding::cover, graph.image(cover), gpu::nearest);
                       if (first) meshes_.draw_solid(view_);
                       if (!terrain_.empty()) terrain_.draw_solid(view_);
                       if (last && view_.debug == draw::DebugView::none) sky_.draw(view_);
                   }});
    };
    add_culling([this, occludes] { terrain_.cull_solid(view_, occludes); });
    add_drawing(true, !occludes);
    if (!occludes) return;
    add_culling([this, &graph, images] { terrain_.cull_hidden(view_, graph.image(images.depth)); });
    add_drawing(false, true);
}

SceneBlock SceneRenderer::describe(const draw::Frame& frame, const draw::Quality& quality, IVec2 size) {
    const draw::Camera camera = frame.eye();
    SceneBlock block{.offset_from_clip = glm::inverse(view_.clip),
                     .eye = camera.position,
                     .seconds = static_cast<float>(frame.seconds),
                     .forward = camera.forward(),
                     .orthographic = camera.orthographic ? 1.0f : 0.0f,
                     .screen = Vec4(size, 1.0f / Vec2(size)),
                     .depth_terms = depth_terms(camera),
                     .debug_view = static_cast<int>(view_.debug)};
    block.origin = Vec4(frame.origin, 0);
    view_.features |= sky_.prepare(frame.environment, block);
    if (!terrain_.empty()) {
        block.edge_start = edge_fog_start * quality.view_distance_m;
        block.edge_rate = 1 / (quality.view_distance_m - block.edge_start);
    }
    const Vec4 light = terrain_.light_at(camera.position);
    block.eye_sky_share = light.a;
    if (const voxel::Material* liquid = terrain_.liquid_at(camera.position)) {
        const Vec3 daylight = Vec3(block.irradiance[0]) + block.light_color * (0.3f * std::max(block.to_light.y, 0.0f));
        block.fog_color = Vec4(Vec3(liquid->color.linear()) * (daylight * (0.2f + 0.6f * light.a) + Vec3(light)), 1);
        block.haze = liquid_haze;
        block.submerged = 1;
    }
    return block;
}

void SceneRenderer::bind(const FrameGraph* graph) {
    gpu::Commands& commands = device_.commands();
    commands.bind(binding::scene, block_);
    view_.bind(device_, view_.origin);
    sky_.bind();
    if (graph != nullptr && cloud_dome_) commands.bind(binding::clouds, graph->image(cloud_dome_));
    lights_.bind(graph);
    // Models and blocks share one shader, all of whose bindings have to hold something.
    commands.bind(binding::texture_places, block_);
    for (const int unused : {binding::color_map, binding::metallic_roughness_map, binding::normal_map,
                             binding::occlusion_map, binding::emissive_map, binding::opaque_depth})
        commands.bind(unused, textures_.get(nullptr, Reading::data));
    for (const int unused : {binding::block_colors, binding::block_normals}) commands.bind(unused, blank_layers_);
}

std::vector<SceneRenderer::Veil> SceneRenderer::sorted_veils(const draw::Frame& frame) const {
    const draw::Camera camera = frame.eye();
    std::vector<Veil> veils;
    const auto veil_in = [&](const Bounds& box) -> Veil& {
        return veils.emplace_back(box, terrain_.blended_before(view_, box.centre()),
                                  glm::dot(camera.offset_to(box.centre()), camera.forward()));
    };
    for (const MeshPass::Item& item : meshes_.items())
        if (item.blended && item.visible) veil_in(item.bounds).mesh = &item;
    const draw::Frustum frustum = view_.frustum();
    for (const draw::ParticleDraw& one : frame.particles)
        if (view_.debug == draw::DebugView::none && (!view_.culls || frustum.touches(view_.relative(one.bounds))))
            veil_in(one.bounds).particles = &one;
    std::ranges::stable_sort(veils, {}, [](const Veil& veil) { return std::pair(-veil.panes_before, -veil.metres); });
    return veils;
}

void SceneRenderer::draw_veils(std::span<const Veil> veils) {
    std::vector<const MeshPass::Item*> run;
    for (const Veil& veil : veils) {
        if (veil.mesh != nullptr) {
            run.push_back(veil.mesh);
            continue;
        }
        meshes_.draw(view_, std::exchange(run, {}));
        draw_particles(device_, textures_, *veil.particles, view_, terrain_.light_at(veil.particles->bounds.centre()));
    }
    meshes_.draw(view_, run);
}

SceneRenderer::ForLiquids SceneRenderer::add_for_liquids(const Stage& stage, ImageId opaque) {
    FrameGraph& graph = stage.graph;
    if (!terrain_.has_blended_in_view()) return {};
    if (!stage.quality.reflections) return {stage.quality.fine_water ? opaque : ImageId()};
    if (!stage.quality.fine_water)
        return {graph.add_fullscreen({.name = "reflections",
                                      .shader = "copy.frag",
                                      .reads = {{opaque}},
                                      .writes = graph.create(graph.size(opaque) / 2, gpu::rgba16f)})};
    View tops = view_;
    tops.for_shadows = tops.for_mirror = true;
    return {opaque, add_mirror_image(stage, opaque,
                                     [this, tops] { terrain_.draw_blended(tops, terrain_.blended_among(tops, {})); })};
}

void SceneRenderer::add_blended(FrameGraph& graph, const draw::Frame& frame, const Images& images,
                                const ForLiquids& liquids) {
    std::vector<Veil> veils = sorted_veils(frame);
    if (veils.empty() && !terrain_.has_blended_in_view() && frame.lines.empty()) return;
    Pass pass{
        .name = "blended", .needs = needs(), .color = images.color, .depth = images.depth, .depth_read_only = true};
    for (const ImageId image : {liquids.opaque, liquids.mirror})
        if (image) pass.needs.push_back(image);
    pass.record = [this, &graph, &frame, images, liquids, veils = std::move(veils)](gpu::Commands& commands) {
        bind(&graph);
        commands.bind(binding::opaque_depth, graph.image(images.depth), gpu::nearest);
        const auto boxes = veils | std::views::transform(&Veil::bounds) | std::ranges::to<std::vector>();
        const std::vector<TerrainPass::BlendedFace> faces = terrain_.blended_among(view_, boxes);
        auto undrawn = veils.begin();
        const auto go_together = [](const auto& a, const auto& b) { return a.veils_before == b.veils_before; };
        for (const auto together : faces | std::views::chunk_by(go_together)) {
            const auto next = veils.begin() + together.front().veils_before;
            draw_veils({std::exchange(undrawn, next), next});
            if (liquids.opaque) commands.bind(binding::opaque_color, graph.image(liquids.opaque));
            if (liquids.mirror) commands.bind(binding::mirror_image, graph.image(liquids.mirror));
            if (const ImageId cover = weather_.cover())
                commands.bind(binding::cover_of_liquids, graph.image(cover), gpu::nearest);
            terrain_.draw_blended(view_, together);
        }
        draw_veils({undrawn, veils.end()});
        draw_lines(device_, frame.lines, view_.origin);
    };
    graph.add(std::move(pass));
}

}  // namespace chamfer::render
