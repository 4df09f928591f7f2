#pragma once

#include <memory>
#include <span>
#include <vector>

#include "voxel/cell.hpp"

namespace chamfer::voxel {

inline constexpr int chunk_size = 32;
inline constexpr int chunk_rows = chunk_size * chunk_size;
inline constexpr int chunk_cells = chunk_rows * chunk_size;

inline IVec3 chunk_of(const IVec3& cell) {
    return cell >> 5;
}
inline IVec3 within_chunk(const IVec3& cell) {
    return cell & 31;
}
inline CellBox cells_of(const IVec3& chunk) {
    return {chunk * chunk_size, chunk * chunk_size + (chunk_size - 1)};
}
inline CellBox chunks_of(const CellBox& cells) {
    return {chunk_of(cells.min), chunk_of(cells.max)};
}
inline int row_of(const IVec3& local) {
    return local.y * chunk_size + local.z;
}
inline int index_of(const IVec3& local) {
    return row_of(local) * chunk_size + local.x;
}

/// One bit for each cell of a chunk: bit x of the word `row_of`.
struct alignas(64) BitPlane : std::array<std::uint32_t, chunk_rows> {};

inline constexpr BitPlane no_cells{};
inline constexpr BitPlane all_cells = [] {
    BitPlane plane{};
    plane.fill(~0U);
    return plane;
}();

/// 32 x 32 x 32 cells: a palette, and each cell's place in it as planes of bits, so that a row of cells is compared
/// or culled in a few instructions. A chunk of one kind of cell has no planes.
class Chunk {
public:
    explicit Chunk(Cell everywhere = {});
    /// From cells in the order of `index_of`.
    explicit Chunk(std::span<const Cell> cells);
    /// From `palette()` and `planes()`. Null if they do not fit together.
    static std::shared_ptr<Chunk> from_planes(std::vector<Cell> palette, std::vector<BitPlane> planes);

    [[nodiscard]] Cell at(const IVec3& local) const { return palette_[entry_at(row_of(local), local.x)]; }
    [[nodiscard]] int entry_at(int row, int x) const {
        int entry = 0;
        // Planes lie far apart, and a vector loop over them is slower.
#pragma clang loop vectorize(disable) unroll(disable)
        for (std::size_t bit = 0; bit < planes_.size(); ++bit)
            entry |= static_cast<int>(planes_[bit][row] >> x & 1) << bit;
        return entry;
    }
    /// Writes all cells in the order of `index_of`.
    void unpack(std::span<Cell> cells) const;
    void set(const IVec3& local, Cell cell);
    void fill(const CellBox& local, Cell cell);

    [[nodiscard]] bool uniform() const { return planes_.empty(); }
    [[nodiscard]] bool empty() const { return uniform() && palette_[0].empty(); }
    /// Every kind of cell in it, and perhaps some that have been overwritten.
    [[nodiscard]] std::span<const Cell> palette() const { return palette_; }
    [[nodiscard]] std::span<const BitPlane> planes() const { return planes_; }
    /// The cells whose parts are of one material, and those whose parts differ.
    [[nodiscard]] const BitPlane& cubes() const;
    [[nodiscard]] const BitPlane& splits() const;
    /// The cells of a row that hold a palette entry.
    [[nodiscard]] std::uint32_t matches(int row, int entry) const {
        std::uint32_t differing = 0;
        for (std::size_t bit = 0; bit < planes_.size(); ++bit) differing |= planes_[bit][row] ^ -(entry >> bit & 1U);
        return ~differing;
    }

    /// Differs between any two states of the chunk at one position of one world. It is for caches, and may differ
    /// from run to run.
    std::uint64_t revision = 0;

    [[nodiscard]] std::size_t bytes() const;

private:
    int entry_for(Cell cell);
    void write(int row, std::uint32_t cells, int entry);
    void find_kinds();

    std::vector<Cell> palette_;
    std::vector<BitPlane> planes_;
    std::vector<BitPlane> kinds_;  ///< Cubes, then splits if the palette has any.
};

/// A snapshot: the world copies a chunk before changing it while anyone holds one. Safe on any thread.
using ChunkPtr = std::shared_ptr<const Chunk>;

/// A chunk and the 26 round it.
struct Neighbourhood {
    std::array<ChunkPtr, 27> chunks;

    static int slot(const IVec3& offset) { return (offset.y + 1) * 9 + (offset.z + 1) * 3 + offset.x + 1; }
    [[nodiscard]] const Chunk& chunk(const IVec3& offset) const { return *chunks[slot(offset)]; }
    [[nodiscard]] const Chunk& centre() const { return *chunks[13]; }
    /// From -32 to 63 on each axis.
    [[nodiscard]] Cell at(const IVec3& local) const { return chunk(chunk_of(local)).at(within_chunk(local)); }
};

}  // namespace chamfer::voxel
