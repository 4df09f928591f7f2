#include "voxel/path.hpp"

#include <algorithm>
#include <queue>

#include "voxel/models.hpp"
#include "voxel/raycast.hpp"
#include "voxel/straight_walk.hpp"

namespace chamfer::voxel {
namespace {

constexpr int straight_cost = 100, diagonal_cost = 141, jump_cost = 150, cost_per_half_cell = 20, liquid_cost = 200;
/// How far under a point the ground may be.
constexpr int snap_depth = 16;
/// How far above or below the middle of its floor a walker's feet can be, as on a ramp.
constexpr float stride_m = 0.65f;
/// How far from the middle of a ledge's cell a walker is still held by its edge.
constexpr float ledge_reach_m = 0.9f;
constexpr IVec3 up{0, 1, 0};
constexpr std::array<IVec3, 4> sides{IVec3(1, 0, 0), IVec3(-1, 0, 0), IVec3(0, 0, 1), IVec3(0, 0, -1)};

/// A cell as a walker meets it.
struct Space {
    bool solid = false;  ///< Any of it.
    bool liquid = false;
    const Part* part = nullptr;  ///< The solid one, if there is just one.
    bool perch = false;          ///< A model is in the way, and has no top to stand on.
    SideSet walls = 0;           ///< The sides that thin models close, as a door does.

    [[nodiscard]] bool slope() const { return part != nullptr && part->is_ground(); }
    [[nodiscard]] Eighths covers(int side) const {
        if (perch && side == top_side) return 0;
        return part ? part->covers[side] : solid ? whole_side : 0;
    }
};

/// Adds the colliding boxes of a cell's models. What is lower than a kerb is walked over.
void add_boxes(std::span<const PlacedBox> boxes, Space& space) {
    constexpr float kerb = 0.2f, lane = 0.19f;
    const auto crosses = [&](const Bounds& box, int axis) { return box.max[axis] > lane && box.min[axis] < 1 - lane; };
    float top = 0, floor = 0;
    bool in_the_way = false;
    for (const PlacedBox& placed : boxes) {
        const Bounds& box = placed.box;
        if (box.max.y <= kerb) continue;
        top = std::max(top, box.max.y);
        if (std::max(box.min.x, box.min.z) <= lane && std::min(box.max.x, box.max.z) >= 1 - lane)
            floor = std::max(floor, box.max.y);
        in_the_way |= crosses(box, 0) && crosses(box, 2);
        for (const int axis : {0, 2})
            if (crosses(box, 2 - axis)) space.walls |= 1 << (2 * axis + (box.max[axis] > 0.5f ? 0 : 1));
    }
    if (!in_the_way) return;
    const bool is_slab = !space.solid && floor == top && std::abs(top - 0.5f) < 0.07f;
    space = {.solid = true,
             .liquid = space.liquid,
             .part = is_slab ? &part_of(CellShape::slab, 0, Half::a) : nullptr,
             .perch = !is_slab && (floor < top || top < 1 - kerb)};
}

/// The two upright edges of a side, numbered as `Part::heights` is. Those of opposite sides match in order.
IVec2 edges_toward(const IVec3& side) {
    return side.x != 0 ? IVec2(0, 2) + (side.x > 0 ? 1 : 0) : IVec2(0, 1) + (side.z > 0 ? 2 : 0);
}

/// A cell that a walker's feet can be in. Levels are heights in half cells.
struct Stand {
    IVec3 cell;
    Space space;
    IVec3 corner{0};     ///< If only part of the floor is there, it lies this way.
    bool tread = false;  ///< The rest of the floor is then level too, and half a cell lower.

    [[nodiscard]] bool has_floor_toward(const IVec3& side) const { return dot(corner, side) >= 0; }
    [[nodiscard]] bool has_tread_toward(const IVec3& side) const { return tread && side == -corner; }
    [[nodiscard]] bool is_open_toward(const IVec3& side) const {
        return has_floor_toward(side) || has_tread_toward(side);
    }
    [[nodiscard]] int level() const { return 2 * cell.y + (space.slope() ? 1 : 0); }
    [[nodiscard]] Point middle() const {
        return Point(cell.x + 0.5, level() / 2.0, cell.z + 0.5) +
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

class Footing {
public:
    Footing(const World& world, const PathOptions& options)
        : world_(world), options_(options), materials_(world.materials()) {}

    Space at(const IVec3& position) {
        ChunkPtr& chunk = chunks_[chunk_of(position)];
        if (!chunk) chunk = world_.chunk(chunk_of(position));
        const Cell whole = chunk->at(within_chunk(position)), cell = materials_->without_models(whole);
        const MaterialTraits &a = materials_->traits(cell.a()), &b = materials_->traits(cell.b());
        Space space{a.collides || b.collides, a.liquid || b.liquid,
                    a.collides == b.collides ? nullptr : &part_of(cell, a.collides ? Half::a : Half::b)};
        if (cell == whole) return space;
        std::vector<PlacedBox> boxes = model_boxes(world_, position);
        std::erase_if(boxes, [&](const PlacedBox& box) { return !materials_->traits(box.material).collides; });
        add_boxes(boxes, space);
        return space;
    }

    /// The sides that thin models close to a walker over a stand, whose feet rise to a level.
    SideSet walls_round(const Stand& stand, int level) {
        SideSet walls = 0;
        if (!materials_->has_models_or_seams()) return walls;
        for (IVec3 cell = stand.cell; 2 * cell.y < level + 2 * options_.height; ++cell.y) walls |= at(cell).walls;
        return walls;
    }

    /// Whether there is room over a stand for a walker whose feet are at a level.
    bool has_room(const Stand& stand, int level) {
        for (IVec3 cell = stand.cell + up; 2 * cell.y < level + 2 * options_.height; ++cell.y)
            if (at(cell).solid) return false;
        return true;
    }

    std::optional<Stand> stand(const IVec3& cell) {
        Stand stand{cell, at(cell)};
        if (stand.space.solid && !stand.space.slope()) return std::nullopt;
        if (!stand.space.solid && !(options_.swim && stand.space.liquid)) {
            const Space under = at(cell - up);
            if (std::popcount(under.covers(top_side)) < 4) return std::nullopt;
            if (under.covers(top_side) != whole_side) {
                for (int edge = 0; edge < 4; ++edge)
                    if (under.part->heights[edge] == 2) stand.corner += IVec3(edge % 2 * 2 - 1, 0, edge / 2 * 2 - 1);
                stand.corner = glm::sign(stand.corner);
                stand.tread =
                    under.covers(bottom_side) == whole_side && std::ranges::count(under.part->heights, 1) == 2;
            }
        }
        if (at(cell + up).liquid || !has_room(stand, stand.level())) return std::nullopt;
        return stand;
    }

    /// Where a walker at this point would set out from, which need not be in its own column.
    std::optional<Stand> stand_near(const Point& point) {
        const IVec3 cell = glm::floor(point + Point(0, 0.1, 0));
        std::optional<Stand> below;
        for (int depth = 0; depth <= snap_depth && !below; ++depth) {
            below = stand(cell - up * depth);
            if (at(cell - up * depth).solid) break;
        }
        if (below && point.y - below->middle().y < stride_m) return below;
        // It may be on the very edge of a ledge; or, with no ground below, by a cut corner or under an overhang.
        if (const auto beside = stand_beside(point, cell, below ? ledge_reach_m : 2)) return beside;
        return below ? below : stand(cell + up);
    }

    /// Among cut cells, the nearest stand is not always one that a walker can get to. False if there is none.
    bool mend_start(const Point& point, Stand& start) {
        const CellBox near = CellBox{glm::floor(point), glm::floor(point)}.grown(1);
        std::vector<Stand> stands;
        bool is_among_parts = false;
        near.each([&](const IVec3& cell) {
            is_among_parts |= at(cell).part != nullptr || at(cell).perch || at(cell + up).part != nullptr;
            if (const std::optional<Stand> found = stand(cell)) stands.push_back(*found);
        });
        const auto is_reached = [&](const Stand& one) {
            return can_walk_straight(world_, point, one.middle(), options_);
        };
        const bool is_there = glm::distance(point, start.middle()) < 0.2f;
        if (!is_among_parts || is_there || start.space.liquid || is_reached(start) || !is_standing(world_, point))
            return true;
        std::ranges::stable_sort(stands, {}, [&](const Stand& one) { return glm::distance(point, one.middle()); });
        const auto reached = std::ranges::find_if(stands, is_reached);
        if (reached != stands.end()) start = *reached;
        return reached != stands.end();
    }

    /// The nearest stand in the next columns that a walker can go straight to.
    std::optional<Stand> stand_beside(const Point& point, const IVec3& cell, float within) {
        std::optional<Stand> nearest;
        for (const IVec3& toward : sides)
            for (int rise = -1; rise <= 1; ++rise) {
                const std::optional<Stand> found = stand(cell + toward + up * rise);
                if (!found || !found->has_floor_toward(-toward)) continue;
                const Vec3 way = found->middle() - point;
                if (glm::length(way) >= within || way.y > stride_m || !is_clear(point, way)) continue;
                nearest = found;
                within = glm::length(way);
            }
        return nearest;
    }

    [[nodiscard]] bool is_clear(const Point& feet, const Vec3& way) const {
        return std::ranges::none_of(std::array{0.4f, 0.85f * static_cast<float>(options_.height)}, [&](float above) {
            return raycast(world_, feet + Point(0, above, 0), way, glm::length(way), RayStops::colliding).has_value();
        });
    }

    /// Whether a walker that jumps for a stand from a level would pass under its edge instead.
    bool fits_under(const Stand& stand, int level, const IVec3& toward) {
        if (2 * (stand.cell.y - options_.height) < level - 1) return false;
        const Space under = at(stand.cell - up);
        if (stand.space.slope()) return !under.solid || under.part != nullptr;
        return under.covers(bottom_side) != whole_side && under.covers(direction_of(-toward)) == 0;
    }

    /// Whether a walker can brush past a column on its way through one of its corners.
    bool can_pass(const IVec3& cell, const IVec3& toward_corner) {
        for (int y = 0; y < options_.height; ++y) {
            const Space space = at(cell + up * y);
            if (space.walls != 0) return false;
            if (space.covers(toward_corner.x > 0 ? 0 : 1) != 0 || space.covers(toward_corner.z > 0 ? 4 : 5) != 0)
                return false;
        }
        const Space under = at(cell - up);
        return (under.solid && !under.perch) || (options_.swim && at(cell).liquid);
    }

private:
    const World& world_;
    const PathOptions& options_;
    std::shared_ptr<const Materials> materials_;
    std::unordered_map<IVec3, ChunkPtr, PositionHash> chunks_;
};

/// A*, with whole numbers and a fixed order among equals, so that every run finds the same way.
class Search {
public:
    Search(Footing& ground, const PathOptions& options, const IVec3& goal)
        : ground_(ground), options_(options), goal_(goal) {}

    std::optional<std::vector<PathStep>> run(const Stand& start, bool jumps_to_start) {
        reach(start, -1, 0, jumps_to_start);
        int nearest = 0;
        for (int tried = 0; !open_.empty() && tried < options_.effort;) {
            const int index = std::get<2>(open_.top());
            open_.pop();
            const IVec3 cell = visits_[index].stand.cell;
            if (best_.at(cell) != index) continue;
            if (cell == goal_) return steps_to(index);
            if (estimate(cell) < estimate(visits_[nearest].stand.cell)) nearest = index;
            expand(index);
            ++tried;
        }
        return options_.nearest ? std::optional(steps_to(nearest)) : std::nullopt;
    }

private:
    struct Visit {
        Stand stand;
        int before;
        std::int64_t cost;
        bool jump;
    };

    [[nodiscard]] std::int64_t estimate(const IVec3& cell) const {
        const glm::i64vec3 gap = glm::abs(goal_ - cell);
        return straight_cost * std::max(gap.x, gap.z) + (diagonal_cost - straight_cost) * std::min(gap.x, gap.z) +
               cost_per_half_cell * std::max<std::int64_t>(2 * gap.y - 1, 0);
    }

    void reach(const Stand& stand, int before, int step_cost, bool jump) {
        const std::int64_t cost =
            before < 0 ? 0 : visits_[before].cost + step_cost + (stand.space.liquid ? liquid_cost : 0);
        const auto [known, is_new] = best_.try_emplace(stand.cell);
        if (!is_new && visits_[known->second].cost <= cost) return;
        known->second = static_cast<int>(visits_.size());
        visits_.push_back({stand, before, cost, jump});
        open_.emplace(cost + estimate(stand.cell), estimate(stand.cell), known->second);
    }

    void step_toward(int index, const IVec3& toward) {
        const Stand from = visits_[index].stand;
        if (!from.is_open_toward(toward)) return;
        for (int rise = options_.jump + 1; rise >= -options_.drop - 1; --rise) {
            const std::optional<Stand> to = ground_.stand(from.cell + toward + up * rise);
            if (!to || !to->is_open_toward(-toward)) continue;
            const int leaves = from.level(toward), enters = to->level(-toward),
                      highest = std::max({leaves, enters, from.level(), to->level()});
            const int riser = to->has_tread_toward(-toward) ? 1 : 0;
            // Slopes that cross meet in the middle of their sides, but a walker is wide enough to strike the higher
            // end.
            const IVec2 lips = to->levels(-toward) - from.levels(toward);
            const int lip = enters == leaves && lips != IVec2(0) ? 1 : enters - leaves;
            const bool jumps = static_cast<float>(std::max(lip, riser)) > 2 * options_.step;
            if (jumps && std::max(lip, enters + riser - leaves) > 2 * options_.jump) continue;
            if (leaves - enters > 2 * options_.drop && static_cast<float>(leaves - enters) > 2 * options_.step)
                continue;
            if (jumps && ground_.fits_under(*to, leaves, toward)) continue;
            // A walker has some width, so on a ramp it is higher than their shared edge while still in both columns.
            if (!ground_.has_room(from, highest) || !ground_.has_room(*to, highest)) continue;
            if ((ground_.walls_round(from, highest) >> direction_of(toward) & 1) != 0 ||
                (ground_.walls_round(*to, highest) >> direction_of(-toward) & 1) != 0)
                continue;
            const int climb = cost_per_half_cell * std::abs(to->level() - from.level());
            reach(*to, index, straight_cost + climb + (jumps ? jump_cost : 0), jumps);
        }
    }

    void expand(int index) {
        for (const IVec3& toward : sides) step_toward(index, toward);
        const Stand from = visits_[index].stand;
        if (from.space.slope() || ground_.walls_round(from, from.level()) != 0) return;
        for (const IVec3& toward : {IVec3(1, 0, 1), IVec3(1, 0, -1), IVec3(-1, 0, 1), IVec3(-1, 0, -1)}) {
            const std::optional<Stand> to = ground_.stand(from.cell + toward);
            if (to && !to->space.slope() && from.has_floor_toward(toward) && to->has_floor_toward(-toward) &&
                ground_.walls_round(*to, to->level()) == 0 &&
                ground_.can_pass(from.cell + IVec3(toward.x, 0, 0), {-toward.x, 0, toward.z}) &&
                ground_.can_pass(from.cell + IVec3(0, 0, toward.z), {toward.x, 0, -toward.z}))
                reach(*to, index, diagonal_cost, false);
        }
    }

    [[nodiscard]] std::vector<PathStep> steps_to(int index) const {
        std::vector<PathStep> steps;
        for (; index >= 0; index = visits_[index].before)
            steps.push_back({visits_[index].stand.middle(), visits_[index].jump});
        std::ranges::reverse(steps);
        return steps;
    }

    using Queued = std::tuple<std::int64_t, std::int64_t, int>;

    Footing& ground_;
    const PathOptions& options_;
    IVec3 goal_;
    std::vector<Visit> visits_;
    std::unordered_map<IVec3, int, PositionHash> best_;
    std::priority_queue<Queued, std::vector<Queued>, std::greater<>> open_;
};

}  // namespace

std::optional<std::vector<PathStep>> find_path(const World& world, const Point& from, const Point& to,
                                               const PathOptions& options) {
    if (!is_addressable(from) || !is_addressable(to)) return std::nullopt;
    Footing ground(world, options);
    const Point target = to + world.shift_toward(to, from);
    std::optional<Stand> start = ground.stand_near(from);
    const std::optional<Stand> goal = ground.stand_near(target);
    if (!start || (!goal && !options.nearest)) return std::nullopt;
    const bool walks_to_start = ground.mend_start(from, *start);
    // One that is in a cranny jumps out. From a perch, no way can be promised.
    if (const Vec3 way = start->middle() - from;
        !walks_to_start && (options.jump == 0 || way.y < -0.3f || glm::length(way) > 0.85f))
        return std::nullopt;
    return Search(ground, options, goal ? goal->cell : IVec3(glm::floor(target))).run(*start, !walks_to_start);
}

}  // namespace chamfer::voxel
