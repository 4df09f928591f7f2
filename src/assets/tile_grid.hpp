#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>

#include "core/math.hpp"

namespace chamfer {

/// A tile's id and how it is turned, in Tiled's bits. Zero is empty.
struct TileCell {
    static constexpr std::uint32_t flip_x = 1U << 31;
    static constexpr std::uint32_t flip_y = 1U << 30;
    static constexpr std::uint32_t flip_diagonal = 1U << 29;  ///< On a hexagonal map, a turn of 60 degrees.
    static constexpr std::uint32_t turn_120 = 1U << 28;

    std::uint32_t bits = 0;

    [[nodiscard]] int id() const { return static_cast<int>(bits & (turn_120 - 1)); }
    [[nodiscard]] bool has(std::uint32_t flag) const { return (bits & flag) != 0; }
};

/// Columns and rows from `min` up to but not including `max`.
struct CellRange {
    IVec2 min{0};
    IVec2 max{0};

    [[nodiscard]] IVec2 size() const { return glm::max(max - min, 0); }
    [[nodiscard]] bool empty() const { return min.x >= max.x || min.y >= max.y; }
    [[nodiscard]] CellRange joined(const CellRange& other) const;
    [[nodiscard]] CellRange within(const CellRange& other) const;
};

/// The cells of one layer. Only blocks that have held a tile take memory.
class TileGrid {
public:
    static constexpr int block_side = 16;
    static constexpr int max_coordinate = 1 << 20;

    [[nodiscard]] TileCell get(IVec2 cell) const;
    void set(IVec2 cell, TileCell value);
    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] std::size_t memory_bytes() const { return blocks_.size() * sizeof(*blocks_.begin()); }
    /// The blocks that hold every tile.
    [[nodiscard]] const CellRange& extent() const { return extent_; }

private:
    std::unordered_map<std::uint64_t, std::array<TileCell, block_side * block_side>> blocks_;
    std::size_t count_ = 0;
    CellRange extent_;
};

}  // namespace chamfer
