#pragma once

#include "import/gltf/accessor.hpp"

namespace chamfer::importer::gltf {

/// What KHR_draco_mesh_compression holds in place of a primitive's accessors.
struct DracoMesh {
    Accessor indices;  ///< Three for each triangle.
    std::map<std::string, Accessor, std::less<>> attributes;
};

Result<DracoMesh> unpack_draco(Document& document, const Element& primitive, const Element& packing);

}  // namespace chamfer::importer::gltf
