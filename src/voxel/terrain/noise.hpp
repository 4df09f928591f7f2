#pragma once

#include "core/math.hpp"

// Gradient noise from -1 to 1, mostly within half of that. Saved worlds depend on its exact results.
namespace chamfer::voxel {

struct Noise {
    std::uint64_t seed = 0;
    float size = 1;  ///< Of its features, in cells. It is nudged to fit a period.
    int octaves = 1;
    IVec3 period{0};

    [[nodiscard]] float at(double x, double z) const;
    [[nodiscard]] float at(double x, double y, double z) const;
};

}  // namespace chamfer::voxel
