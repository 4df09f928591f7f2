#pragma once

#include <map>
#include <set>

#include "core/files.hpp"

namespace chamfer::importer {

/// Assimp ties clips and skins to nodes by name, but glTF's names may repeat or be missing. So it is given a copy of
/// the file in which each node is called by its index.
struct NumberedGltf {
    Bytes bytes;
    std::map<std::string, std::string> names;  ///< What the file calls each node.
    /// The clips (by index) and nodes whose morph weights change in steps, which Assimp does not say.
    std::set<std::pair<std::size_t, std::string>> stepped_morphs;
};

/// From a .gltf or .glb file.
Result<NumberedGltf> number_nodes(std::span<const std::uint8_t> file);

}  // namespace chamfer::importer
