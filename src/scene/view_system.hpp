#pragma once

#include <set>

#include "draw/frame.hpp"
#include "scene/scene.hpp"

namespace chamfer::scene {

/// The camera, the sky and the block world: what is streamed in round the player, and what is shown.
class ViewSystem final : public System {
public:
    explicit ViewSystem(Scene& scene) : scene_(scene) {}

    draw::Environment environment;

    /// The entity of the camera in use, or none.
    [[nodiscard]] EntityId active_camera() const;
    [[nodiscard]] draw::Camera camera_of(EntityId entity, float blend = 1) const;

    Result<> step() override;
    [[nodiscard]] bool ignores_pause() const override { return true; }
    void extract(draw::Frame& frame, float blend) override;

private:
    Result<> keep_in_one_copy(EntityId player);
    template <class T>
    std::shared_ptr<T> block_asset(const std::string& path);

    Scene& scene_;
    std::set<std::string> reported_;
};

/// The box round a frame's meshes and the cells that have been edited.
Bounds bounds_of_contents(const draw::Frame& frame);
/// Looks at a box from the front, right and above, from far enough to see all of it.
draw::Camera camera_framing(const Bounds& box);

}  // namespace chamfer::scene
