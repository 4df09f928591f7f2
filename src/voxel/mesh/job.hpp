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
    [[nodiscard]] static bool shown(MaterialId id) { return id != air; }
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
    [[nodiscard]] Face face(int direction, Quarters quarters, MaterialId id, int rotation) const {
        return make_face(direction, quarters, id, rotation, materials.traits(id).upright);
    }
};

/// Finds the faces that prisms have a part in: their cuts, their sides, and the sides of cubes that touch them.
class PrismFaces {
public:
    void find(const MeshJob& job);
    [[nodiscard]] std::span<const Face> of(int pass, int direction) const { return faces_[pass][direction]; }

private:
    /// What shows of a cell's side beside another cell: at most one face for each half.
    struct Shown {
        int count;
        std::array<Face, 2> faces;
        std::array<std::uint8_t, 2> passes;
        /// For cuts: whether the cell is one opaque prism and nothing else, and the two sides that this covers.
        bool lone;
        std::array<std::uint8_t, 2> squares;

        [[nodiscard]] int cut_axis() const { return (faces[0].direction() - side_count) / 4; }
    };
    /// What shows between a pair of cells, on the side that was being done at that stamp.
    struct Remembered {
        std::uint64_t pair, stamp;
        Shown shown;
    };

    static Shown between(const MeshJob& job, int side, Cell own, Cell next, bool on_border);
    Slabs find_candidates(const MeshJob& job, int side, const BitPlane& opaque);
    void find_sides(const MeshJob& job, int side, Slabs slabs);
    void find_cuts(const MeshJob& job);
    void add_cut_run(const MeshJob& job, int first, int axis, const Shown& cuts);

    std::array<std::array<std::vector<Face>, direction_count>, 3> faces_;
    std::vector<Shown> known_;  ///< The cuts of each palette entry.
    std::array<Remembered, 256> remembered_{};
    std::uint64_t stamp_ = 0;
    BitPlane candidates_, ahead_, scratch_, opaque_scratch_;
    BitPlane lone_{};
    std::array<BitPlane, side_count> squares_{};  ///< The lone prisms that cover each side.
    Slabs slabs_ = 0;                             ///< Those with prisms.
    std::array<std::uint16_t, chunk_cells + 8> indices_, entries_, beside_, entries_beside_;
};

}  // namespace chamfer::voxel
