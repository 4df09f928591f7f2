#pragma once

#include <map>
#include <vector>

#include "physics/facet.hpp"
#include "voxel/cell.hpp"

namespace chamfer::physics {

/// A box as the key of a map.
using BoxKey = std::array<int, 6>;
inline BoxKey key_of(const voxel::CellBox& box) {
    return {box.min.y, box.min.z, box.min.x, box.max.y, box.max.z, box.max.x};
}

/// Jolt counts in floats, which are too coarse far from the origin. So space is cut into tiles, and a body is measured
/// from the middle of one: its home. Bodies meet only those of their own home. A body near a border joins the tiles on
/// both sides into one zone, all of whose bodies share a home.
class Zones {
public:
    static constexpr double tile_m = 1024;

    static Point origin_of(const IVec3& home) { return Point(home) * tile_m; }
    /// The tiles that a body in this box must be able to meet things in.
    static voxel::CellBox tiles_round(const Box& box);

    /// A body has gone from some tiles to others; an empty box is none. Gives a box round the tiles whose homes
    /// may have changed.
    voxel::CellBox move(const voxel::CellBox& from, const voxel::CellBox& to);

    [[nodiscard]] IVec3 home_at(const Point& point) const;
    /// Of all that a box touches on its way, each once.
    [[nodiscard]] std::vector<IVec3> homes_along(const Box& box, const Point& move = {}) const;

private:
    [[nodiscard]] IVec3 home_of(const IVec3& tile) const;
    /// Gives the zone that the tiles end up in.
    voxel::CellBox join(voxel::CellBox tiles);

    struct Bridge {
        voxel::CellBox tiles;
        int bodies = 0;
    };

    std::map<BoxKey, Bridge> bridges_;    ///< The boxes of more than one tile that bodies lie on.
    std::vector<voxel::CellBox> joined_;  ///< The zones of more than one tile. None overlap.
};

}  // namespace chamfer::physics
