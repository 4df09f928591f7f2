#pragma once

#include "voxel/forms.hpp"
#include "voxel/path.hpp"
#include "voxel/shape.hpp"

// The cells as a walker meets them: where it can stand, and where it can go from there.
namespace chamfer::voxel::walking {

inline constexpr IVec3 up{0, 1, 0};
inline constexpr std::array<IVec3, 4> sides{IVec3(1, 0, 0), IVec3(-1, 0, 0), IVec3(0, 0, 1), IVec3(0, 0, -1)};
inline constexpr std::array<IVec3, 4> diagonals{IVec3(1, 0, 1), IVec3(1, 0, -1), IVec3(-1, 0, 1), IVec3(-1, 0, -1)};

/// A cell as a walker meets it.
struct Space {
    bool solid = false;  ///< Any of it.
    bool liquid = false;
    const Part* part = nullptr;  ///< The solid one, if there is just one.
    bool perch = false;          ///< A model is in the way, and has no top to stand on.
    SideSet walls = 0;           ///< The sides that thin models close, as a door does.
    bool shelf = false;          ///< A model lies across its bottom: nothing to feet, but in the way of all above them.
    bool lifts = false;          ///< That shelf is so thick that a walker on it needs more headroom.
    bool door = false;           ///< It holds one that the walker can open, which is left out of the rest.
    bool avoided = false;
    bool climbable = false;

    [[nodiscard]] bool slope() const { return part != nullptr && part->is_ground(); }
    [[nodiscard]] Eighths covers(int side) const {
        if (perch && side == top_side) return 0;
        return part ? part->covers[side] : solid ? whole_side : 0;
    }
};

/// The two upright edges of a side, numbered as `Part::heights` is. Those of opposite sides match in order.
inline IVec2 edges_toward(const IVec3& side) {
    return side.x != 0 ? IVec2(0, 2) + (side.x > 0 ? 1 : 0) : IVec2(0, 1) + (side.z > 0 ? 2 : 0);
}

/// A cell that a walker's feet can be in. Levels are heights in half cells.
struct Stand {
    IVec3 cell;
    Space space;
    IVec3 corner{0};      ///< If only part of the floor is there, it lies this way.
    bool tread = false;   ///< The rest of the floor is then level too, and half a cell lower.
    bool floats = false;  ///< Liquid holds the walker, and no floor.
    bool hangs = false;   ///< A ladder does.
    Vec3 shift;           ///< Of the middle: toward a ladder, or to that of all the columns that a wide walker takes.

    [[nodiscard]] bool has_floor_toward(const IVec3& side) const { return dot(corner, side) >= 0; }
    [[nodiscard]] bool has_tread_toward(const IVec3& side) const { return tread && side == -corner; }
    [[nodiscard]] bool is_open_toward(const IVec3& side) const {
        return has_floor_toward(side) || has_tread_toward(side);
    }
    [[nodiscard]] int level() const { return 2 * cell.y + (space.slope() ? 1 : 0); }
    /// What headroom is counted from.
    [[nodiscard]] int top_level() const { return level() + (space.lifts ? 1 : 0); }
    [[nodiscard]] Point middle() const {
        return Point(cell.x + 0.5, level() / 2.0, cell.z + 0.5) + Point(shift) +
               Point(corner) / (dot(corner, corner) == 1 ? 5.0 : 6.0);
    }
    /// Of the ground at both ends of a side.
    [[nodiscard]] IVec2 levels(const IVec3& side) const {
        if (!space.slope()) return IVec2(level() - (has_tread_toward(side) ? 1 : 0));
        const IVec2 edges = edges_toward(side);
        return 2 * cell.y + IVec2(space.part->heights[edges.x], space.part->heights[edges.y]);
    }
    [[nodiscard]] int level(const IVec3& side) const { return (levels(side).x + levels(side).y) / 2; }
};

struct Move {
    Stand to;
    int cost = 0;
    bool jump = false;
    bool climb = false;
};

/// It holds on to the chunks that it has read, so it is for one moment.
class Footing {
public:
    Footing(const World& world, const PathOptions& options);

    Space at(const IVec3& position);
    /// A wide walker's cell is the lowest of those that it takes.
    std::optional<Stand> stand(const IVec3& cell);
    /// The cell of a stand whose middle is here.
    [[nodiscard]] IVec3 cell_under(const Point& feet) const;
    /// Where a walker at this point would set out from, which need not be in its own column.
    std::optional<Stand> stand_near(const Point& point);
    /// Among cut cells, the nearest stand is not always one that a walker can get to. False if there is none.
    bool mend_start(const Point& point, Stand& start);
    /// Always in the same order.
    void add_moves(const Stand& from, std::vector<Move>& moves);
    /// The lowest cell of a door over a stand.
    std::optional<IVec3> door_at(const Stand& stand);

private:
    enum Role : std::uint8_t { is_door = 1, is_avoided = 2, is_climbed = 4 };

    // footing.cpp
    Cell cell_at(const IVec3& position);
    [[nodiscard]] int roles_of(MaterialId id) const { return id < roles_.size() ? roles_[id] : 0; }
    [[nodiscard]] CellBox columns_of(const IVec3& cell) const;
    /// The sides that thin models close to a walker over a stand, whose feet rise to a level.
    SideSet walls_round(const Stand& stand, int level);
    /// Whether there is room over a stand for a walker whose feet are at a level.
    bool has_room(const Stand& stand, int level);
    /// Toward what can be climbed from a cell; nothing if there is none.
    std::optional<Vec3> ladder_at(const IVec3& cell);
    [[nodiscard]] bool is_held_by(const Space& space) const;
    std::optional<Stand> narrow_stand(const IVec3& cell);
    std::optional<Stand> wide_stand(const IVec3& cell);
    /// The nearest stand in the next columns that a walker can go straight to.
    std::optional<Stand> stand_beside(const Point& point, const IVec3& cell, float within);
    [[nodiscard]] bool is_clear(const Point& feet, const Vec3& way) const;

    // moves.cpp
    /// Whether a walker that jumps for a stand from a level would pass under its edge instead.
    bool fits_under(const Stand& stand, int level, const IVec3& toward);
    /// Whether a walker can brush past a column on its way through one of its corners.
    bool can_pass(const IVec3& cell, const IVec3& toward_corner);
    /// The highest level of the ground along a side of the row of a wide stand's columns that is farthest `ahead`.
    int row_level(const Stand& stand, const IVec3& ahead, const IVec3& side);
    std::optional<Move> narrow_move(const Stand& from, const Stand& to, const IVec3& toward);
    std::optional<Move> wide_move(const Stand& from, const Stand& to, const IVec3& toward);
    void add_diagonals(const Stand& from, std::vector<Move>& moves);
    void add_upright(const Stand& from, std::vector<Move>& moves);

    const World& world_;
    const PathOptions& options_;
    std::shared_ptr<const Materials> materials_;
    std::vector<std::uint8_t> roles_;  ///< By material; empty if none has one.
    std::unordered_map<IVec3, ChunkPtr, PositionHash> chunks_;
    IVec3 last_place_{0};
    const Chunk* last_chunk_ = nullptr;
};

}  // namespace chamfer::voxel::walking
