#pragma once

#include "core/error.hpp"
#include "core/files.hpp"

namespace chamfer::importer {

inline constexpr const char* assimp_library_name = "libassimp.so.6";

bool needs_assimp(const Path& file);

/// Assimp is large, so it is not linked, and a pack has it only if the game needs it. After this, its C functions can
/// be called.
Result<> load_assimp();

}  // namespace chamfer::importer
