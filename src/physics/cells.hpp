#pragma once

#include <vector>

#include "physics/facet.hpp"
#include "voxel/world.hpp"

// What the block world is to physics. These wait for the chunks that they read.
namespace chamfer::physics {

IVec3 cell_at(const Point& point);
voxel::CellBox cells_in(const Box& box);

/// Adds the faces of these cells that part what collides from what does not.
void add_cell_facets(const voxel::World& world, const voxel::CellBox& cells, std::vector<Facet>& facets);
bool in_solid_cell(const voxel::World& world, const Point& point);
/// That of the quickest thing to climb that a box touches, or 0.
float climb_speed(const voxel::World& world, const Box& box);

/// Whether the cells are in memory. Those that are not start to load.
bool cells_ready(const voxel::World& world, const voxel::CellBox& cells);

}  // namespace chamfer::physics
