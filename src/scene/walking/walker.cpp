#include "scene/walking/walker.hpp"

#include "core/hash.hpp"
#include "scene/physics/character.hpp"
#include "scene/physics/layered.hpp"
#include "scene/walking/gait.hpp"

namespace chamfer::scene {
namespace {

constexpr std::size_t max_game_searches = 10'000;
/// So that a long search does not hold up the short ones behind it.
constexpr int places_per_turn = 50;
constexpr int most_setbacks = 3;
constexpr int steps_between_chases = 20;

double level_distance(const Point& a, const Point& b) {
    return glm::length(glm::dvec2(a.x - b.x, a.z - b.z));
}

/// Whether a point is on the straight way between two steps, so that it need not go back to the first.
bool is_under_way(const Point& feet, const voxel::PathStep& first, const voxel::PathStep& second) {
    const double detour = glm::distance(first.position, feet) + glm::distance(feet, second.position) -
                          glm::distance(first.position, second.position);
    return detour < 0.03 && !first.jump && !second.jump;
}

void drop_route(Walker& walker) {
    walker.route = {};
    walker.search.reset();
}

}  // namespace

Result<> WalkerSystem::search(const Point& from, const Point& to, const voxel::PathOptions& options, Found found) {
    if (turns_.size() - waiting_.size() >= max_game_searches)
        return fail(fmt::format("{} searches are waiting already", max_game_searches),
                    "wait for one to end before asking again");
    TRY(voxel::check_materials(options, *scene_.world.materials()));
    turns_.push_back({{}, std::make_shared<voxel::PathSearch>(scene_.world, from, to, options), std::move(found)});
    return {};
}

WalkerSystem::Actor WalkerSystem::actor_of(EntityId entity, Walker& walker) const {
    const bool has_parent = static_cast<bool>(scene_.info(entity)->parent);
    return {entity, walker, scene_.get<Character>(entity),
            has_parent ? scene_.world_position(entity) : scene_.get<Transform>(entity)->position};
}

voxel::PathOptions WalkerSystem::options_of(const Actor& actor) {
    voxel::PathOptions options = static_cast<const voxel::PathOptions&>(actor.walker);
    const Character* character = actor.character;
    if (character == nullptr) return options;
    options.height = std::max(options.height, static_cast<int>(std::ceil(character->height_m)));
    options.width = std::clamp(static_cast<int>(std::ceil(2 * character->radius_m + 0.05f)), options.width, 8);
    options.step = std::min(character->step_height_m, 1.0f);
    if (character->gravity > 0) {
        const float leap = character->jump_speed * character->jump_speed / (2 * character->gravity);
        options.jump = static_cast<int>(std::min(static_cast<float>(options.jump), leap));
    }
    return options;
}

/// From 0 to 1.
double WalkerSystem::chance(const Actor& actor, int which) const {
    return static_cast<double>(mix(mix(mix(scene_.seed, actor.entity.value), scene_.steps()), which) >> 11) * 0x1p-53;
}

Result<> WalkerSystem::set_out(const Actor& actor, const Point& toward, bool is_stroll) {
    Walker& walker = actor.walker;
    voxel::PathOptions options = options_of(actor);
    TRY(about(scene_, actor.entity, "walker", voxel::check_materials(options, *scene_.world.materials())));
    options.nearest |= !walker.goal;
    // What cannot be reached takes all the effort, and these ask again and again.
    const double distance = std::min(glm::distance(actor.feet, toward), 1e4);
    if (!walker.goal) options.effort = std::min(options.effort, is_stroll ? 8 + static_cast<int>(3 * distance) : 1500);
    // It goes on to the step that it is bound for, and the new way starts there.
    Route& route = walker.route;
    const Point from = route.ahead() != nullptr ? route.ahead()->position : actor.feet;
    if (route.ahead() != nullptr)
        route.steps.resize(route.next + 1);
    else
        route = {};
    route.revision = scene_.world.journal().revision();
    route.toward = toward;
    route.is_stroll = is_stroll;
    walker.search = std::make_shared<voxel::PathSearch>(scene_.world, from, toward, options);
    if (waiting_.insert(actor.entity).second) turns_.push_back({actor.entity});
    return {};
}

Result<> WalkerSystem::decide(const Actor& actor) {
    Walker& walker = actor.walker;
    const bool is_busy = walker.search || walker.route.ahead() != nullptr;
    const bool is_rested = scene_.steps() >= walker.rests_until;
    if (walker.goal) {
        const bool is_on_it = is_busy && walker.route.toward == *walker.goal && !walker.route.is_stroll;
        return is_on_it || (walker.falling && !is_busy) ? Result<>() : set_out(actor, *walker.goal, false);
    }
    if (walker.follow && scene_.exists(walker.follow)) {
        const Point leader = scene_.world_position(walker.follow);
        const bool is_beside = glm::distance(leader, actor.feet) <= walker.within_m;
        if (is_beside && !walker.is_beside_leader) scene_.events.push_back({actor.entity, "arrive"});
        walker.is_beside_leader = is_beside;
        if (is_beside && actor.walker.grounded) drop_route(walker);
        const bool is_stale = !is_busy || walker.route.is_stroll || glm::distance(walker.route.toward, leader) > 1;
        if (is_beside || !is_stale || !is_rested || walker.search) return {};
        walker.rests_until = scene_.steps() + steps_between_chases;
        return set_out(actor, leader, false);
    }
    if (is_busy && !walker.route.is_stroll) drop_route(walker);
    if (is_busy || walker.wander_m <= 0 || !is_rested) return {};
    if (walker.rests_until < 0 || walker.falling) {
        // So that a herd that is made together does not set out together.
        walker.rests_until =
            scene_.steps() + static_cast<std::int64_t>(chance(actor, 0) * walker.rest_seconds * steps_per_second);
        return {};
    }
    const double angle = chance(actor, 1) * 2 * pi, out = std::sqrt(chance(actor, 2)) * walker.wander_m;
    const Point middle = walker.home ? *walker.home + scene_.world.shift_toward(*walker.home, actor.feet) : actor.feet;
    const double rise = walker.dive ? (chance(actor, 3) - 0.5) * walker.wander_m : 2;
    return set_out(actor, middle + Point(out * std::cos(angle), rise, out * std::sin(angle)), true);
}

void WalkerSystem::end_route(const Actor& actor, bool has_arrived) {
    Walker& walker = actor.walker;
    const bool was_stroll = walker.route.is_stroll;
    drop_route(walker);
    walker.setbacks = 0;
    const double seconds = was_stroll ? 2 * chance(actor, 4) * walker.rest_seconds : has_arrived ? 0 : 1;
    walker.rests_until =
        std::max(walker.rests_until, scene_.steps() + 1 + static_cast<std::int64_t>(seconds * steps_per_second));
    if (was_stroll || (has_arrived && !walker.goal)) return;
    walker.goal.reset();
    scene_.events.push_back({actor.entity, has_arrived ? "arrive" : "lost"});
}

void WalkerSystem::set_back(const Actor& actor) {
    if (++actor.walker.setbacks >= most_setbacks || actor.walker.route.is_stroll) return end_route(actor, false);
    drop_route(actor.walker);
}

void WalkerSystem::take_path(const Actor& actor, voxel::FoundPath path) {
    Route& route = actor.walker.route;
    actor.walker.search.reset();
    if (!path) return route.steps.empty() ? end_route(actor, false) : set_back(actor);
    if (route.steps.empty()) {
        route.steps = *std::move(path);
        if (route.steps.size() > 1 && is_under_way(actor.feet, route.steps[0], route.steps[1])) route.next = 1;
        return;
    }
    const std::size_t passed = route.next > 0 ? route.next - 1 : 0;
    route.steps.erase(route.steps.begin(), route.steps.begin() + static_cast<std::ptrdiff_t>(passed));
    route.next -= passed;
    route.steps.insert(route.steps.end(), path->begin() + 1, path->end());
    if (route.ahead() == nullptr) end_route(actor, true);
}

const voxel::PathStep* WalkerSystem::keep_to_route(const Actor& actor) {
    Walker& walker = actor.walker;
    Route& route = walker.route;
    const voxel::PathStep* step = route.ahead();
    if (step == nullptr) return nullptr;
    const bool is_wide = walker.width > 1 || (actor.character != nullptr && actor.character->radius_m > 0.475f);
    const double near = actor.character != nullptr ? 0.25 : 1e-4, rise = std::abs(step->position.y - actor.feet.y);
    const bool is_held = walker.grounded || walker.swimming || (is_wide && actor.character != nullptr);
    const bool is_level =
        step->climb ? rise < 0.15 || (walker.grounded && rise < 0.5) : is_held && (is_wide || rise < 0.5);
    if (is_level && level_distance(step->position, actor.feet) < near) {
        if (route.next > 1) walker.setbacks = 0;
        route.patience = 0;
        route.has_knocked = false;
        ++route.next;
        if (route.ahead() == nullptr && !walker.search) end_route(actor, true);
        step = route.ahead();
        if (step == nullptr) return nullptr;
    }
    const auto can_go = [&](bool opens_doors) {
        voxel::PathOptions options = options_of(actor);
        if (!opens_doors) options.doors.clear();
        return route.next == 0 ||
               voxel::can_take_step(scene_.world, route.steps[route.next - 1].position, step->position, options);
    };
    if (route.patience == 0) {
        route.patience = static_cast<int>((2.5f + 3 / std::max(walker.speed, 0.01f)) * steps_per_second);
        if (route.revision != scene_.world.journal().revision() && !can_go(true)) return set_back(actor), nullptr;
    }
    if (walker.speed > 0 && --route.patience == 0) return set_back(actor), nullptr;
    if (!step->door || can_go(false)) return step;
    if (!std::exchange(route.has_knocked, true)) scene_.events.push_back({actor.entity, "door", {*step->door}});
    return nullptr;
}

void WalkerSystem::move(const Actor& actor, const voxel::PathStep* step) {
    Walker& walker = actor.walker;
    if (actor.character != nullptr) {
        // While it has nowhere to go, the game may steer it.
        if (step != nullptr || walker.doing == Errand::walking) steer(*actor.character, walker, actor.feet, step);
        walker.left_at = actor.feet;
    } else {
        const Point feet = stride(scene_.world, walker, actor.feet, step);
        if (feet != actor.feet) set_world_position(scene_, actor.entity, feet);
        walker.left_at = feet;
    }
    if (step != nullptr && !(actor.character != nullptr && actor.character->faces_motion == false))
        turn_toward(*scene_.get<Transform>(actor.entity), step->position - actor.feet);
    walker.doing = walker.route.ahead() != nullptr ? Errand::walking
                   : walker.search                 ? Errand::searching
                                                   : Errand::resting;
}

Result<> WalkerSystem::take_turns() {
    // Those that come back to the end of the queue may have another turn; those that a callback adds wait.
    std::vector<Turn> ended;
    for (int left = places_per_step; left > 0 && !turns_.empty();) {
        Turn turn = std::move(turns_.front());
        turns_.pop_front();
        Walker* walker = turn.walker ? scene_.get<Walker>(turn.walker) : nullptr;
        const std::shared_ptr<voxel::PathSearch> search = walker != nullptr ? walker->search : turn.search;
        if (search) left -= search->advance(std::min(left, places_per_turn));
        if (search && !search->is_done()) {
            turns_.push_back(std::move(turn));
        } else if (turn.walker) {
            waiting_.erase(turn.walker);
            if (search) take_path(actor_of(turn.walker, *walker), search->take_path());
        } else {
            ended.push_back(std::move(turn));
        }
    }
    Result<> outcome;
    // An error loses none of the others.
    for (Turn& turn : ended)
        if (Result<> told = turn.found(turn.search->take_path()); outcome) outcome = std::move(told);
    return outcome;
}

Result<> WalkerSystem::step() {
    TRY(take_turns());
    for (auto [entity, walker] : scene_.all<Walker>()) {
        if (is_own && !is_own(entity)) continue;
        const Actor actor = actor_of(entity, walker);
        if (actor.character != nullptr) read_gait(*actor.character, walker);
        // The game has put it somewhere else.
        if (walker.left_at && glm::distance(*walker.left_at, actor.feet) > (actor.character != nullptr ? 2 : 0.3))
            drop_route(walker);
        TRY(decide(actor));
        move(actor, keep_to_route(actor));
    }
    return scene_.world.take_fault();
}

Result<> WalkerSystem::changed(EntityId entity, const ComponentPool& pool, std::string_view field) {
    if (!pool.holds<Walker>() || (field != "follow" && field != "goal")) return {};
    Walker& walker = *scene_.get<Walker>(entity);
    walker.follow = scene_.pin(walker.follow);
    // It is not made to sit out a rest between strolls.
    walker.rests_until = std::min(walker.rests_until, scene_.steps() + steps_between_chases);
    return {};
}

void WalkerSystem::shift(const Vec3& offset) {
    for (auto [entity, walker] : scene_.all<Walker>()) {
        for (voxel::PathStep& step : walker.route.steps) step.position += offset;
        if (walker.left_at) *walker.left_at += offset;
        if (walker.search) drop_route(walker);
    }
}

}  // namespace chamfer::scene
