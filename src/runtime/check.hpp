#pragma once

#include "sim/simulation.hpp"

namespace chamfer::runtime {

/// Loads a game, runs one update and reads the rest of its files; or reads a single asset. Each fault is logged,
/// and so is each warning. Gives how many there were, without the warnings that a valid file is only approximated.
int check(Jobs& jobs, const Path& path, const sim::Extension& extend);

}  // namespace chamfer::runtime
