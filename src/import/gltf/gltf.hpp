#pragma once

#include "assets/model.hpp"
#include "core/files.hpp"

namespace chamfer::importer::gltf {

/// A .gltf or .glb file of glTF 2.0.
Result<Model> read(const Path& path);

}  // namespace chamfer::importer::gltf
