#pragma once

#include "assets/mesh.hpp"

namespace chamfer {

/// Coarser sets of triangles over a mesh's own vertices, so that its skin and morph targets serve them all.
struct MeshLevels {
    struct Level {
        std::uint32_t first = 0, count = 0;  ///< In `indices`.
        float error = 0;                     ///< About how far it strays from the mesh, in the mesh's units.
    };
    std::vector<std::uint32_t> indices;
    std::vector<Level> levels;  ///< Each has fewer triangles and no less error than the one before.

    bool solid = false;  ///< Each piece is closed and faces outward, so no ray from outside meets a back face first.

    /// The coarsest that strays no further than this, or null.
    [[nodiscard]] const Level* within(float error) const;
};

enum class Keep {
    looks,    ///< Colours, shading and the seams of textures too.
    outline,  ///< Only what a shadow shows.
};

/// It takes some milliseconds for each thousand triangles. All indices have to be valid.
MeshLevels simplify(const Mesh& mesh, Keep keep);

}  // namespace chamfer
