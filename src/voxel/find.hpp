#pragma once

#include "voxel/world.hpp"

namespace chamfer::voxel {

inline constexpr std::int64_t max_searched_chunks = 1 << 17;
inline constexpr std::size_t max_found_cells = 1 << 22;

/// The cells of a box that have a part of one of these materials, in `PositionOrder`. A chunk that has none of them
/// costs a look at its palette.
Result<std::vector<IVec3>> find_materials(const World& world, const CellBox& box, std::span<const MaterialId> wanted);

}  // namespace chamfer::voxel
