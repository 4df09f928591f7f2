#pragma once

#include "assets/model.hpp"
#include "core/files.hpp"

namespace chamfer::importer {

inline constexpr std::size_t max_model_joints = 65535;
inline constexpr int max_model_depth = 512;
inline constexpr std::size_t max_model_vertices = 1UZ << 25;
inline constexpr float max_clip_seconds = 3600;

/// glTF, GLB, FBX or OBJ. A texture that cannot be read becomes a placeholder, with a warning.
Result<Model> read_model(const Path& path);

}  // namespace chamfer::importer
