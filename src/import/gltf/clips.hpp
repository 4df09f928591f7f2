#pragma once

#include "import/gltf/accessor.hpp"
#include "import/gltf/nodes.hpp"

namespace chamfer::importer::gltf {

/// The skeleton has its morph weights already.
Result<Clip> read_clip(Document& document, Accessors& accessors, const Nodes& nodes, const Skeleton& skeleton,
                       const Element& animation);

}  // namespace chamfer::importer::gltf
