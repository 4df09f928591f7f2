#pragma once

#include "voxel/mesh/kernels.hpp"

namespace chamfer::voxel {

inline IVec3 cell_of_index(int index) {
    return {index & 31, index >> 10, index >> 5 & 31};
}
inline bool has_bit(const BitPlane& plane, int index) {
    return plane[index >> 5] >> (index & 31) & 1;
}

/// The cells of a chunk that are not air and that `wanted(cell)` accepts. They are put in `scratch`, unless they are
/// just the chunk's cubes, as the opaque cubes of most chunks are.
template <class Wanted>
const BitPlane& select_cells(const Chunk& chunk, BitPlane& scratch, const Wanted& wanted) {
    const std::span<const Cell> palette = chunk.palette();
    if (std::ranges::all_of(palette, [&](Cell cell) { return cell.empty() || wanted(cell) != cell.split(); }))
        return chunk.cubes();

    std::vector<int> accepted, refused;
    for (int entry = 0; entry < std::ssize(palette); ++entry)
        if (!palette[entry].empty()) (wanted(palette[entry]) ? accepted : refused).push_back(entry);
    const bool invert = refused.size() < accepted.size();
    find_entries(chunk, invert ? refused : accepted, scratch);
    if (invert) {
        const BitPlane &cubes = chunk.cubes(), &splits = chunk.splits();
        for (int row = 0; row < chunk_rows; ++row) scratch[row] = (cubes[row] | splits[row]) & ~scratch[row];
    }
    return scratch;
}

}  // namespace chamfer::voxel
