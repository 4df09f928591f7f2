#pragma once

#include <vector>

#include "voxel/material.hpp"

namespace chamfer::voxel {

inline constexpr std::int64_t max_region_cells = 1 << 27;

/// A box of cells outside any world: something copied, or a structure.
struct Region {
    Region() = default;
    explicit Region(const IVec3& size) : size(size), cells(box().volume()) {}

    /// Refuses a size that is negative or too large.
    static Result<Region> of_size(const glm::dvec3& size);

    IVec3 size{0};
    std::vector<Cell> cells;  ///< In the order of `CellBox::each`.

    [[nodiscard]] CellBox box() const { return {IVec3(0), size - 1}; }
    Cell& operator[](const IVec3& at) { return cells[(at.y * size.z + at.z) * size.x + at.x]; }
    const Cell& operator[](const IVec3& at) const { return cells[(at.y * size.z + at.z) * size.x + at.x]; }
};

struct SharedRegion : Object, Region {
    SharedRegion() = default;
    explicit SharedRegion(Region region) : Region(std::move(region)) {}

    [[nodiscard]] std::size_t memory_bytes() const override { return cells.size() * sizeof(Cell); }

    static constexpr std::string_view type_name = "Region";
    static constexpr std::string_view doc = "A box of cells outside the world.";
    static constexpr auto fields() {
        return std::tuple{Field{"size", &SharedRegion::size, "In cells.", {.read_only = true}}};
    }
};

/// The part of it in a box.
Region cropped(const Region& region, const CellBox& box);

/// All at once, in both parts of each cell, which keeps its shape and states. Gives how many cells changed.
std::int64_t replace_materials(Region& region, const std::map<MaterialId, MaterialId>& becomes);

/// Turned as a whole by one of a cell's 24 rotations.
Region rotated(const Region& region, int rotation);

/// As a mirror across an axis shows it.
Region mirrored(const Region& region, int axis, const Materials& materials);

enum class Smoothing {
    fill,     ///< Puts a prism into each inner edge, so that steps become ramps.
    carve,    ///< Cuts each outer edge away.
    slope,    ///< Covers the steps of the ground with slopes that meet at their corners.
    chamfer,  ///< Cuts each outer edge and corner away, with faces that meet.
};
constexpr auto choices(Smoothing /*which*/) {
    return std::array{"fill", "carve", "slope", "chamfer"};
}

/// Turns steps into ramps and corners into cut ones. The outermost cells are only looked at.
Region smoothed(const Region& region, const Materials& materials, Smoothing how);

}  // namespace chamfer::voxel
