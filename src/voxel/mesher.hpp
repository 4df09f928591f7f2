#pragma once

#include "voxel/chunk.hpp"
#include "voxel/light.hpp"

namespace chamfer::voxel {

struct MeshOptions {
    bool ambient_occlusion = false;
    /// Asked once at most, and only if there is a face to light. Without it, all is in daylight.
    std::function<const LightVolume&()> light;
    /// Keeps the faces of solid matter on the chunk's border, so that no gap shows beside a finer mesh. Models are
    /// left out.
    bool sealed = false;
    /// Gives a liquid that runs its sloping surface, in `ChunkMesh::flows`. Otherwise it fills its cells.
    bool flows = false;
};

/// Holds the working memory for meshing one chunk at a time.
class Mesher {
public:
    Mesher();
    ~Mesher();

    /// The visible faces of the chunk in the middle.
    ChunkMesh mesh(const Neighbourhood& around, const Materials& materials, const MeshOptions& options = {});

private:
    ChunkMesh mesh_parts(const Neighbourhood& around, const Materials& materials, const MeshOptions& options);

    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace chamfer::voxel
