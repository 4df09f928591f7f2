#pragma once

#include "voxel/world.hpp"

namespace chamfer::voxel {

/// Writes visible faces as triangles in world coordinates, anticlockwise from outside, and a .mtl file beside them.
/// With a box, those of its cells as if nothing were round it; without, those of every edited chunk.
/// Materials' images are found from `image_folder`.
Result<> export_obj(const World& world, const std::optional<CellBox>& box, const Path& file,
                    const Path& image_folder = {});

}  // namespace chamfer::voxel
