#pragma once

#include "import/gltf/nodes.hpp"

namespace chamfer::importer::gltf {

/// Gives the model the lights and cameras at its nodes.
Result<> read_fixtures(const Element& root, const Nodes& nodes, Model& model);

}  // namespace chamfer::importer::gltf
