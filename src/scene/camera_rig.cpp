#include "scene/camera_rig.hpp"

#include "input/actions.hpp"
#include "physics/cells.hpp"
#include "scene/camera.hpp"
#include "scene/physics/body.hpp"
#include "scene/physics/character.hpp"
#include "scene/physics/layered.hpp"

namespace chamfer::scene {
namespace {

constexpr Angle steepest = degrees(89);
constexpr float widest_aspect = 2.4f;
constexpr float longest_boom_m = 64;
constexpr float widest_orbit_m = 1e6f;
constexpr float eye_share = 0.9f;
// The share of the way to its place that it goes in a step.
constexpr float height_easing = 0.25f;
constexpr float reach_easing = 0.08f;
constexpr float most_lag_m = 0.5f;
constexpr float inside_target_m = 0.55f;

Quat facing(Angle yaw, Angle pitch) {
    return glm::angleAxis(yaw.radians, Vec3(0, 1, 0)) * glm::angleAxis(pitch.radians, Vec3(1, 0, 0));
}

/// Of the ball round the eye that holds the near plane.
float near_radius(const Camera* lens) {
    const Camera used = lens != nullptr ? *lens : Camera();
    const float half_height = std::tan(used.fov.radians / 2);
    return std::min(used.near_m * std::hypot(1.0f, half_height, half_height * widest_aspect), 4.0f);
}

}  // namespace

Vec3 CameraRig::heading(float right, float forward) const {
    return facing(yaw, {}) * Vec3(right, 0, -forward);
}

void CameraRig::turn(float right_degrees, float down_degrees) {
    yaw.radians = std::remainder(yaw.radians - degrees(right_degrees).radians, 2 * pi);
    pitch.radians = std::clamp(pitch.radians - degrees(down_degrees).radians, -steepest.radians, steepest.radians);
}

Point CameraRigSystem::base_of(const CameraRig& rig, float blend) const {
    return scene_.exists(rig.target) ? scene_.world_position(rig.target, blend) : rig.centre;
}

CameraRigSystem::Shot CameraRigSystem::shot(EntityId entity, const CameraRig& rig, const CameraRig::Stance& stance,
                                            float blend) const {
    const Quat rotation = facing(stance.yaw, stance.pitch);
    const auto* character = scene_.get<Character>(rig.target);
    const float height = rig.height_m.value_or(character ? character->height_m * eye_share : 0);
    const Point base = base_of(rig, blend);
    const Vec3 back = rotation * Vec3(0, 0, 1);
    if (rig.mode == RigMode::orbit)
        return {{base + Point(Vec3(0, height, 0) + back * rig.distance_m), rotation}, rig.distance_m};

    // Each leg starts where the one before found room, and the first inside the character's own capsule.
    const BodySystem& bodies = scene_.system<BodySystem>();
    const physics::Filter filter{rig.layers, bodies.body_of(rig.target)};
    const float radius = near_radius(scene_.get<Camera>(entity));
    const Point safe = base + Point(0, character ? character->height_m / 2 : height, 0);
    const Vec3 aside = rig.mode == RigMode::follow ? rotation * Vec3(rig.shoulder_m, 0, 0) : Vec3();
    Point pivot = base + Point(Vec3(0, height + stance.lag_m, 0) + aside);
    if (const float length = glm::length(Vec3(pivot - safe)); length > 1e-3f) {
        const Vec3 way = Vec3(pivot - safe) / length;
        pivot = safe + Point(way * bodies.space.free_distance(safe, radius, way, length, filter));
    }
    if (rig.mode == RigMode::first_person) return {{pivot, rotation}, 0};
    const float room =
        bodies.space.free_distance(pivot, radius, back, std::min(rig.distance_m, longest_boom_m), filter);
    return {{pivot + Point(back * std::min(room, stance.reach_m)), rotation}, room};
}

/// It comes in at once when something is in the way, and goes back out gently.
void CameraRigSystem::place(EntityId entity, CameraRig& rig) {
    CameraRig::Stance stance{rig.yaw, rig.pitch, 0, rig.distance_m};
    const auto height = static_cast<float>(base_of(rig, 1).y);
    if (rig.now) {
        const auto* character = scene_.get<Character>(rig.target);
        const bool eases = rig.mode == RigMode::follow || (character && character->grounded);
        const float rise = eases && std::abs(height - rig.target_height) < 2 ? height - rig.target_height : 0;
        stance.lag_m = std::clamp((rig.now->lag_m - rise) * (1 - height_easing), -most_lag_m, most_lag_m);
        stance.reach_m = std::lerp(rig.now->reach_m, rig.distance_m, reach_easing);
    }
    rig.target_height = height;
    if (rig.mode != RigMode::free) {
        const Shot taken = shot(entity, rig, stance, 1);
        stance.reach_m = std::min(stance.reach_m, taken.room_m);
        set_world_position(scene_, entity, taken.eye.position);
    }
    set_world_rotation(scene_, entity, facing(rig.yaw, rig.pitch));
    rig.before = std::exchange(rig.now, stance);
}

bool CameraRigSystem::ready() {
    const auto* rig = scene_.get<CameraRig>(active_camera(scene_));
    if (rig == nullptr || rig->mode != RigMode::follow) return true;
    const Point base = base_of(*rig, 1);
    return physics::cells_ready(
        scene_.world,
        physics::cells_in(physics::Box{base, base}.grown(Point(std::min(rig->distance_m, longest_boom_m) + 4))));
}

/// The player steers the rig that is in use.
Result<> CameraRigSystem::begin_step() {
    const input::Actions& input = scene_.seat.input;
    const EntityId entity = active_camera(scene_);
    auto* rig = scene_.get<CameraRig>(entity);
    if (rig == nullptr || !rig->controls) return {};
    const bool orbits = rig->mode == RigMode::orbit;
    const bool dragged = TRY(input.down("mouse_right")) || (orbits && TRY(input.down("mouse_left")));
    Vec2 turn =
        Vec2(TRY(input.value("look_x")), TRY(input.value("look_y"))) * float(rig->stick_turn.degrees() * step_seconds);
    if (input.captured || dragged)
        turn += input.seen().motion * float(rig->mouse_turn.degrees() * (input.captured ? 1 : 2));
    if (turn != Vec2()) rig->turn(turn.x, turn.y);
    if (orbits)
        rig->distance_m =
            std::min(rig->distance_m * std::pow(0.9f, std::clamp<float>(input.seen().wheel, -20, 20)), widest_orbit_m);
    if (rig->mode != RigMode::free) return {};

    auto& transform = *scene_.get<Transform>(entity);
    const float rise = TRY(input.value("e")) - TRY(input.value("q")),
                speed = rig->fly_speed * (TRY(input.down("sprint")) ? 4 : 1);
    const Vec3 way = transform.right() * TRY(input.value("move_x")) - transform.forward() * TRY(input.value("move_y")) +
                     Vec3(0, rise, 0);
    transform.position =
        glm::clamp(transform.position + Point(way * speed * step_seconds), -max_coordinate_m, max_coordinate_m);
    return {};
}

Result<> CameraRigSystem::step() {
    for (auto [entity, rig] : scene_.all<CameraRig>()) place(entity, rig);
    return {};
}

std::optional<RigView> CameraRigSystem::view(EntityId entity, float blend) const {
    const auto* rig = scene_.get<CameraRig>(entity);
    if (rig == nullptr || rig->mode == RigMode::free || !rig->now) return std::nullopt;
    // A straight line between two good places can cut through a corner, so each frame looks for room afresh.
    const CameraRig::Stance now = *rig->now, before = rig->before.value_or(now);
    const float swing = std::remainder(now.yaw.radians - before.yaw.radians, 2 * pi);
    const CameraRig::Stance stance{{before.yaw.radians + swing * blend},
                                   {std::lerp(before.pitch.radians, now.pitch.radians, blend)},
                                   std::lerp(before.lag_m, now.lag_m, blend),
                                   std::lerp(before.reach_m, now.reach_m, blend)};
    const Shot taken = shot(entity, *rig, stance, blend);
    const bool is_inside = rig->mode != RigMode::orbit && std::min(taken.room_m, stance.reach_m) < inside_target_m;
    return RigView{taken.eye, is_inside && scene_.exists(rig->target) ? rig->target : EntityId()};
}

Result<> CameraRigSystem::added(EntityId entity, const ComponentPool& pool) {
    if (!pool.holds<CameraRig>()) return {};
    if (scene_.get<Camera>(entity) == nullptr) TRY(scene_.put(entity, *TRY(scene_.pool("camera")), Value::Table(), {}));
    return changed(entity, pool, {});
}

Result<> CameraRigSystem::changed(EntityId entity, const ComponentPool& pool, std::string_view /*field*/) {
    if (!pool.holds<CameraRig>()) return {};
    CameraRig& rig = *scene_.get<CameraRig>(entity);
    if (rig.target == entity && scene_.exists(rig.target))
        return fail("a camera rig cannot follow its own entity", "put it on an entity of its own");
    rig.layers = {physics::Layers::all, ~TRY(layer_bits(scene_.system<BodySystem>().space, rig.ignores))};
    if (scene_.steps() == 0) rig.now.reset();
    if (!rig.now) place(entity, rig);
    return {};
}

void CameraRigSystem::shift(const Vec3& offset) {
    for (auto [entity, rig] : scene_.all<CameraRig>()) {
        rig.centre += offset;
        rig.target_height += offset.y;
    }
}

}  // namespace chamfer::scene
