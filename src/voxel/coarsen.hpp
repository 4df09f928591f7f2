#pragma once

#include "voxel/chunk.hpp"
#include "voxel/region.hpp"

namespace chamfer::voxel {

/// Eight chunks (x counts fastest, then y) at half the size: each 2 x 2 x 2 cells become the one that is most like
/// them. Where there are only cubes and prisms, so there are from afar.
Chunk coarsen(const std::array<ChunkPtr, 8>& children, const Materials& materials);

Region coarsen(const Region& region, const Materials& materials);

}  // namespace chamfer::voxel
