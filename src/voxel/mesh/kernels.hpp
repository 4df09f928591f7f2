#pragma once

#include "voxel/chunk.hpp"
#include "voxel/face.hpp"

// The mesher's inner loops over planes of bits, at the widest vectors that the processor has.
namespace chamfer::voxel {

/// A bit for each slab of four layers. The surface of the land passes through few of a chunk's, and the rest are
/// skipped.
using Slabs = unsigned;
inline constexpr int slab_count = 8, slab_rows = chunk_rows / slab_count;
inline constexpr Slabs all_slabs = 255;

Slabs slabs_with(const BitPlane& cells);

/// For each axis, the cells that equal the one before them in the same chunk.
void find_alike(const Chunk& chunk, std::array<BitPlane, 3>& alike);

/// All or none of a chunk's cubes, and all or none of its split cells, but the reverse for some palette entries.
struct CellChoice {
    bool cubes, splits;
    std::span<const std::uint16_t> exceptions;
};
/// Writes only the layers from `layers.x` to `layers.y`.
void find_cells(const Chunk& chunk, const CellChoice& choice, const IVec2& layers, BitPlane& cells);

/// For each cell, the bit of its neighbour on one side; `next` is the chunk on that side.
void look_toward(int side, Slabs slabs, const BitPlane& own, const BitPlane& next, BitPlane& ahead);

/// The `cells` whose neighbour on one side is not among the `blockers`. Gives the slabs that have any.
Slabs cull(int side, Slabs slabs, const BitPlane& cells, const BitPlane& blockers, const BitPlane& next_blockers,
           BitPlane& faces);

/// Swaps x and y, so that a row of bits runs along y.
void transpose(const BitPlane& from, BitPlane& to);

/// Lists the set bits as row * 32 + bit. `indices` needs room for 8 more than there are.
std::size_t list_cells(const BitPlane& cells, Slabs slabs, std::uint16_t* indices);
/// Those in a part of the chunk, which along z is one row or whole pairs of rows.
std::size_t list_cells_in(const BitPlane& cells, const CellBox& part, std::uint16_t* indices);

/// The palette entries of listed cells. Both lists need room for 8 more, which are overwritten.
void read_entries(const Chunk& chunk, std::uint16_t* indices, std::size_t count, std::uint16_t* entries);

/// One side's faces. For the X sides, all three planes are transposed.
struct MergeInput {
    int side;
    Slabs slabs;  ///< `faces` is empty in the others.
    const BitPlane& faces;
    const BitPlane& joins_bit;  ///< Where a face may join the one a bit lower.
    const BitPlane& joins_row;  ///< Where it may join the one a row before: along y for the Z sides, else along z.
    const Chunk& chunk;
    const Face* looks;  ///< For each palette entry.
};

/// Merges faces into rectangles, first along rows and then across them. Writes at most `chunk_cells`.
std::size_t merge_faces(const MergeInput& input, Face* out);

}  // namespace chamfer::voxel
