#pragma once

#include "voxel/landscape/settings.hpp"

namespace chamfer::voxel::land {

/// Cells by their place from the one at the foot, which is the first over the ground. The roots reach below it.
struct TreeCells {
    std::vector<std::pair<IVec3, Cell>> cells;
    CellBox box;
    MaterialId wood = air;
};

struct TreeShape {
    TreeForm form = TreeForm::round;
    int height = 0;
    MaterialId trunk = air, leaves = air;
    std::uint64_t seed = 0;
};

/// The coarsest stride at which single trees are shown.
inline constexpr int tree_levels = 3;

/// At a stride of 2 to the power `level`. It is empty if it is too small to show there, and otherwise stands on its
/// roots.
TreeCells grow(const TreeShape& shape, int level);
/// About how far its crown spreads from the trunk.
float crown_radius(TreeForm form, int height);

}  // namespace chamfer::voxel::land
