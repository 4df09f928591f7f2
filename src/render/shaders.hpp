#pragma once

#include <string_view>

#include "gpu/pipeline.hpp"

namespace chamfer::render {

/// A stage that was compiled with the engine, by its path under shaders/: "fullscreen.vert".
const gpu::Code& built_in(std::string_view name);

}  // namespace chamfer::render
