#pragma once

#include "assets/shader.hpp"

namespace chamfer::importer {

/// A game's shader with its uniforms in Vulkan's terms. Every line keeps its number.
struct ShaderSource {
    std::string glsl;
    ShaderCode code;  ///< All but the SPIR-V.
    int number_count = 0;
};

Result<ShaderSource> translate_shader(std::string_view source);

}  // namespace chamfer::importer
