#pragma once

#include "draw/frame.hpp"

namespace chamfer::present {

/// The box round a frame's meshes and the cells that have been edited.
Bounds bounds_of_contents(const draw::Frame& frame);
/// Looks at a box from the front, right and above, from far enough to see all of it.
draw::Camera camera_framing(const Bounds& box);

}  // namespace chamfer::present
