#include "scene/life_system.hpp"

#include "scene/block_component.hpp"
#include "scene/world_system.hpp"
#include "voxel/life/life.hpp"

namespace chamfer::scene {
namespace {

Result<EntityId> spawn_falling(Scene& scene, const voxel::FallingBlock& block) {
    const EntityId entity = scene.pin(TRY(scene.create()));
    ComponentPool& pool = *TRY(scene.pool("block"));
    TRY(scene.put(entity, pool, Value::Table(), {}));
    TRY(scene.announce(entity, pool));
    const auto materials = scene.world.materials();
    const voxel::Cell cell = block.cell;
    *scene.get<BlockComponent>(entity) = {.a = (*materials)[cell.a()].name,
                                          .b = (*materials)[cell.b()].name,
                                          .rotation = cell.rotation(),
                                          .shape = cell.shape(),
                                          .state = cell.state(),
                                          .state_b = cell.state_b(),
                                          .falling = true};
    scene.get<Transform>(entity)->position = block.corner + 0.5;
    return entity;
}

}  // namespace

LifeSystem::LifeSystem(Scene& scene)
    : scene_(scene),
      life_(std::make_unique<voxel::Life>(scene.world, scene.world_file, scene.system<WorldSystem>().living(),
                                          scene.seed)) {}

LifeSystem::~LifeSystem() = default;

bool LifeSystem::ready() {
    return !is_running || life_->ready();
}

Result<> LifeSystem::begin_step() {
    if (!scene_.paused) life_->begin_step();
    return {};
}

Result<> LifeSystem::step() {
    if (!is_running) {
        life_->ignore_edits();
        return {};
    }
    const Result<> lived = scene_.paused ? life_->stand_still() : life_->step();
    TRY(show_falling_blocks());
    return lived;
}

Result<> LifeSystem::added(EntityId entity, const ComponentPool& pool) {
    if (is_running && pool.holds<BlockComponent>() && scene_.get<BlockComponent>(entity)->falling)
        strays_.push_back(scene_.pin(entity));
    return {};
}

Result<> LifeSystem::show_falling_blocks() {
    for (const EntityId stray : std::exchange(strays_, {})) scene_.destroy(stray);
    std::map<std::uint64_t, Shown> before = std::exchange(shown_, {});
    const std::span blocks = life_->falls().blocks();
    for (const voxel::FallingBlock& block : blocks) {
        auto known = before.extract(block.serial);
        if (!known || !scene_.exists(known.mapped().entity)) continue;
        // By how far it has come, since in a world that wraps the entity may be in another copy.
        scene_.get<Transform>(known.mapped().entity)->position.y +=
            block.corner.y - std::exchange(known.mapped().y, block.corner.y);
        shown_.insert(std::move(known));
    }
    for (const auto& [serial, landed] : before) scene_.destroy(landed.entity);
    for (const voxel::FallingBlock& block : blocks) {
        if (shown_.size() >= std::min(max_shown_falling_blocks, blocks.size())) break;
        if (!shown_.contains(block.serial)) shown_[block.serial] = {TRY(spawn_falling(scene_, block)), block.corner.y};
    }
    return {};
}

}  // namespace chamfer::scene
