#pragma once

#include "voxel/chunk.hpp"
#include "voxel/face.hpp"

// The mesher's inner loops over planes of bits, at the widest vectors that the processor has.
namespace chamfer::voxel {

/// For each axis, the cells that equal the one before them in the same chunk.
void find_alike(const Chunk& chunk, std::array<BitPlane, 3>& alike);

/// The cells that hold any of these palette entries.
void find_entries(const Chunk& chunk, std::span<const int> entries, BitPlane& cells);

/// For each cell, the bit of its neighbour on one side; `next` is the chunk on that side.
void look_toward(int side, const BitPlane& own, const BitPlane& next, BitPlane& ahead);

/// The `cells` whose neighbour on one side is not among the `blockers`. False if there are none.
bool cull(int side, const BitPlane& cells, const BitPlane& blockers, const BitPlane& next_blockers, BitPlane& faces);

/// Swaps x and y, so that a row of bits runs along y.
void transpose(const BitPlane& from, BitPlane& to);

/// Lists the set bits as row * 32 + bit. `indices` needs room for 8 more than there are.
std::size_t list_cells(const BitPlane& cells, std::uint16_t* indices);

/// One side's faces. For the X sides, all three planes are transposed.
struct MergeInput {
    int side;
    const BitPlane& faces;
    const BitPlane& joins_bit;  ///< Where a face may join the one a bit lower.
    const BitPlane& joins_row;  ///< Where it may join the one a row before: along y for the Z sides, else along z.
    const Chunk& chunk;
    const Face* looks;  ///< For each palette entry.
};

/// Merges faces into rectangles, first along rows and then across them. Writes at most `chunk_cells`.
std::size_t merge_faces(const MergeInput& input, Face* out);

}  // namespace chamfer::voxel
