#pragma once

#include "assets/mesh.hpp"
#include "import/gltf/accessor.hpp"

namespace chamfer::importer::gltf {

/// Which of a primitive's TEXCOORD_n become a vertex's `uv` and `second_uv`.
using UvSets = std::array<std::size_t, 2>;

/// Null if it has nothing to draw. `joints` is how many its skin has, or 0 for no skin. A vertex that has no weight
/// goes with the joint after the last.
Result<std::shared_ptr<const Mesh>> read_primitive(Document& document, Accessors& accessors, const Element& primitive,
                                                   const UvSets& uv_sets, std::size_t joints);

}  // namespace chamfer::importer::gltf
