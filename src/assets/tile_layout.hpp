#pragma once

#include <array>

#include "assets/tile_grid.hpp"

namespace chamfer {

enum class Orientation { orthogonal, isometric, staggered, hexagonal, oblique };
constexpr auto choices(Orientation) {
    return std::array{"orthogonal", "isometric", "staggered", "hexagonal", "oblique"};
}

/// Where a map's cells lie, in its pixels. The rules are Tiled's.
struct TileLayout {
    Orientation orientation = Orientation::orthogonal;
    IVec2 size{0};
    IVec2 tile_size{1};
    bool stagger_x = false;  ///< Whether columns are shifted instead of rows.
    bool stagger_even = false;
    int hex_side = 0;
    IVec2 skew{0};  ///< On an oblique map, how far each row moves right, and each column down.

    /// The top left of the box round a cell. On an oblique map, that of a tile which stands on its bottom left corner.
    [[nodiscard]] Vec2 corner_of(IVec2 cell) const;
    [[nodiscard]] IVec2 cell_at(Vec2 point) const;
    /// At least the cells whose boxes meet this box.
    [[nodiscard]] CellRange cells_near(Vec2 min, Vec2 max) const;
    /// The top left and the size of the picture of these cells.
    [[nodiscard]] std::pair<Vec2, Vec2> picture_of(const CellRange& cells) const;
    /// An isometric or oblique map stores objects along its own axes; this gives the map pixel.
    [[nodiscard]] Vec2 object_point(Vec2 stored) const;

    [[nodiscard]] bool is_staggered() const {
        return orientation == Orientation::staggered || orientation == Orientation::hexagonal;
    }
    /// Whether this row, or column, is one of the shifted ones.
    [[nodiscard]] bool is_shifted(int index) const { return ((index & 1) != 0) != stagger_even; }
};

}  // namespace chamfer
