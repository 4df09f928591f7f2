#pragma once

#include "voxel/mesh/kernels.hpp"

namespace chamfer::voxel {

inline IVec3 cell_of_index(int index) {
    return {index & 31, index >> 10, index >> 5 & 31};
}
inline bool has_bit(const BitPlane& plane, int index) {
    return plane[index >> 5] >> (index & 31) & 1;
}

/// The part of the chunk at `offset` that is within some cells of the one in the middle, in its own cells.
inline CellBox part_within(int cells, const IVec3& offset) {
    return cells_of(IVec3(0)).grown(cells).moved(-offset * chunk_size).intersection(cells_of(IVec3(0)));
}

inline constexpr IVec2 all_layers{0, chunk_size - 1};

/// The layers of the chunk on one side that can touch the one in the middle.
inline IVec2 layers_touching(int side) {
    return side / 2 != 1 ? all_layers : IVec2(side == 2 ? 0 : chunk_size - 1);
}

/// The cells of a chunk that are not air and that `wanted(cell)` accepts; only `layers` need be right. They are put in
/// `scratch`, unless they are just the chunk's cubes, as the opaque cubes of most chunks are.
template <class Wanted>
const BitPlane& select_cells(const Chunk& chunk, BitPlane& scratch, const Wanted& wanted,
                             const IVec2& layers = all_layers) {
    const std::span<const Cell> palette = chunk.palette();
    int for_cubes = 0, for_splits = 0;
    for (const Cell cell : palette)
        if (!cell.empty()) (cell.split() ? for_splits : for_cubes) += wanted(cell) ? 1 : -1;
    CellChoice choice{.cubes = for_cubes >= 0, .splits = for_splits > 0};
    std::vector<std::uint16_t> exceptions;
    for (std::size_t entry = 0; entry < palette.size(); ++entry)
        if (const Cell cell = palette[entry];
            !cell.empty() && wanted(cell) != (cell.split() ? choice.splits : choice.cubes))
            exceptions.push_back(entry);
    if (exceptions.empty() && !choice.splits) return choice.cubes ? chunk.cubes() : no_cells;
    choice.exceptions = exceptions;
    find_cells(chunk, choice, layers, scratch);
    return scratch;
}

}  // namespace chamfer::voxel
