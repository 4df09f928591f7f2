#include "sim/together/tracker.hpp"

#include "scene/camera.hpp"
#include "scene/camera_rig.hpp"
#include "scene/models/model.hpp"
#include "scene/particles.hpp"
#include "scene/sharing.hpp"
#include "voxel/world.hpp"

namespace chamfer::sim::together {
namespace {

constexpr double square_m = 64;
/// What is seen from further than this beyond a player's sight is kept apart, and tried for everyone.
constexpr float largest_in_square_m = 16;
constexpr std::pair<int, int> wide_square{INT32_MIN, INT32_MIN};
/// So that one on the edge of sight does not come and go.
constexpr double parting_margin_m = 8;
/// These are measured in pixels, so distance says nothing about them.
constexpr std::array<std::string_view, 12> flat_components{"sprite",   "label",  "tilemap",     "camera2d",
                                                           "pipe",     "ground", "raster",      "corridor",
                                                           "parallax", "body2d", "character2d", "light2d"};

int square_of(double coordinate) {
    return static_cast<int>(std::floor(std::clamp(coordinate, -1e9, 1e9) / square_m));
}

}  // namespace

physics::Placement Tracked::placement_at(std::int64_t moment) const {
    const auto next =
        std::ranges::upper_bound(past, moment, {}, [](const Pose& pose) { return pose.step * moments_per_step; });
    if (next == past.begin()) return next->placement;
    const Pose& before = *(next - 1);
    const std::int64_t since = moment - before.step * moments_per_step;
    if (next == past.end() || since == 0 || before.placement == next->placement) return before.placement;
    const double share =
        static_cast<double>(since) / static_cast<double>((next->step - before.step) * moments_per_step);
    return {before.placement.position + (next->placement.position - before.placement.position) * share,
            glm::slerp(before.placement.rotation, next->placement.rotation, static_cast<float>(share))};
}

Tracker::Tracker(scene::Scene& scene) : scene_(scene), gaits_(Gait::all_in(scene)) {
    for (const auto& pool : scene.pools())
        if (std::ranges::contains(flat_components, pool->name)) flat_pools_.push_back(pool.get());
}

Tracked& Tracker::track(EntityId entity) {
    Tracked& tracked = tracked_[entity.value];
    if (tracked.born != 0 && scene_.exists(tracked.entity)) return tracked;
    unfile(tracked);
    std::erase_if(recent_, [&](const Recent& recent) { return recent.tracked == &tracked; });
    return tracked = {.entity = scene_.pin({entity.value}), .born = clock_ + 1};
}

Tracked* Tracker::find(EntityId entity) {
    const auto found = tracked_.find(entity.value);
    return found != tracked_.end() && !found->second.past.empty() ? &found->second : nullptr;
}

void Tracker::touch(EntityId entity, const scene::ComponentPool& pool) {
    if (pool.holds<scene::Transform>()) return;
    if (Tracked* tracked = find(entity)) tracked->is_dirty = tracked->needs_measuring = true;
}

bool Tracker::is_flat(EntityId entity) const {
    const auto* particles = scene_.get<scene::Particles>(entity);
    return std::ranges::any_of(flat_pools_, [&](auto* pool) { return scene_.find(entity, *pool) != nullptr; }) ||
           (particles != nullptr && particles->space != draw::ParticleSpace::world);
}

void Tracker::measure(Tracked& tracked) {
    const EntityId entity = tracked.entity;
    const auto* sharing = scene_.get<scene::Sharing>(entity);
    tracked.needs_measuring = false;
    tracked.gait = Gait::of(gaits_, scene_, entity);
    tracked.extent_m = extents_.of(scene_, entity);
    tracked.is_hidden = sharing != nullptr && sharing->hidden;
    tracked.is_flat = is_flat(entity);
    tracked.range_m = tracked.is_flat || scene_.get<scene::Camera>(entity) != nullptr
                          ? std::numeric_limits<float>::infinity()
                          : tracked.extent_m + (sharing != nullptr ? sharing->range_m : 0);
    tracked.places_itself =
        scene_.get<scene::CameraRig>(entity) != nullptr || scene_.get<scene::Attachment>(entity) != nullptr;
    tracked.is_solid = is_rewound_for_walking(scene_, entity);
}

void Tracker::follow(Tracked& tracked, const scene::Transform& transform) {
    const scene::EntityInfo& info = *scene_.info(tracked.entity);
    const bool is_new = tracked.past.empty(), has_new_parent = info.parent != tracked.parent;
    if (has_new_parent || info.name != tracked.name || transform.scale != tracked.scale) {
        tracked.needs_measuring |= transform.scale != tracked.scale;
        std::tie(tracked.name, tracked.parent, tracked.scale) = std::tie(info.name, info.parent, transform.scale);
        tracked.head_changed = clock_;
    }
    const bool was_measured = tracked.needs_measuring;
    if (was_measured) measure(tracked);

    Motion& motion = tracked.motion;
    const std::uint8_t stance = tracked.gait != nullptr ? tracked.gait->read(scene_, tracked.entity, motion.stance) : 0;
    if (transform.position != motion.position || transform.rotation.quat() != motion.rotation ||
        stance != motion.stance || is_new || has_new_parent) {
        // As `Transform::matrix_between_steps` has it, but for what is measured in pixels.
        const bool jumps =
            !transform.before || glm::distance(transform.position, motion.position) > (tracked.is_flat ? 128 : 8);
        motion = {{tracked.entity.value},    transform.position,
                  transform.rotation.quat(), stance,
                  motion.cut != jumps,       static_cast<bool>(info.parent)};
        tracked.moved_step = step_;
        tracked.is_moving = !is_new && !tracked.places_itself;
    }
    if (has_new_parent) tracked.pose_changed = clock_;
    if (tracked.is_moving && step_ >= tracked.moved_step + settling_steps) {
        tracked.is_moving = false;
        tracked.pose_changed = clock_;
    }

    const physics::Placement now =
        info.parent ? world_placement(scene_, tracked.entity) : physics::Placement{motion.position, motion.rotation};
    std::deque<Tracked::Pose>& past = tracked.past;
    const bool has_moved = is_new || now != past.back().placement;
    if (has_moved) {
        if (!is_new && past.back().step == step_) past.pop_back();
        if (!past.empty() && past.back().step < step_ - 1) past.push_back({step_ - 1, past.back().placement});
        past.push_back({step_, now});
    }
    while (past.size() > 1 && past[1].step <= step_ - remembered_steps) past.pop_front();
    if (has_moved || was_measured) file(tracked);
    if (past.size() > 1) {
        const double travel = std::max(glm::distance(past.front().placement.position, now.position),
                                       glm::distance(past[past.size() / 2].placement.position, now.position));
        recent_.push_back({&tracked, now.position, tracked.extent_m + 1.5 * travel});
    }
}

void Tracker::file(Tracked& tracked) {
    const std::pair square = tracked.range_m > largest_in_square_m
                                 ? wide_square
                                 : std::pair(square_of(tracked.position().x), square_of(tracked.position().z));
    if (tracked.square == square) return;
    unfile(tracked);
    squares_[*(tracked.square = square)].insert(&tracked);
}

void Tracker::unfile(Tracked& tracked) {
    if (!tracked.square) return;
    const auto square = squares_.find(*std::exchange(tracked.square, std::nullopt));
    square->second.erase(&tracked);
    if (square->second.empty()) squares_.erase(square);
}

void Tracker::look(std::int64_t step) {
    recent_.clear();
    std::vector<std::pair<Tracked*, const scene::Transform*>> living;
    auto next = tracked_.begin();
    const auto drop_before = [&](std::uint64_t id) {
        for (; next != tracked_.end() && next->first < id; next = tracked_.erase(next)) unfile(next->second);
    };
    for (auto [entity, transform] : scene_.all<scene::Transform>()) {
        if (entity.value >= last_server_entity) break;
        drop_before(entity.value);
        const bool is_listed = next != tracked_.end() && next->first == entity.value;
        living.emplace_back(is_listed && scene_.exists(next->second.entity) ? &next->second : &track(entity),
                            &transform);
        if (is_listed) ++next;
    }
    drop_before(UINT64_MAX);
    ++clock_;
    step_ = step;
    for (const auto& [tracked, transform] : living) follow(*tracked, *transform);
}

std::vector<Tracked*> Tracker::seen_by(const Sight& sight, const std::function<bool(EntityId)>& is_known) {
    const voxel::World& world = scene_.world;
    const bool wraps = world.wrap() != IVec3(0);
    std::vector<Tracked*> seen;
    const auto add_with_ancestors = [&](Tracked* tracked) {
        const std::size_t before = seen.size();
        for (; tracked != nullptr; tracked = tracked->parent ? find(tracked->parent) : nullptr) {
            if (tracked->is_hidden) return seen.resize(before);
            seen.push_back(tracked);
        }
    };
    const auto consider = [&](const std::set<Tracked*>& square) {
        for (Tracked* tracked : square) {
            const Point shift = wraps ? world.shift_toward(tracked->position(), sight.centre) : Point();
            const double beyond =
                glm::distance(tracked->position() + shift, sight.centre) - sight.radius_m - tracked->range_m;
            if (beyond <= 0 || sight.is_flat || (beyond <= parting_margin_m && is_known(tracked->entity)))
                add_with_ancestors(tracked);
        }
    };
    if (wraps || sight.is_flat) {
        for (const auto& [place, square] : squares_) consider(square);
    } else {
        const double reach = sight.radius_m + largest_in_square_m + parting_margin_m;
        for (int x = square_of(sight.centre.x - reach); x <= square_of(sight.centre.x + reach); ++x)
            for (auto square = squares_.lower_bound({x, square_of(sight.centre.z - reach)});
                 square != squares_.end() && square->first <= std::pair(x, square_of(sight.centre.z + reach)); ++square)
                consider(square->second);
        if (const auto wide = squares_.find(wide_square); wide != squares_.end()) consider(wide->second);
    }
    std::ranges::sort(seen, [](const Tracked* a, const Tracked* b) { return a->entity.value < b->entity.value; });
    seen.erase(std::ranges::unique(seen).begin(), seen.end());
    return seen;
}

std::vector<Posed> Tracker::solids_near(const Point& place, double reach, EntityId except, std::int64_t moment,
                                        std::int64_t moment_before) const {
    std::vector<Posed> found;
    for (const auto& [tracked, position, reach_m] : recent_) {
        const double most = reach_m + reach;
        if (std::abs(position.x - place.x) > most) continue;
        if (!tracked->is_solid || tracked->entity == except) continue;
        const physics::Placement then = tracked->placement_at(moment);
        if (std::min(glm::distance(then.position, place), glm::distance(position, place)) <= tracked->extent_m + reach)
            found.push_back({tracked->entity, then, tracked->placement_at(moment_before)});
    }
    return found;
}

std::vector<Posed> Tracker::moved_since(const Sight& sight, std::int64_t moment) const {
    std::vector<Posed> found;
    for (const auto& [tracked, position, reach_m] : recent_)
        if (tracked->entity != sight.own &&
            glm::distance(position, sight.centre) <= sight.radius_m + reach_m + tracked->range_m)
            found.push_back({tracked->entity, tracked->placement_at(moment), tracked->placement_at(moment)});
    return found;
}

}  // namespace chamfer::sim::together
