#pragma once

#include "voxel/terrain/settings.hpp"

namespace chamfer::voxel {

/// How far the trunk of `grow_tree` reaches into the ground.
inline constexpr int root_depth = 1;

/// One tree, with its trunk in the middle of the region.
Region grow_tree(Crown crown, int height, MaterialId trunk, MaterialId leaves, std::uint64_t seed);

}  // namespace chamfer::voxel
