#pragma once

#include "scene/scene.hpp"
#include "voxel/living_area.hpp"

namespace chamfer::scene {

/// Keeps the block world loaded round the camera and the anchors, finds which part of it lives, and keeps the entities
/// in the player's copy of a world that wraps.
class WorldSystem final : public System {
public:
    explicit WorldSystem(Scene& scene) : scene_(scene) {}

    Result<> step() override;
    [[nodiscard]] bool ignores_pause() const override { return true; }

    /// Round the anchors; with none, round the camera in use; with neither, round the origin. It moves in this system's
    /// step, which is the first, and is empty until then.
    [[nodiscard]] const voxel::LivingArea& living() const { return living_; }

private:
    Result<> keep_in_one_copy(EntityId player);

    Scene& scene_;
    voxel::Preloader preloader_;
    voxel::LivingArea living_;
};

}  // namespace chamfer::scene
