#pragma once

#include "import/gltf/container.hpp"
#include "import/gltf/limits.hpp"

namespace chamfer::importer::gltf {

/// A buffer view's bytes, given its table of EXT_meshopt_compression or KHR_meshopt_compression.
Result<Bytes> unpack_meshopt(const Element& packing, ByteSpan packed, Allowance& bytes);

}  // namespace chamfer::importer::gltf
