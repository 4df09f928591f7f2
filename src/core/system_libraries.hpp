#pragma once

#include <vector>

#include "core/files.hpp"

// A process has one library of each name. We bring our own libstdc++, xcb and the like, and so the system's graphics
// driver gets ours too, and does not load if it was built for newer ones.
namespace chamfer {

/// Whether a shared library has all that another has, and more. False if either is no x86-64 library.
bool is_newer_library(const Path& library, const Path& than);

/// If the system has newer copies of libraries that we share with graphics drivers, starts the program again with
/// those, and does not return. Call it first thing in `main`.
void restart_with_newer_system_libraries(char** arguments);

}  // namespace chamfer
