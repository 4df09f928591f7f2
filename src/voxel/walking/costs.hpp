#pragma once

namespace chamfer::voxel::walking {

inline constexpr int straight_cost = 100, diagonal_cost = 141, jump_cost = 150, cost_per_half_cell = 20;
inline constexpr int liquid_cost = 200, ladder_cost = 150, door_cost = 150;

}  // namespace chamfer::voxel::walking
