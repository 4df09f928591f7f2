#include "assets/tile_layout.hpp"

namespace chamfer {
namespace {

/// A staggered or hexagonal grid, along and across its shifted lines.
struct Stagger {
    int along = 0;  ///< The axis on which lines are shifted.
    int across = 0;
    Vec2 box{0};
    Vec2 step{0};

    explicit Stagger(const TileLayout& layout) : along(layout.stagger_x ? 1 : 0), across(1 - along) {
        const IVec2 even = glm::max(layout.tile_size & ~1, 2);
        const int side = layout.orientation == Orientation::hexagonal ? layout.hex_side : 0;
        const int slope = (even[across] - side) / 2;
        box = step = even;
        step[across] = static_cast<float>(std::max(slope + side, 1));
        box[across] = step[across] + static_cast<float>(slope);
    }
};

IVec2 floored(Vec2 point) {
    constexpr float limit = 1 << 29;
    const auto tame = [](float value) { return std::fmin(std::fmax(std::floor(value), -limit), limit); };
    return {tame(point.x), tame(point.y)};
}

Vec2 isometric_cell(const TileLayout& layout, Vec2 point) {
    const Vec2 tiles = point / Vec2(layout.tile_size) - Vec2(static_cast<float>(layout.size.y) / 2, 0);
    return {tiles.y + tiles.x, tiles.y - tiles.x};
}

/// From cells to pixels.
glm::dmat2 oblique_axes(const TileLayout& layout) {
    return {layout.tile_size.x, layout.skew.y, layout.skew.x, layout.tile_size.y};
}

/// The least and greatest of a box's corners after a matrix.
std::pair<Vec2, Vec2> bounds_after(const glm::dmat2& matrix, glm::dvec2 min, glm::dvec2 max) {
    const glm::dvec2 left = matrix[0] * min.x, right = matrix[0] * max.x, top = matrix[1] * min.y,
                     bottom = matrix[1] * max.y;
    return {glm::min(left, right) + glm::min(top, bottom), glm::max(left, right) + glm::max(top, bottom)};
}

}  // namespace

Vec2 TileLayout::corner_of(IVec2 cell) const {
    if (orientation == Orientation::orthogonal) return Vec2(cell) * Vec2(tile_size);
    if (orientation == Orientation::isometric)
        return Vec2(cell.x - cell.y + size.y - 1, cell.x + cell.y) * Vec2(tile_size) / 2.0f;
    if (orientation == Orientation::oblique) return oblique_axes(*this) * glm::dvec2(cell) + glm::dvec2(skew.x, 0);
    const Stagger grid(*this);
    Vec2 corner = Vec2(cell) * grid.step;
    if (is_shifted(cell[grid.across])) corner[grid.along] += grid.step[grid.along] / 2;
    return corner;
}

IVec2 TileLayout::cell_at(Vec2 point) const {
    if (orientation == Orientation::orthogonal) return floored(point / Vec2(tile_size));
    if (orientation == Orientation::isometric) return floored(isometric_cell(*this, point));
    if (orientation == Orientation::oblique) return floored(glm::inverse(oblique_axes(*this)) * glm::dvec2(point));
    // Two lines overlap wherever their slopes interlock: the point is in the later one unless a slope cuts it off.
    const Stagger grid(*this);
    const auto in_line = [&](int line) {
        Vec2 shifted = point;
        if (is_shifted(line)) shifted[grid.along] -= grid.step[grid.along] / 2;
        IVec2 cell = floored(shifted / grid.step);
        cell[grid.across] = line;
        return cell;
    };
    const IVec2 later = in_line(floored(point / grid.step)[grid.across]);
    const Vec2 inside = point - corner_of(later);
    const float slope = grid.box[grid.across] - grid.step[grid.across];
    const bool is_cut_off = inside[grid.across] < slope * std::abs(2 * inside[grid.along] / grid.box[grid.along] - 1);
    return is_cut_off ? in_line(later[grid.across] - 1) : later;
}

CellRange TileLayout::cells_near(Vec2 min, Vec2 max) const {
    if (orientation == Orientation::orthogonal) return {cell_at(min), cell_at(max) + 1};
    if (orientation == Orientation::isometric)
        return {IVec2(cell_at(min).x, cell_at({max.x, min.y}).y) - 1,
                IVec2(cell_at(max).x, cell_at({min.x, max.y}).y) + 2};
    if (orientation == Orientation::oblique) {
        const Vec2 shift(skew.x, 0);
        const auto [first, last] =
            bounds_after(glm::inverse(oblique_axes(*this)), min - shift - Vec2(tile_size), max - shift);
        return {floored(first), floored(last) + 2};
    }
    const Vec2 step = Stagger(*this).step;
    return {floored(min / step) - 1, floored(max / step) + 1};
}

std::pair<Vec2, Vec2> TileLayout::picture_of(const CellRange& cells) const {
    const Vec2 count = cells.size();
    if (orientation == Orientation::orthogonal) return {corner_of(cells.min), count * Vec2(tile_size)};
    if (orientation == Orientation::isometric)
        return {{corner_of({cells.min.x, cells.max.y - 1}).x, corner_of(cells.min).y},
                (count.x + count.y) * Vec2(tile_size) / 2.0f};
    if (orientation == Orientation::oblique) {
        const auto [min, max] = bounds_after(oblique_axes(*this), cells.min, cells.max);
        return {min, max - min};
    }
    const Stagger grid(*this);
    Vec2 extent = (count - 1.0f) * grid.step + grid.box;
    if (count[grid.across] > 1) extent[grid.along] += grid.step[grid.along] / 2;
    return {Vec2(cells.min) * grid.step, extent};
}

Vec2 TileLayout::object_point(Vec2 stored) const {
    if (orientation == Orientation::oblique) return oblique_axes(*this) * (glm::dvec2(stored) / glm::dvec2(tile_size));
    if (orientation != Orientation::isometric) return stored;
    const Vec2 cell = stored / static_cast<float>(tile_size.y);
    return Vec2(cell.x - cell.y + static_cast<float>(size.y), cell.x + cell.y) * Vec2(tile_size) / 2.0f;
}

}  // namespace chamfer
