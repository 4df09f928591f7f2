#pragma once

#include "voxel/landscape/landscape.hpp"
#include "voxel/world.hpp"

namespace chamfer::voxel {

/// How far from the given column a start is looked for.
inline constexpr int start_reach = 8192;

/// A cell near this column in which someone can stand: on level, dry, low ground under the open sky, with room round
/// it, as the world now is. `biomes` are places in the landscape's list; with none, any will do.
std::optional<IVec3> find_start(const World& world, const Landscape& landscape, const IVec2& near,
                                std::span<const int> biomes = {});

}  // namespace chamfer::voxel
