#pragma once

#include "voxel/cell.hpp"

// Ground and crowns are decided at the corners of cells, and a cell is the part that joins its solid corners. What two
// cells show each other then depends only on the four corners that they share, so the surface has no notch. Any plane,
// however it is tilted, gives only sets of corners that some part fits.
namespace chamfer::voxel::land {

/// A bit for each solid corner of a cell, numbered x + 2 y + 4 z.
using Corners = std::uint8_t;
inline constexpr Corners floor_corners = 0x33, all_corners = 0xff;

enum class Turns {
    hull,    ///< Whatever is convex.
    hips,    ///< For a cell with nothing on it: no face is steeper than a ramp.
    facets,  ///< A diagonal line of ground is one flat face.
};

class Facets {
public:
    Facets();

    /// With too few corners to hold anything, it is all `rest`.
    [[nodiscard]] Cell cell(Corners corners, MaterialId material, MaterialId rest = air,
                            Turns turns = Turns::hull) const {
        const Fit& fit = fits_[static_cast<int>(turns)][corners];
        return {fit.a ? material : rest, fit.b ? material : rest, fit.rotation, fit.shape};
    }
    /// The fewest corners to add so that a part fits: none, unless the surface twists sharply within the cell.
    [[nodiscard]] Corners lacking(Corners corners) const { return lacking_[corners]; }

private:
    struct Fit {
        bool a = false, b = false;
        std::uint8_t rotation = 0;
        CellShape shape = CellShape::prism;
    };

    std::array<std::array<Fit, 256>, 3> fits_;
    std::array<Corners, 256> lacking_{};
};
const Facets& facets();

}  // namespace chamfer::voxel::land
