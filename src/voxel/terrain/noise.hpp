#pragma once

#include <span>
#include <vector>

#include "core/math.hpp"

// Gradient noise from -1 to 1, mostly within half of that. Saved worlds depend on its exact results.
namespace chamfer::voxel {

/// Each of these x with each of these z. Values over it are listed with x running fastest.
struct Grid {
    std::vector<int> x, z;

    [[nodiscard]] std::size_t size() const { return x.size() * z.size(); }
};

struct Noise {
    std::uint64_t seed = 0;
    float size = 1;  ///< Of its features, in cells. It is nudged to fit a period.
    int octaves = 1;
    IVec3 period{0};

    [[nodiscard]] float at(double x, double z) const;
    [[nodiscard]] float at(double x, double y, double z) const;
    // The same values, many times sooner.
    [[nodiscard]] std::vector<float> over(const Grid& grid) const;
    /// The whole grid at each height in turn.
    [[nodiscard]] std::vector<float> over(const Grid& grid, std::span<const int> heights) const;
    [[nodiscard]] std::vector<float> over(std::span<const IVec2> places) const;
};

}  // namespace chamfer::voxel
