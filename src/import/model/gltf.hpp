#pragma once

#include <map>

#include "assets/clip.hpp"
#include "core/files.hpp"

namespace chamfer::importer {

/// Assimp ties clips and skins to nodes by name, but glTF's names may repeat or be missing. So it is given a copy of
/// the file in which each node is called by its index.
struct NumberedGltf {
    Bytes bytes;
    std::map<std::string, std::string> names;  ///< What the file calls each node.
    /// By clip and node, the morph weights that are not linear. The copy calls them linear, since Assimp would drop
    /// the tangents: so a cubic key arrives as all its in-tangents, then its values, then its out-tangents.
    std::map<std::pair<std::size_t, std::string>, Interpolation> morph_curves;
    std::string warning;
};

/// From a .gltf or .glb file.
Result<NumberedGltf> number_nodes(std::span<const std::uint8_t> file);

}  // namespace chamfer::importer
