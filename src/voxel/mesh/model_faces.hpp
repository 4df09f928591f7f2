#pragma once

#include "voxel/mesher.hpp"

// What is done before and after meshing parts, in a world that has models or connected images.
namespace chamfer::voxel {

/// The chunk in the middle and the six beside it, as `Materials::without_models` has their cells.
Neighbourhood without_models(Neighbourhood around, const Materials& materials);

/// Adds the faces of the middle chunk's models, and parts those with connected images into cells that know their
/// neighbours.
void add_models_and_seams(ChunkMesh& mesh, const Neighbourhood& around, const Materials& materials,
                          const MeshOptions& options);

}  // namespace chamfer::voxel
