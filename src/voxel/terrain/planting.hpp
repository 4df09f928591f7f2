#pragma once

#include "voxel/terrain/land.hpp"

namespace chamfer::voxel {

/// From farther away than this, nothing that stands on the land is drawn.
inline constexpr int stamp_levels = 4;

/// One tree or structure, at each level of detail.
using Stamp = std::array<Region, stamp_levels>;

struct Planting {
    Scatter scatter;
    std::vector<MaterialId> on;
    std::vector<Stamp> stamps;
    int sink = 0;
    int reach = 0;  ///< How far a stamp goes from its middle.
    bool replaces_ground = false;
};

/// A tree or structure that reaches into a column of boxes.
struct Plant {
    const Planting* planting;
    const Region* region;
    IVec3 foot;  ///< In cells.
};

inline float unit_random(std::uint64_t hash) {
    return static_cast<float>(hash >> 40) / (1 << 24);
}

/// Adds those of one kind, the `kind`th in the terrain, in the order in which they are stamped.
void find_plants(const Land& land, const Planting& planting, std::size_t kind, const SampleBox& box,
                 std::vector<Plant>& plants);

}  // namespace chamfer::voxel
