#pragma once

#include <array>
#include <cstdint>

// The ways to cut a cell. All that is known of a shape is worked out from its row, in voxel/shape.cpp.
namespace chamfer::voxel {

/// Where x * px + y * py + z * pz >= least, for a point p of the unrotated cell, measured from its centre.
struct HalfSpace {
    int x = 0, y = 0, z = 0;
    float least = 0;
};

struct ShapeRow {
    const char* name;
    /// Part A is where both of the first pair hold, or both of the second. B is the rest.
    std::array<HalfSpace, 2> first, second{{{0, 0, 0, 1}}};
};

/// A shape's number is saved, so rows are only ever added at the end. Cuts must lie in planes of `face_frame`.
inline constexpr std::array shape_rows{
    ShapeRow{"prism", {{{1, 0, 1}}}},
    ShapeRow{"hip", {{{1, -1, 0}, {0, -1, 1}}}},
    ShapeRow{"saddle", {{{1, -1, 0}, {0, -1, 1}}}, {{{-1, -1, 0}, {0, -1, -1}}}},
    ShapeRow{"corner", {{{1, 1, 1, 0.5f}}}},
    ShapeRow{"slab", {{{0, -1, 0}}}},
    ShapeRow{"stair", {{{0, -1, 0}}}, {{{1, 0, 0}}}},
};
inline constexpr int shape_count = shape_rows.size();
static_assert(shape_count <= 8, "a cell has three bits for it");

/// A row's number. Only those that code asks for need a name here.
enum class CellShape : std::uint8_t { prism, hip, saddle, corner, slab, stair };
constexpr auto choices(CellShape /*which*/) {
    std::array<const char*, shape_count> names{};
    for (int i = 0; i < shape_count; ++i) names[i] = shape_rows[i].name;
    return names;
}

}  // namespace chamfer::voxel
