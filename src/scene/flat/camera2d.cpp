#include "scene/flat/camera2d.hpp"

#include "scene/flat/sprites.hpp"

namespace chamfer::scene {
namespace {

Vec2 focus_of(const Scene& scene, EntityId entity, const Camera2dComponent& camera) {
    return Vec2(scene.world_position(scene.exists(camera.target) ? camera.target : entity)) + camera.offset;
}

Angle roll_of(const Scene& scene, EntityId entity) {
    const Vec2 across = flat_matrix(scene, entity).x;
    return {std::atan2(across.y, across.x)};
}

std::optional<draw::Rect> limits_of(const Scene& scene, const Camera2dComponent& camera) {
    if (!camera.limits) return std::nullopt;
    if (const auto* box = std::get_if<Vec4>(&*camera.limits))
        return draw::Rect::sized({box->x, box->y}, {box->z, box->w});
    const EntityId level = std::get<EntityId>(*camera.limits);
    const auto* tiles = scene.get<TileMapComponent>(level);
    if (tiles == nullptr || !tiles->map) return std::nullopt;
    const auto [corner, size] = tiles->map->layout.picture_of(tiles->map->extent());
    return flat_matrix(scene, level)
        .bounds(draw::Rect::sized((corner - tiles->scroll) * tiles->scale, size * tiles->scale));
}

/// A view that is larger than its limits has them in its middle.
Vec2 within_limits(const Scene& scene, EntityId entity, Vec2 screen, Vec2 centre) {
    const Camera2dComponent& camera = *scene.get<Camera2dComponent>(entity);
    const std::optional<draw::Rect> limits = limits_of(scene, camera);
    if (!limits) return centre;
    const Vec2 half = screen / (2 * camera.zoom);
    const Vec2 room =
        glm::max(limits->size() / 2.0f - draw::Affine::of({}, roll_of(scene, entity)).bounds({-half, half}).max, 0.0f);
    return glm::clamp(centre, limits->centre() - room, limits->centre() + room);
}

}  // namespace

void Camera2dComponent::shake(float pixels, std::optional<float> seconds) {
    if (pixels < shake_px) return;
    shake_px = std::min(pixels, 1e4f);
    shake_fade = shake_px * step_seconds / std::max(seconds.value_or(0.3f), step_seconds);
}

draw::Affine flat_matrix(const Scene& scene, EntityId entity) {
    const Mat4 matrix = scene.world_matrix(entity);
    return {matrix[0], matrix[1], matrix[3]};
}

EntityId active_camera2d(const Scene& scene) {
    for (auto [entity, camera] : scene.all<Camera2dComponent>())
        if (camera.active) return entity;
    return {};
}

draw::Affine flat_view(const Scene& scene, Vec2 screen, EntityId camera) {
    const EntityId entity = camera ? camera : active_camera2d(scene);
    const auto* own = scene.get<Camera2dComponent>(entity);
    if (own == nullptr) return {};
    const bool lags = own->following && (own->smoothing_seconds > 0 || own->dead_zone != Vec2());
    Vec2 centre = lags ? own->following->centre : focus_of(scene, entity, *own);
    if (lags && own->pixel_snap) {
        // Rounded each by itself, the view and what it keeps pace with would jitter against each other.
        const Vec2 followed = (own->following->focus - own->offset) * own->zoom;
        const Vec2 locked = glm::floor(followed + 0.5f) + glm::round(centre * own->zoom - followed);
        centre = glm::mix(centre, locked / own->zoom, own->following->keeps_pace);
    }
    centre = within_limits(scene, entity, screen, centre);
    if (own->shake_px > 0) {
        const double turn = static_cast<double>(scene.steps());
        const Vec2 shaken(std::sin(turn * 2.1) + std::sin(turn * 1.3 + 1),
                          std::sin(turn * 1.8 + 2) + std::sin(turn * 2.6));
        centre += shaken * (own->shake_px / 2);
    }
    draw::Affine view = draw::Camera2d{centre, own->zoom, roll_of(scene, entity)}.view(screen);
    // Halves go the other way than the sprites' do, since the view is their opposite.
    if (own->pixel_snap) view.origin = glm::ceil(view.origin - 0.5f);
    return view;
}

Result<> Camera2dSystem::step() {
    const Vec2 screen = scene_.seat.painter.surface_size();
    for (auto [entity, camera] : scene_.all<Camera2dComponent>()) {
        camera.shake_px = std::max(camera.shake_px - camera.shake_fade, 0.0f);
        const Vec2 focus = focus_of(scene_, entity, camera), start = within_limits(scene_, entity, screen, focus);
        const Camera2dComponent::Following last =
            camera.following.value_or(Camera2dComponent::Following{start, start, focus});
        const Vec2 slack = camera.dead_zone / 2.0f;
        const Vec2 goal = within_limits(scene_, entity, screen, glm::clamp(last.goal, focus - slack, focus + slack));
        const float left = camera.smoothing_seconds > 0 ? std::exp(-step_seconds / camera.smoothing_seconds) : 0;
        const Vec2 centre = goal + (last.centre - goal) * left, pace = focus - last.focus;
        camera.following = {goal, centre, focus,
                            glm::lessThan(glm::abs(centre - last.centre - pace), glm::abs(pace) * 0.25f)};
    }
    return {};
}

}  // namespace chamfer::scene
