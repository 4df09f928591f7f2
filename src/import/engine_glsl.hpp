#pragma once

#include <string>

#include "core/error.hpp"

namespace chamfer::importer {

/// Replaces each `#include` of a stage with the engine's own shader code, in which every global name but Surface gets
/// the prefix chamfer_. A game's code can then use any name, whatever the engine's is changed to.
Result<std::string> with_engine_glsl(std::string_view stage);

}  // namespace chamfer::importer
