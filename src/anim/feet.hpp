#pragma once

#include "anim/rig.hpp"

namespace chamfer::anim {

/// The ground under a foot, in model space, where the clips were made for ground at height 0.
struct Footing {
    int ankle = 0;  ///< Its parent is the knee, and that one's the hip.
    float height = 0;
    Vec3 normal{0, 1, 0};
};

/// Sinks the model until its lowest foot reaches the ground, bends each leg to put its foot there, and tilts the
/// feet to the slope. A foot that the clip has lifted stays as far above its own ground. `matrices` are the
/// pose's in model space, before and after.
void place_feet(const Rig& rig, std::span<const Footing> feet, Pose& pose, std::span<Mat4> matrices);

}  // namespace chamfer::anim
