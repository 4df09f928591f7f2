#pragma once

#include "runtime/game.hpp"

namespace chamfer::runtime {

/// Reads every file of a game, or a single asset, then loads the game and runs one update. Each fault is logged as
/// it is found, and so is each warning. Gives how many there were.
int check(Jobs& jobs, const Path& path, const Extension& extend);

}  // namespace chamfer::runtime
