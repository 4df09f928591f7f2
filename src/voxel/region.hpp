#pragma once

#include <vector>

#include "voxel/material.hpp"

namespace chamfer::voxel {

inline constexpr std::int64_t max_region_cells = 1 << 27;

/// A box of cells outside any world: something copied, or a structure.
struct Region {
    Region() = default;
    explicit Region(const IVec3& size) : size(size), cells(box().volume()) {}

    IVec3 size{0};
    std::vector<Cell> cells;  ///< In the order of `CellBox::each`.

    [[nodiscard]] CellBox box() const { return {IVec3(0), size - 1}; }
    Cell& operator[](const IVec3& at) { return cells[(at.y * size.z + at.z) * size.x + at.x]; }
    Cell operator[](const IVec3& at) const { return cells[(at.y * size.z + at.z) * size.x + at.x]; }
};

/// Turned as a whole by one of a cell's 24 rotations.
Region rotated(const Region& region, int rotation);

enum class Smoothing {
    fill,   ///< Puts a prism into each inner edge, so that steps become ramps.
    carve,  ///< Cuts each outer edge away.
};
constexpr auto choices(Smoothing /*which*/) {
    return std::array{"fill", "carve"};
}

/// Turns steps into ramps and corners into cut ones. The outermost cells are only looked at.
Region smoothed(const Region& region, const Materials& materials, Smoothing how);

}  // namespace chamfer::voxel
