#pragma once

#include "import/model.hpp"

namespace chamfer::importer {

/// FBX or OBJ, by its extension.
Result<Model> read_with_assimp(const Path& path);

}  // namespace chamfer::importer
