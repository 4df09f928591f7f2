#pragma once

#include "voxel/mesh_streamer.hpp"

namespace chamfer::voxel {

/// The cells that a mesh stands for.
CellBox cells_of(const MeshKey& key);
float distance_to(const MeshKey& key, const Point& eye);

/// The meshes that cover what can be seen from an eye, none overlapping. Each level fills a box round the eye, so a
/// ray from there only ever passes from finer meshes into coarser ones.
std::vector<MeshKey> plan_view(const World& world, const Point& eye, const StreamSettings& settings);

}  // namespace chamfer::voxel
