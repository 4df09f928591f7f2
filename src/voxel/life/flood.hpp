#pragma once

#include "voxel/life/agendas.hpp"

// How liquids flow. A liquid takes a turn every `delay` seconds of the world's time, in which all of its cells that
// have been stirred change at once, each by what lay round it before. So the order of cells makes no difference.
namespace chamfer::voxel {

/// Notes the cells that these changes may make a liquid enter, leave or change in.
void stir_liquids(const World& world, std::span<const CellBox> changed, Agendas& agendas);
/// The turn of each liquid whose turn it is, in the living chunks.
Result<> flow_liquids(World& world, WorldStep now, Agendas& agendas);
/// Forgets the stirred cells that would not change.
void settle_liquids(const World& world, const IVec3& chunk, Agenda& agenda);

}  // namespace chamfer::voxel
