#pragma once

#include <vector>

#include "draw/camera.hpp"

namespace chamfer::draw {

/// The sun's cascades: orthographic cameras, each twice or more as wide as the one before.
struct CascadePlan {
    Vec3 to_light{0, 1, 0};
    int count = 1;
    int size = 1024;   ///< Texels a side.
    float near_m = 0;  ///< What matters lies between these distances from the camera.
    float far_m = 100;
};

/// A cascade never changes its width, and moves by whole texels, so shadows do not shimmer. It moves many at a time,
/// so what it has drawn stays valid for a while. The position is kept apart because floats would round it.
struct Cascade {
    glm::dvec3 centre{0};
    Quat rotation{1, 0, 0, 0};
    float radius_m = 1;
    float half_depth_m = 1;

    /// From offsets from the centre.
    [[nodiscard]] Mat4 clip() const;
};
std::vector<Cascade> place_cascades(const Camera& camera, float aspect, const CascadePlan& plan);

}  // namespace chamfer::draw
