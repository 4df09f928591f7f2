#pragma once

#include "voxel/shape.hpp"
#include "voxel/world.hpp"

// The outside of what a cell holds, for marking it. Points are from the cell's lowest corner.
namespace chamfer::voxel {

/// Of one part: a model's boxes, its shape, or the cube if both parts are of one material. Air has none.
std::vector<Polygon> surface_at(const World& world, const IVec3& position, Half half);

Vec3 normal_of(const Polygon& polygon);

using Segment = std::array<Vec3, 2>;
/// The edges at which a surface bends or ends, in pieces.
std::vector<Segment> edges_of(std::span<const Polygon> surface);

}  // namespace chamfer::voxel
