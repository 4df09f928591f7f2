#pragma once

#include "core/files.hpp"
#include "reflect/value.hpp"

namespace chamfer::importer::gltf {

using ByteSpan = std::span<const std::uint8_t>;

/// What a .gltf or .glb file holds itself.
struct Container {
    Value json;
    std::optional<ByteSpan> binary;  ///< A GLB's chunk of data, inside the file's bytes.
};

/// The two kinds are told apart by content.
Result<Container> open_container(ByteSpan file);

}  // namespace chamfer::importer::gltf
