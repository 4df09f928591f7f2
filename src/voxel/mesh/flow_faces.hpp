#pragma once

#include "voxel/mesher.hpp"

namespace chamfer::voxel {

/// The mesher takes a liquid that runs for cubes, which hides the right faces of its sources. This replaces the faces
/// of those cubes with the liquid's own surface.
void reshape_flows(ChunkMesh& mesh, const Neighbourhood& around, const Materials& materials,
                   const MeshOptions& options);

}  // namespace chamfer::voxel
