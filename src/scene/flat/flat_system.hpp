#pragma once

#include "scene/flat/camera2d.hpp"

namespace chamfer::scene {

/// Draws the 2D components, after the game's own drawing. Their transforms are in pixels, with y running down.
class FlatSystem final : public System {
public:
    explicit FlatSystem(Scene& scene) : scene_(scene) {}

    Result<> step() override;
    Result<> paint() override;

private:
    Scene& scene_;
};

/// What each sprite and label covers, in its entity's space, from back to front. `painter` lends its font.
std::vector<std::pair<EntityId, draw::Rect>> flat_extents(const Scene& scene, draw::Painter& painter);

}  // namespace chamfer::scene
