#pragma once

#include "voxel/mesh/select.hpp"
#include "voxel/mesher.hpp"

namespace chamfer::voxel {

/// The chunk being meshed, as the mesher's parts share it.
struct MeshJob {
    const Neighbourhood& around;
    const Chunk& chunk;
    std::array<const Chunk*, side_count> next;
    const Materials& materials;
    const MeshOptions& options;
    const std::array<BitPlane, 3>& alike;

    [[nodiscard]] bool shaded() const { return options.ambient_occlusion || options.light; }
    [[nodiscard]] bool opaque(MaterialId id) const { return materials.traits(id).opaque; }
    [[nodiscard]] int pass(MaterialId id) const { return static_cast<int>(materials.traits(id).pass); }
    [[nodiscard]] bool sealed(MaterialId id) const {
        return options.sealed && materials.traits(id).pass != Transparency::blend;
    }
    /// Blended faces are drawn far to near, which needs small ones, unless they are all the surface of a liquid.
    [[nodiscard]] bool keeps_apart(int in_pass) const {
        const auto is_glass = [&](MaterialId id) { return pass(id) == in_pass && !materials.traits(id).liquid; };
        return in_pass == static_cast<int>(Transparency::blend) && std::ranges::any_of(chunk.palette(), [&](Cell cell) {
                   return is_glass(cell.a()) || is_glass(cell.b());
               });
    }
    /// What a patch of a cell's part looks like, at the chunk's lowest corner.
    [[nodiscard]] Face face(const Patch& patch, Cell cell, Half half) const {
        const MaterialId id = cell.material(half);
        return make_face(patch, materials.look_of(id, cell.state_of(half)), cell.rotation(),
                         materials.traits(id).upright);
    }
};

}  // namespace chamfer::voxel
