#pragma once

#include "core/files.hpp"

namespace chamfer::importer {

/// Refuses an FBX file that would overflow Assimp's stack or fill the memory. Other damage is left for Assimp to name.
Result<> check_fbx(std::span<const std::uint8_t> file);

}  // namespace chamfer::importer
