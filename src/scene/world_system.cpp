#include "scene/world_system.hpp"

#include "scene/anchor.hpp"
#include "scene/camera.hpp"
#include "voxel/world.hpp"

namespace chamfer::scene {

Result<> WorldSystem::keep_in_one_copy(EntityId player) {
    const voxel::World& world = scene_.world;
    while (const EntityId parent = scene_.info(player)->parent) player = parent;
    const Point& position = scene_.get<Transform>(player)->position;
    // The player stays between 0 and the period, unless that would reach further than half the longest period.
    const Point period = world.wrap();
    const Point middle = glm::min(period, voxel::longest_wrap * 1.0 - period) / 2.0;
    if (const Vec3 offset = world.shift_toward(position, middle); offset != Vec3(0)) scene_.shift(offset);

    for (auto [entity, transform] : scene_.all<Transform>()) {
        const Vec3 offset = world.shift_toward(transform.position, position);
        if (offset == Vec3(0) || scene_.info(entity)->parent) continue;
        transform.position += offset;
        if (transform.before) transform.before->position += offset;
        TRY(scene_.announce_change(entity, *scene_.pools().front(), "position"));
    }
    return {};
}

Result<> WorldSystem::step() {
    const EntityId camera = active_camera(scene_);
    EntityId player = camera;
    if (scene_.world.wrap() != IVec3(0)) {
        if (const std::vector<EntityId> all = scene_.entities(); !player && !all.empty()) player = all.front();
        if (player) TRY(keep_in_one_copy(player));
    }
    constexpr float round_camera_m = 48;
    std::vector<voxel::Surroundings> kept;
    if (player) kept.push_back({scene_.world_position(player), round_camera_m});
    for (auto [entity, anchor] : scene_.all<Anchor>()) kept.push_back({scene_.world_position(entity), anchor.radius_m});
    const voxel::Surroundings stand_in{camera ? scene_.world_position(camera) : Point(0), Anchor().radius_m};
    const auto anchors = std::span<const voxel::Surroundings>(kept).subspan(player ? 1 : 0);
    living_.move_to(anchors.empty() ? std::span(&stand_in, 1) : anchors, scene_.world.wrap());
    preloader_.step(scene_.world, kept);
    return scene_.world.take_fault();
}

}  // namespace chamfer::scene
