#include "voxel/path.hpp"

#include <algorithm>
#include <queue>

#include "voxel/raycast.hpp"
#include "voxel/shape.hpp"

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
    IVec3 inward{0};  ///< Of the solid half, if there is just one.

    [[nodiscard]] bool ramp() const { return inward.y < 0; }
};

/// A cell that a walker's feet can be in.
struct Stand {
    IVec3 cell;
    Space space;
    IVec3 corner{0};  ///< On top of a cut corner only half of the floor is there, and it lies this way.

    [[nodiscard]] bool has_floor_toward(const IVec3& side) const { return dot(corner, side) >= 0; }
    [[nodiscard]] Vec3 middle() const { return Vec3(cell.x + 0.5, level() / 2.0, cell.z + 0.5) + Vec3(corner) / 6.0f; }
    /// In half cells: the height of the ground at its edge in some direction, or with none in its middle.
    [[nodiscard]] int level(const IVec3& toward = IVec3(0)) const {
        return 2 * cell.y + (space.ramp() ? 1 + space.inward.x * toward.x + space.inward.z * toward.z : 0);
    }
};

class Footing {
public:
    Footing(const World& world, const PathOptions& options)
        : world_(world), options_(options), materials_(world.materials()) {}

    Space at(const IVec3& position) {
        ChunkPtr& chunk = chunks_[chunk_of(position)];
        if (!chunk) chunk = world_.chunk(chunk_of(position));
        const Cell cell = chunk->at(within_chunk(position));
        const MaterialTraits &a = materials_->traits(cell.a()), &b = materials_->traits(cell.b());
        return {
            a.collides || b.collides, a.liquid || b.liquid,
            a.collides == b.collides ? IVec3(0) : half_shape(cell.rotation(), a.collides ? Half::a : Half::b).inward};
    }

    /// Whether there is room over a stand for a walker whose feet are at a level.
    bool has_room(const Stand& stand, int level) {
        for (IVec3 cell = stand.cell + up; 2 * cell.y < level + 2 * options_.height; ++cell.y)
            if (at(cell).solid) return false;
        return true;
    }

    std::optional<Stand> stand(const IVec3& cell) {
        Stand stand{cell, at(cell)};
        if (stand.space.solid && !stand.space.ramp()) return std::nullopt;
        if (!stand.space.solid && !(options_.swim && stand.space.liquid)) {
            const Space under = at(cell - up);
            if (!under.solid || under.ramp()) return std::nullopt;
            if (under.inward.y == 0) stand.corner = under.inward;
        }
        if (at(cell + up).liquid || !has_room(stand, stand.level())) return std::nullopt;
        return stand;
    }

    /// Where a walker at this point would set out from, which need not be in its own column.
    std::optional<Stand> stand_near(const Vec3& point) {
        const IVec3 cell = glm::floor(point + Vec3(0, 0.1f, 0));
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

    /// The nearest stand in the next columns that a walker can go straight to.
    std::optional<Stand> stand_beside(const Vec3& point, const IVec3& cell, float within) {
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

    [[nodiscard]] bool is_clear(const Vec3& feet, const Vec3& way) const {
        return std::ranges::none_of(std::array{0.4f, 0.85f * static_cast<float>(options_.height)}, [&](float above) {
            return raycast(world_, feet + Vec3(0, above, 0), way, glm::length(way), RayStops::colliding).has_value();
        });
    }

    /// Whether a walker that jumps for a stand from a level would pass under its edge instead.
    bool fits_under(const Stand& stand, int level, const IVec3& toward) {
        if (2 * (stand.cell.y - options_.height) < level - 1) return false;
        const Space under = at(stand.cell - up);
        if (stand.space.ramp()) return !under.solid || under.inward != IVec3(0);
        return under.inward.y > 0 && dot(under.inward, toward) > 0;
    }

    /// Whether a walker can brush past a column on its way through one of its corners.
    bool can_pass(const IVec3& cell, const IVec3& toward_corner) {
        for (int y = 0; y < options_.height; ++y)
            if (const Space space = at(cell + up * y); space.solid && space.inward != -toward_corner) return false;
        const Space under = at(cell - up);
        return under.solid || (options_.swim && at(cell).liquid);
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

    std::optional<std::vector<PathStep>> run(const Stand& start) {
        reach(start, -1, 0, false);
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
        if (!from.has_floor_toward(toward)) return;
        for (int rise = options_.jump + 1; rise >= -options_.drop - 1; --rise) {
            const std::optional<Stand> to = ground_.stand(from.cell + toward + up * rise);
            if (!to || !to->has_floor_toward(-toward)) continue;
            const int leaves = from.level(toward), enters = to->level(-toward),
                      highest = std::max({leaves, enters, from.level(), to->level()});
            if (enters - leaves > 2 * options_.jump || leaves - enters > 2 * options_.drop) continue;
            if (enters > leaves && ground_.fits_under(*to, leaves, toward)) continue;
            // A walker has some width, so on a ramp it is higher than their shared edge while still in both columns.
            if (!ground_.has_room(from, highest) || !ground_.has_room(*to, highest)) continue;
            const int climb = cost_per_half_cell * std::abs(to->level() - from.level());
            reach(*to, index, straight_cost + climb + (enters > leaves ? jump_cost : 0), enters > leaves);
        }
    }

    void expand(int index) {
        for (const IVec3& toward : sides) step_toward(index, toward);
        const Stand from = visits_[index].stand;
        if (from.space.ramp()) return;
        for (const IVec3& toward : {IVec3(1, 0, 1), IVec3(1, 0, -1), IVec3(-1, 0, 1), IVec3(-1, 0, -1)}) {
            const std::optional<Stand> to = ground_.stand(from.cell + toward);
            if (to && !to->space.ramp() && from.has_floor_toward(toward) && to->has_floor_toward(-toward) &&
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

std::optional<std::vector<PathStep>> find_path(const World& world, const Vec3& from, const Vec3& to,
                                               const PathOptions& options) {
    if (!is_addressable(from) || !is_addressable(to)) return std::nullopt;
    Footing ground(world, options);
    const Vec3 target = to + world.shift_toward(to, from);
    const std::optional<Stand> start = ground.stand_near(from), goal = ground.stand_near(target);
    if (!start || (!goal && !options.nearest)) return std::nullopt;
    return Search(ground, options, goal ? goal->cell : IVec3(glm::floor(target))).run(*start);
}

}  // namespace chamfer::voxel
