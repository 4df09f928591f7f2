#pragma once

#include "scene/scene.hpp"
#include "voxel/preloader.hpp"

namespace chamfer::scene {

/// Keeps the block world loaded round the camera and the anchors, and the entities in the player's copy of a world that
/// wraps.
class WorldSystem final : public System {
public:
    explicit WorldSystem(Scene& scene) : scene_(scene) {}

    Result<> step() override;
    [[nodiscard]] bool ignores_pause() const override { return true; }

private:
    Result<> keep_in_one_copy(EntityId player);

    Scene& scene_;
    voxel::Preloader preloader_;
};

}  // namespace chamfer::scene
