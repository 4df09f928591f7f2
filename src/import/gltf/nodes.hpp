#pragma once

#include "assets/model.hpp"
#include "import/gltf/document.hpp"

namespace chamfer::importer::gltf {

/// The nodes of the scene that is shown, as joints.
struct Nodes {
    std::vector<Element> tables;  ///< By joint. That of a root which the file does not have is absent.
    std::vector<Element> meshes;  ///< Likewise; absent where there is none.
    std::vector<int> joints;      ///< By the file's index; -1 for a node of another scene.
};

/// Gives the model its skeleton and hidden joints.
Result<Nodes> read_nodes(const Document& document, Model& model);

}  // namespace chamfer::importer::gltf
