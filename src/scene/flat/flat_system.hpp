#pragma once

#include "draw/affine.hpp"
#include "scene/scene.hpp"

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

/// From the sprites' space to a screen of this size, by the active `camera2d`.
draw::Affine flat_view(const Scene& scene, Vec2 screen);
/// What each sprite and label covers, in its entity's space, from back to front. `painter` lends its font.
std::vector<std::pair<EntityId, draw::Rect>> flat_extents(const Scene& scene, draw::Painter& painter);

}  // namespace chamfer::scene
