#pragma once

#include "voxel/path.hpp"

namespace chamfer::voxel {

/// Whether a walker with its feet at a point is standing on the cells, and not in the air over them.
bool is_standing(const World& world, const Point& feet);

/// Whether one gets to a place nearby by walking straight at it, with no jump and no fall beyond it.
bool can_walk_straight(const World& world, const Point& from, const Point& to, const PathOptions& options);

}  // namespace chamfer::voxel
