#pragma once

#include "render/scene/stage.hpp"

namespace chamfer::render {

/// Clouds with depth, which stand in the world. They are drawn to one image of the upper half of the sky.
class Clouds {
public:
    explicit Clouds(gpu::Device& device) : device_(device) {}

    static void prepare(gpu::Device& device);
    /// Fills in their part of `block`. Unless `complete`, a quarter of the image is renewed in each frame.
    ImageId add(FrameGraph& graph, const draw::Frame& frame, const draw::Quality& quality, bool complete,
                SceneBlock& block, std::function<void()> bind_scene);
    /// For a frame that has none.
    void forget() { dome_ = {}; }

private:
    gpu::Device& device_;
    gpu::Image billows_, dome_;
    unsigned quarter_ = 0;
};

/// Where a direction is in that image.
Vec2 place_on_dome(const Vec3& direction);

}  // namespace chamfer::render
