#include "scene/flat/flat_system.hpp"

#include "scene/flat/backdrops.hpp"
#include "scene/flat/sprites.hpp"

namespace chamfer::scene {
namespace {

using draw::Painter;

template <class Component>
Result<> paint_all(Scene& scene, Painter& painter, const draw::Affine& view, bool snaps) {
    for (const Owned<Component>& owned : scene.all<Component>()) {
        draw::Affine placement = view * flat_matrix(scene, owned.entity);
        if (snaps)
            placement.origin = view.origin + glm::floor(view.direction(scene.world_position(owned.entity)) + 0.5f);
        Result<> painted = painter.transformed(placement, [&] { return owned.component.paint(painter); });
        if (painted) continue;
        painted.error().place = fmt::format("entity {} '{}'", owned.entity.value, scene.info(owned.entity)->name);
        return painted;
    }
    return {};
}

}  // namespace

std::vector<std::pair<EntityId, draw::Rect>> flat_extents(const Scene& scene, Painter& painter) {
    // Each is drawn in the middle of a surface so large that nothing of it is culled.
    constexpr int middle = 8192;
    Painter probe;
    probe.canvas.size = IVec2(middle * 2);
    probe.load_default_font = [&] { return painter.default_font(); };
    std::multimap<float, std::pair<EntityId, draw::Rect>> by_depth;
    const auto measure = [&](EntityId entity, const auto& component) {
        probe.begin(painter.seconds());
        if (!probe.transformed(draw::Affine::moved(Vec2(middle)), [&] { return component.paint(probe); })) return;
        Bounds box;
        for (const draw::Quad& quad : probe.canvas.game.quads)
            for (const Vec2& corner : quad.corners) box.add({corner - Vec2(middle), 0});
        if (!box.empty()) by_depth.emplace(component.z, std::pair(entity, draw::Rect{box.min, box.max}));
    };
    for (auto [entity, sprite] : scene.all<Sprite>()) measure(entity, sprite);
    for (auto [entity, label] : scene.all<Label>()) measure(entity, label);
    return by_depth | std::views::values | std::ranges::to<std::vector>();
}

Result<> FlatSystem::step() {
    for (auto [entity, corridor] : scene_.all<CorridorComponent>()) corridor.update();
    return {};
}

Result<> FlatSystem::paint() {
    Painter& painter = scene_.seat.painter;
    const Vec2 screen = painter.surface_size();
    const draw::Affine view = flat_view(scene_, screen);
    for (auto [entity, parallax] : scene_.all<ParallaxComponent>())
        parallax.paint(painter, parallax.scroll + view.inverse()(screen / 2.0f) - screen / 2.0f, parallax);
    // The effects have an eye of their own, so the camera leaves them alone.
    for (const auto paint_kind : {paint_all<RasterComponent>, paint_all<GroundComponent>, paint_all<PipeComponent>,
                                  paint_all<CorridorComponent>})
        TRY(paint_kind(scene_, painter, {}, false));
    const auto* camera = scene_.get<Camera2dComponent>(active_camera2d(scene_));
    for (const auto paint_kind : {paint_all<TileMapComponent>, paint_all<Sprite>, paint_all<Label>})
        TRY(paint_kind(scene_, painter, view, camera != nullptr && camera->pixel_snap));
    return {};
}

}  // namespace chamfer::scene
