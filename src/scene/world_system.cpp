#include "scene/world_system.hpp"

#include "scene/camera.hpp"
#include "voxel/world.hpp"

namespace chamfer::scene {

Result<> WorldSystem::keep_in_one_copy(EntityId player) {
    const voxel::World& world = scene_.world;
    while (const EntityId parent = scene_.info(player)->parent) player = parent;
    const Vec3& position = scene_.get<Transform>(player)->position;
    // The player stays between 0 and the period, unless that would reach past the edge of the world.
    const Vec3 period = world.wrap();
    const Vec3 middle = glm::min(period / 2.0f, Vec3(voxel::world_cells.max + 1) - period / 2.0f);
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
    EntityId player = active_camera(scene_);
    if (scene_.world.wrap() != IVec3(0)) {
        if (const std::vector<EntityId> all = scene_.entities(); !player && !all.empty()) player = all.front();
        if (player) TRY(keep_in_one_copy(player));
    }
    const Vec3 eye = scene_.world_matrix(player)[3];
    preloader_.step(scene_.world, std::span(&eye, player ? 1 : 0));
    return scene_.world.take_fault();
}

}  // namespace chamfer::scene
