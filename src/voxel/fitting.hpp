#pragma once

#include "voxel/shape.hpp"

// Chooses a shape and a rotation from what is meant.
namespace chamfer::voxel {

enum class Piece : std::uint8_t {
    ramp,
    outer_corner,
    inner_corner,
    saddle,
    corner,
    cut_corner,
    slab,
    stair,
    beam,
    panel,
    post,
    wall_corner
};
constexpr auto choices(Piece /*which*/) {
    return std::array{"ramp", "outer_corner", "inner_corner", "saddle", "corner", "cut_corner",
                      "slab", "stair",        "beam",         "panel",  "post",   "wall_corner"};
}

/// The piece that is highest, or stands, most nearly toward the level part of `facing`.
const Part& piece_toward(Piece piece, const Vec3& facing, bool upside_down = false);

/// Ground that is a cell high at some of the four upright edges (bits x + 2 z) and at none at the rest: nothing, an
/// outer corner, a ramp, a saddle, an inner corner or a cube. Cells that agree on an edge meet with no notch.
Cell slope_cell(unsigned raised, MaterialId ground, MaterialId rest = air);

/// The largest part that has just these corners of the cell, and no others of its own. Null if there is none.
const Part* part_between(unsigned corners);

}  // namespace chamfer::voxel
