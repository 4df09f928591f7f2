#include "voxel/path.hpp"

#include <queue>

#include "voxel/raycast.hpp"
#include "voxel/walking/costs.hpp"
#include "voxel/walking/footing.hpp"

namespace chamfer::voxel {

/// A*, with whole numbers and a fixed order among equals, so that every run finds the same way.
class PathSearch::Work {
public:
    Work(const World& world, const Point& from, const Point& to, PathOptions options)
        : world_(world), from_(from), to_(to), options_(std::move(options)) {}

    bool is_done = false;
    FoundPath path;

    int advance(int places) {
        // Finding where to start takes about as long as trying so many.
        constexpr int places_to_start = 4;
        walking::Footing ground(world_, options_);
        int used = 0;
        if (visits_.empty()) {
            is_done = !begin(ground);
            used = places_to_start;
        }
        for (; !is_done && used < places; ++used) try_next(ground);
        return used;
    }

private:
    struct Visit {
        walking::Move move;
        int before;
        std::int64_t cost;
    };
    using Queued = std::tuple<std::int64_t, std::int64_t, int>;

    bool begin(walking::Footing& ground) {
        if (!is_addressable(from_) || !is_addressable(to_)) return false;
        const Point target = to_ + world_.shift_toward(to_, from_);
        std::optional<walking::Stand> start = ground.stand_near(from_);
        const std::optional<walking::Stand> goal = ground.stand_near(target);
        if (!start || (!goal && !options_.nearest)) return false;
        const bool walks_to_start = ground.mend_start(from_, *start);
        // One that is in a cranny jumps out. From a perch, no way can be promised.
        if (const Vec3 way = start->middle() - from_;
            !walks_to_start && (options_.jump == 0 || way.y < -0.3f || glm::length(way) > 0.85f))
            return false;
        goal_ = goal ? goal->cell : IVec3(glm::floor(target));
        reach({*start, 0, !walks_to_start, start->hangs}, -1, 0);
        return true;
    }

    void try_next(walking::Footing& ground) {
        while (!open_.empty() && best_.at(cell_of(std::get<2>(open_.top()))) != std::get<2>(open_.top())) open_.pop();
        if (open_.empty() || tried_ == options_.effort) return end(ground, options_.nearest ? nearest_ : -1);
        const int index = std::get<2>(open_.top());
        open_.pop();
        if (cell_of(index) == goal_) return end(ground, index);
        if (estimate(cell_of(index)) < estimate(cell_of(nearest_))) nearest_ = index;
        moves_.clear();
        ground.add_moves(visits_[index].move.to, moves_);
        for (const walking::Move& move : moves_) {
            const int wetting = move.to.space.liquid && options_.land ? walking::liquid_cost : 0;
            const int opening = ground.door_at(move.to) ? walking::door_cost : 0;
            reach(move, index, visits_[index].cost + move.cost + wetting + opening);
        }
        ++tried_;
    }

    [[nodiscard]] IVec3 cell_of(int visit) const { return visits_[visit].move.to.cell; }

    [[nodiscard]] std::int64_t estimate(const IVec3& cell) const {
        const glm::i64vec3 gap = glm::abs(goal_ - cell);
        return walking::straight_cost * std::max(gap.x, gap.z) +
               (walking::diagonal_cost - walking::straight_cost) * std::min(gap.x, gap.z) +
               walking::cost_per_half_cell * std::max<std::int64_t>(2 * gap.y - 1, 0);
    }

    void reach(const walking::Move& move, int before, std::int64_t cost) {
        const auto [known, is_new] = best_.try_emplace(move.to.cell);
        if (!is_new && visits_[known->second].cost <= cost) return;
        known->second = static_cast<int>(visits_.size());
        visits_.push_back({move, before, cost});
        open_.emplace(cost + estimate(move.to.cell), estimate(move.to.cell), known->second);
    }

    void end(walking::Footing& ground, int last) {
        is_done = true;
        if (last < 0) return;
        path.emplace();
        for (int index = last; index >= 0; index = visits_[index].before) {
            const auto& [move, before, cost] = visits_[index];
            std::optional<IVec3> door = ground.door_at(move.to);
            if (!door && before >= 0) door = ground.door_at(visits_[before].move.to);
            path->push_back({move.to.middle(), move.jump, move.climb, move.to.floats,
                             door ? std::optional(Point(*door)) : std::nullopt});
        }
        std::ranges::reverse(*path);
    }

    const World& world_;
    Point from_, to_;
    PathOptions options_;
    IVec3 goal_{0};
    int tried_ = 0, nearest_ = 0;
    std::vector<Visit> visits_;
    std::vector<walking::Move> moves_;
    std::unordered_map<IVec3, int, PositionHash> best_;
    std::priority_queue<Queued, std::vector<Queued>, std::greater<>> open_;
};

PathSearch::PathSearch(const World& world, const Point& from, const Point& to, const PathOptions& options)
    : work_(std::make_unique<Work>(world, from, to, options)) {}
PathSearch::~PathSearch() = default;

int PathSearch::advance(int places) {
    return work_->is_done ? 0 : work_->advance(places);
}
bool PathSearch::is_done() const {
    return work_->is_done;
}
FoundPath PathSearch::take_path() {
    return std::move(work_->path);
}

FoundPath find_path(const World& world, const Point& from, const Point& to, const PathOptions& options) {
    PathSearch search(world, from, to, options);
    search.advance(std::numeric_limits<int>::max());
    return search.take_path();
}

bool can_take_step(const World& world, const Point& from, const Point& to, const PathOptions& options) {
    walking::Footing ground(world, options);
    const std::optional<walking::Stand> start = ground.stand(ground.cell_under(from));
    std::vector<walking::Move> moves;
    if (start) ground.add_moves(*start, moves);
    return std::ranges::any_of(moves, [&](const walking::Move& move) { return move.to.cell == ground.cell_under(to); });
}

Result<> check_materials(const PathOptions& options, const Materials& materials) {
    for (const auto* names : {&options.doors, &options.avoid})
        for (const std::string& name : *names) TRY(materials.find(name));
    return {};
}

}  // namespace chamfer::voxel
