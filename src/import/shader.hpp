#pragma once

#include "assets/shader.hpp"
#include "core/files.hpp"

namespace chamfer::importer {

/// Compiles a game's GLSL in place of `#pragma game_code` in data/shaders/KIND.glsl. Its numbers are an array of
/// vec4 at `shader_numbers_binding`, and its textures follow from `first_shader_texture_binding`.
Result<Shader> read_shader(const Path& path);
/// The same from text. An error has the line in `source`, but no file.
Result<ShaderCode> compile_shader(std::string_view source);

}  // namespace chamfer::importer
