#pragma once

#include "render/frame_graph.hpp"
#include "render/scene/scene_data.hpp"

namespace chamfer::render {

/// What the passes over the whole of a 3D picture are given.
struct Stage {
    FrameGraph& graph;
    const draw::Quality& quality;
    ImageId depth;
    std::vector<ImageId> needs;  ///< What `bind` binds.
    std::function<void()> bind;  ///< The scene's data, sky and shadows.
    /// From 0 to 1. It shifts dither from frame to frame, when those are averaged.
    float turn = 0;
};

}  // namespace chamfer::render
