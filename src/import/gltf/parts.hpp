#pragma once

#include "import/gltf/accessor.hpp"
#include "import/gltf/nodes.hpp"

namespace chamfer::importer::gltf {

/// Gives the model what its nodes draw: parts with their surfaces, variants, skins, morph weights and instances.
/// Tells which joints the skins list.
Result<std::set<int>> read_parts(Document& document, Accessors& accessors, const Nodes& nodes, Model& model);

}  // namespace chamfer::importer::gltf
