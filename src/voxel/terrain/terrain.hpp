#pragma once

#include "voxel/generator.hpp"
#include "voxel/terrain/settings.hpp"

namespace chamfer::voxel {

/// The materials that the settings name must be in the table. `description` is what a saved world keeps.
Result<std::shared_ptr<const Generator>> make_terrain(const TerrainSettings& settings, const Materials& materials,
                                                      Value description = {});

}  // namespace chamfer::voxel
