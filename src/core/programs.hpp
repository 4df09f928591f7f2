#pragma once

#include "core/files.hpp"

// Other programs of this user's. These are system calls, so their bodies are in system.cpp.
namespace chamfer {

/// Whether a program of this name is on the search path.
bool has_program(const std::string& name);
/// Starts the program that the first word names, with the others as its arguments, and does not wait for it. No shell
/// sees them.
Result<> start_program(std::vector<std::string> words);

}  // namespace chamfer
