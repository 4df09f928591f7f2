#pragma once

#include "anim/machine.hpp"

namespace chamfer::runtime {

/// A fault for each signal that a machine's file reads and that neither a character nor its game's scripts set.
std::vector<Error> unset_signals(const anim::MachineFile& machine, const Path& file);

}  // namespace chamfer::runtime
