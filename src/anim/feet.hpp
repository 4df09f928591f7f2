#pragma once

#include "anim/rig.hpp"

namespace chamfer::anim {

/// The ground under a foot, in model space, where the clips were made for ground at height 0.
struct Footing {
    int ankle = 0;  ///< Its parent is the knee, and that one's the hip.
    float height = 0;
    Vec3 normal{0, 1, 0};
    float ankle_height = 0;  ///< When the foot is flat on level ground.
};

/// Sinks the model until its lowest planted foot reaches the ground, bends the other legs to keep their feet out of
/// it, and tilts the feet to the slope. `matrices` are the pose's in model space, before and after.
void place_feet(const Rig& rig, std::span<const Footing> feet, Pose& pose, std::span<Mat4> matrices);

}  // namespace chamfer::anim
