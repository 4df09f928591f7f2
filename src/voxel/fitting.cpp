#include "voxel/fitting.hpp"

namespace chamfer::voxel {
namespace {

/// Where, unrotated, it is highest, and what is to be down.
struct PieceRow {
    CellShape shape;
    Half half;
    IVec3 high, down;
};

constexpr std::array<PieceRow, choices(Piece()).size()> piece_rows{{
    {CellShape::prism, Half::a, {1, 0, 0}, {0, 0, 1}},
    {CellShape::hip, Half::a, {1, 0, 1}, {0, -1, 0}},
    {CellShape::hip, Half::b, {-1, 0, -1}, {0, 1, 0}},
    {CellShape::saddle, Half::a, {1, 0, 1}, {0, -1, 0}},
    {CellShape::corner, Half::a, {1, 0, 1}, {0, 1, 0}},
    {CellShape::corner, Half::b, {-1, 0, -1}, {0, -1, 0}},
    {CellShape::slab, Half::a, {0, 0, 0}, {0, -1, 0}},
    {CellShape::stair, Half::a, {1, 0, 0}, {0, -1, 0}},
    {CellShape::stair, Half::b, {-1, 0, 0}, {0, 1, 0}},
    {CellShape::slab, Half::a, {0, -1, 0}, {1, 0, 0}},
    {CellShape::stair, Half::b, {-1, 1, 0}, {0, 0, 1}},
    {CellShape::prism, Half::a, {1, 0, 1}, {0, -1, 0}},
}};

}  // namespace

const Part& piece_toward(Piece piece, const Vec3& facing, bool upside_down) {
    const PieceRow& row = piece_rows[static_cast<int>(piece)];
    const int best = std::ranges::max(std::views::iota(0, rotation_count), {}, [&](int rotation) {
        const IVec3 high = rotate(rotation, row.high);
        return std::pair(rotate(rotation, row.down).y * (upside_down ? 1 : -1),
                         facing.x * static_cast<float>(high.x) + facing.z * static_cast<float>(high.z));
    });
    // The first of those that look alike, so that a ramp is that of `ramp_rotation`.
    const auto turns = all_parts().subspan(part_number(row.shape, 0, row.half), rotation_count);
    return *std::ranges::find(turns, turns[best].covers, &Part::covers);
}

Cell slope_cell(unsigned raised, MaterialId ground, MaterialId rest) {
    static const auto parts = [] {
        std::array<const Part*, 16> table{};
        for (const Part& part : all_parts() | std::views::reverse) {
            if (!part.is_ground() || !part.slants()) continue;
            unsigned edges = 0;
            for (int edge = 0; edge < 4; ++edge) edges |= part.heights[edge] / 2U << edge;
            table[edges] = &part;
        }
        return table;
    }();
    if (raised == 0 || raised == 15) return Cell::cube(raised == 0 ? rest : ground);
    return cell_with(*parts[raised], ground, rest);
}

const Part* part_between(unsigned corners) {
    static const auto parts = [] {
        const auto bulk = [](const Part& part) {
            int eighths = 0;
            for (const Eighths side : part.covers) eighths += std::popcount(side);
            return eighths;
        };
        std::array<const Part*, 256> table{};
        for (const Part& part : all_parts())
            if (const Part*& best = table[part.corners]; part.slants() && (best == nullptr || bulk(part) > bulk(*best)))
                best = &part;
        return table;
    }();
    return parts[corners];
}

}  // namespace chamfer::voxel
