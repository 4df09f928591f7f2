// Where a walker can go from a stand.
#include "voxel/walking/costs.hpp"
#include "voxel/walking/footing.hpp"

namespace chamfer::voxel::walking {

bool Footing::fits_under(const Stand& stand, int level, const IVec3& toward) {
    if (2 * (stand.cell.y - options_.height) < level - 1) return false;
    const Space under = at(stand.cell - up);
    if (stand.space.slope()) return !under.solid || under.part != nullptr;
    return under.covers(bottom_side) != whole_side && under.covers(direction_of(-toward)) == 0;
}

bool Footing::can_pass(const IVec3& cell, const IVec3& toward_corner) {
    for (int y = 0; y < options_.height; ++y) {
        const Space space = at(cell + up * y);
        if (space.walls != 0 || space.door || space.avoided || space.lifts || (space.shelf && y > 0)) return false;
        if (space.covers(toward_corner.x > 0 ? 0 : 1) != 0 || space.covers(toward_corner.z > 0 ? 4 : 5) != 0)
            return false;
    }
    const Space under = at(cell - up);
    return (under.solid && !under.perch && !under.avoided) || is_held_by(at(cell));
}

std::optional<Move> Footing::narrow_move(const Stand& from, const Stand& to, const IVec3& toward) {
    if (!to.is_open_toward(-toward)) return std::nullopt;
    const int leaves = from.level(toward), enters = to.level(-toward),
              highest = std::max({leaves, enters, from.top_level(), to.top_level()});
    const int riser = to.has_tread_toward(-toward) ? 1 : 0;
    // Slopes that cross meet in the middle of their sides, but a walker is wide enough to strike the higher end.
    const IVec2 lips = to.levels(-toward) - from.levels(toward);
    const int lip = enters == leaves && lips != IVec2(0) ? 1 : enters - leaves;
    // Over the top of a ladder, either way.
    const bool tops = std::abs(to.cell.y - from.cell.y) == 1 && std::abs(enters - leaves) == 2 && riser == 0 &&
                      (enters > leaves ? !to.hangs && ladder_at(from.cell).has_value() : to.hangs && !from.hangs);
    const bool jumps = !tops && static_cast<float>(std::max(lip, riser)) > 2 * options_.step;
    if (!tops && ((from.hangs && jumps) || (to.hangs && enters != leaves))) return std::nullopt;
    if (jumps && std::max(lip, enters + riser - leaves) > 2 * options_.jump) return std::nullopt;
    if (!tops && leaves - enters > 2 * options_.drop && static_cast<float>(leaves - enters) > 2 * options_.step)
        return std::nullopt;
    if (jumps && fits_under(to, leaves, toward)) return std::nullopt;
    // A walker has some width, so on a ramp it is higher than their shared edge while still in both columns.
    if (!has_room(from, highest) || !has_room(to, highest)) return std::nullopt;
    const auto is_walled = [&](const Stand& stand, const IVec3& side) {
        const Stand above{{stand.cell.x, tops ? std::max(from.cell.y, to.cell.y) : stand.cell.y, stand.cell.z}};
        return (walls_round(above, highest) >> direction_of(side) & 1) != 0;
    };
    if (is_walled(from, toward) || is_walled(to, -toward)) return std::nullopt;
    const int rise = cost_per_half_cell * std::abs(to.level() - from.level());
    return Move{to, straight_cost + rise + (jumps ? jump_cost : 0), jumps, tops || to.hangs};
}

int Footing::row_level(const Stand& stand, const IVec3& ahead, const IVec3& side) {
    CellBox row = columns_of(stand.cell);
    const int axis = ahead.x != 0 ? 0 : 2;
    row.min[axis] = row.max[axis] = ahead[axis] > 0 ? row.max[axis] : row.min[axis];
    int level = 2 * stand.cell.y - 1;
    row.each([&](const IVec3& cell) {
        const Stand column{cell, at(cell)};
        if (column.space.slope() || at(cell - up).covers(top_side) != 0)
            level = std::max({level, column.levels(side).x, column.levels(side).y});
    });
    return level;
}

std::optional<Move> Footing::wide_move(const Stand& from, const Stand& to, const IVec3& toward) {
    const int leaves = std::max(row_level(from, toward, toward), 2 * from.cell.y),
              enters = row_level(to, toward, -toward);
    const int highest = std::max(from.top_level(), to.top_level()), fall = from.level() - to.level();
    const bool jumps = static_cast<float>(enters - leaves) > 2 * options_.step;
    if (jumps && enters - leaves > 2 * options_.jump) return std::nullopt;
    const bool follows_slope = fall <= 2 && (from.space.slope() || to.space.slope());
    if (fall > 2 * options_.drop && static_cast<float>(fall) > 2 * options_.step && !follows_slope) return std::nullopt;
    if (!has_room(from, highest) || !has_room(to, highest)) return std::nullopt;
    return Move{to, straight_cost + cost_per_half_cell * std::abs(fall) + (jumps ? jump_cost : 0), jumps};
}

void Footing::add_diagonals(const Stand& from, std::vector<Move>& moves) {
    const auto is_open = [&](const Stand& one) {
        return !one.space.slope() && !one.space.lifts && !one.hangs && walls_round(one, one.level()) == 0 &&
               !door_at(one);
    };
    if (!is_open(from)) return;
    for (const IVec3& toward : diagonals) {
        const std::optional<Stand> to = stand(from.cell + toward);
        if (!to || !is_open(*to) || !from.has_floor_toward(toward) || !to->has_floor_toward(-toward)) continue;
        const auto passes = [&](const IVec3& by) {
            if (options_.width == 1) return can_pass(from.cell + by, toward - 2 * by);
            const std::optional<Stand> beside = stand(from.cell + by);
            return beside && is_open(*beside);
        };
        if (passes({toward.x, 0, 0}) && passes({0, 0, toward.z})) moves.push_back({*to, diagonal_cost});
    }
}

void Footing::add_upright(const Stand& from, std::vector<Move>& moves) {
    const bool dives = options_.dive && from.space.liquid;
    if (!dives && !(options_.width == 1 && ladder_at(from.cell))) return;
    for (const IVec3& way : {up, -up}) {
        std::optional<Stand> to = stand(from.cell + way);
        if (!to) continue;
        if (dives && to->space.liquid) {
            moves.push_back({*to, straight_cost});
        } else if (ladder_at(from.cell) && (way == up ? to->hangs : from.hangs && !to->space.solid)) {
            moves.push_back({*to, ladder_cost, false, true});
        }
    }
}

void Footing::add_moves(const Stand& from, std::vector<Move>& moves) {
    for (const IVec3& toward : sides) {
        if (!from.is_open_toward(toward)) continue;
        for (int rise = options_.jump + 1; rise >= -options_.drop - 1; --rise) {
            const std::optional<Stand> to = stand(from.cell + toward + up * rise);
            // A diver changes depth straight up and down.
            if (!to || (options_.dive && rise != 0 && to->floats && at(to->cell + up).liquid)) continue;
            if (const auto move = options_.width == 1 ? narrow_move(from, *to, toward) : wide_move(from, *to, toward))
                moves.push_back(*move);
        }
    }
    add_diagonals(from, moves);
    add_upright(from, moves);
}

}  // namespace chamfer::voxel::walking
