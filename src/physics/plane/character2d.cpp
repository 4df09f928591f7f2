#include "physics/plane/character2d.hpp"

#include <algorithm>

#include "physics/plane/sweeper.hpp"

namespace chamfer::physics {
namespace {

/// A move is made in parts no longer than this, so that it follows the ground closely.
constexpr double longest_stride_px = 4;
constexpr double feeler_px = 0.05;
constexpr double drop_depth_px = 4;
constexpr double time_slack = 1e-6;

Point2 approached(Point2 from, Point2 to, const std::optional<float>& rate, double seconds) {
    const double gap = glm::distance(from, to);
    return !rate || gap <= *rate * seconds ? to : from + (to - from) * (*rate * seconds / gap);
}

Point2 within_max_speed(Point2 wanted, const Character2dSettings& settings) {
    const double most = settings.max_speed;
    if (settings.gravity > 0) return glm::clamp(wanted, -most, most);
    wanted = glm::clamp(wanted, -1e30, 1e30);
    return glm::length(wanted) > most ? glm::normalize(wanted) * most : wanted;
}

/// One step of one character.
class Turn2d {
public:
    Turn2d(Character2dState& state, const Character2dWish& wish, const Character2dSettings& settings,
           const Surroundings& around, const Filter2d& filter, double seconds)
        : state_(state),
          wish_(wish),
          settings_(settings),
          around_(around),
          seconds_(seconds),
          wanted_(within_max_speed(wish.velocity, settings)),
          box_(settings, around, filter, state.base) {}

    std::vector<Touch2d> take() {
        const bool was_grounded = state_.grounded;
        state_.jumped = state_.ceiling = state_.is_launched = false;
        state_.wall = 0;
        // By then it is too deep to be caught again, also by a floor that springs back.
        state_.is_dropping &= settings_.gravity * state_.air_seconds * state_.air_seconds / 2 < drop_depth_px;
        box_.heeds_one_way &= !state_.is_dropping;
        follow_solids();
        const Point2 start = box_.at;
        if (settings_.gravity == 0) {
            roam();
        } else {
            grip_ladder();
            take_jump();
            if (state_.climbing)
                climb();
            else
                run();
        }
        state_.velocity.x = (box_.at.x - start.x) / seconds_;
        if (settings_.gravity == 0 || state_.climbing)
            state_.velocity.y = (box_.at.y - start.y) / seconds_;
        else if (state_.grounded)
            state_.velocity.y = 0 - state_.velocity.x * state_.ground_normal.x / state_.ground_normal.y + 0.0;
        else
            state_.velocity.y = state_.fall_speed;
        state_.landed = state_.grounded && !was_grounded;
        finish();
        return std::move(touches_);
    }

private:
    [[nodiscard]] double reach() const {
        const auto longest = [](Point2 one) { return std::max(std::abs(one.x), std::abs(one.y)); };
        const double along = (std::max(longest(state_.drive), longest(wanted_)) + longest(state_.thrown)) * seconds_ +
                             2 * longest(carried_);
        const double down = (std::abs(state_.fall_speed) + settings_.jump_speed + settings_.gravity * seconds_);
        return (along + settings_.width) * (1 + box_.steepest) + down * seconds_ + settings_.step_height + 2;
    }

    void follow_solids() {
        const bool rides = settings_.gravity > 0 && state_.ground != SolidId::none;
        if (rides) carried_ = around_.carry(state_.ground, box_.at);
        box_.look(reach());
        if (auto held = carried_ != Point2() ? box_.ride(state_.ground, carried_) : std::nullopt) {
            held->speed += std::max(-state_.drive.x * held->normal.x, 0.0);
            touches_.push_back(*held);
        }
        const Point2 before = box_.at;
        if (!state_.placed) box_.give_way(rides ? state_.ground : SolidId::none, touches_);
        state_.crushed = !box_.get_free(state_.placed);
        if (box_.at != before) box_.look(reach());
        // What has come up under it is now its ground, though it has not fallen onto that.
        const bool is_lifted = box_.at.y < before.y && state_.fall_speed >= 0;
        const Point2 thrown = state_.thrown;
        if ((state_.placed || is_lifted) && settings_.gravity > 0 && state_.fall_speed >= 0 && !state_.grounded)
            keep_to_ground(feeler_px);
        if (std::exchange(state_.placed, false)) state_.thrown = thrown;
    }

    void stand_on(const Sweeper::Stop& floor) {
        touches_.push_back(box_.touch(floor, {0, state_.fall_speed}));
        if (!state_.grounded) state_.thrown = {};
        state_.grounded = state_.may_jump = true;
        state_.climbing = state_.may_cut = state_.is_dropping = false;
        state_.ground = floor.piece->solid;
        state_.ground_normal = box_.is_floor(floor.normal) ? floor.normal : Point2(0, -1);
        state_.fall_speed = state_.air_seconds = 0;
    }

    void leave_ground() {
        state_.thrown.x += carried_.x / seconds_;
        head_start_ += carried_.x;
        state_.grounded = state_.climbing = false;
        state_.ground = SolidId::none;
        carried_ = {};
    }

    bool keep_to_ground(double drop) {
        const std::optional<Sweeper::Stop> floor = box_.probe({0, drop});
        if (!floor || !box_.is_floor(floor->normal)) return false;
        box_.at.y += drop * floor->share;
        stand_on(*floor);
        return true;
    }

    void meet(const Sweeper::Stop& stop, Point2 velocity) {
        touches_.push_back(box_.touch(stop, velocity));
        if (box_.is_floor(-stop.normal))
            state_.ceiling = true;
        else if (!box_.is_floor(stop.normal))
            state_.wall = stop.normal.x < 0 ? 1 : -1;
        state_.thrown -= stop.normal * std::min(glm::dot(state_.thrown, stop.normal), 0.0);
    }

    /// A doorway takes one who heads at it a little out of line, or who has slid past it since `start`.
    bool enter_opening(const Sweeper::Stop& wall, Point2 start) {
        const Point2 along(-wall.normal.y, wall.normal.x);
        const double pressing = -glm::dot(wanted_, wall.normal), sliding = glm::dot(wanted_, along);
        if (pressing <= 0 || wall.normal.x * wall.normal.y != 0 || wall.piece->yields) return false;
        if (box_.round_corner(-wall.normal, along * glm::dot(start - box_.at, along))) return true;
        const Point2 most = along * double{settings_.step_height};
        return std::abs(sliding) < pressing / 3 &&
               (box_.round_corner(-wall.normal, most) || box_.round_corner(-wall.normal, -most));
    }

    void roam() {
        state_.drive = approached(state_.drive, wanted_, settings_.acceleration, seconds_);
        const Point2 velocity = state_.drive + state_.thrown;
        state_.grounded = state_.climbing = false;
        state_.ground = SolidId::none;
        state_.fall_speed = 0;
        const Point2 start = box_.at;
        std::vector<Sweeper::Stop> stops = box_.slide(velocity * seconds_);
        if (!stops.empty()) {
            const Point2 met = start + velocity * seconds_ * stops.front().share;
            if (enter_opening(stops.front(), met)) stops.clear();
        }
        for (const Sweeper::Stop& stop : stops) {
            meet(stop, velocity);
            state_.grounded |= box_.is_floor(stop.normal);
        }
        state_.thrown = approached(state_.thrown, {}, settings_.friction, seconds_);
    }

    [[nodiscard]] bool is_at_ladder() const { return box_.ladder(-settings_.height / 2, -feeler_px).has_value(); }
    [[nodiscard]] bool is_over_ladder() const { return box_.ladder(feeler_px, 2 * feeler_px).has_value(); }

    void grip_ladder() {
        if (state_.climbing && !is_at_ladder() && !is_over_ladder()) leave_ground();
        if (state_.climbing || wanted_.y == 0 || state_.fall_speed < 0) return;
        if (wanted_.y > 0 && state_.grounded ? !is_over_ladder() : !is_at_ladder()) return;
        leave_ground();
        state_.climbing = true;
        state_.is_dropping = false;
        state_.thrown = {};
        state_.fall_speed = 0;
    }

    void take_jump() {
        if (wish_.jump) {
            state_.jump_wait_seconds = settings_.jump_buffer_seconds + time_slack;
            state_.cuts_next_jump = false;
        }
        if (wish_.drop && state_.grounded) drop();
        const bool has_footing = state_.grounded || state_.climbing ||
                                 (state_.may_jump && state_.air_seconds <= settings_.coyote_seconds + time_slack);
        if (state_.jump_wait_seconds > 0 && has_footing) {
            state_.fall_speed = std::min(carried_.y / seconds_, 0.0) - settings_.jump_speed;
            leave_ground();
            state_.jumped = state_.may_cut = true;
            state_.may_jump = false;
            state_.jump_wait_seconds = 0;
        }
        // A button that is let go before the landing cuts the jump that was waiting for it.
        state_.cuts_next_jump |= wish_.cut_jump && state_.jump_wait_seconds > 0;
        const bool cuts = wish_.cut_jump || (state_.jumped && std::exchange(state_.cuts_next_jump, false));
        if (cuts && state_.fall_speed < 0 && std::exchange(state_.may_cut, false))
            state_.fall_speed *= settings_.jump_cut;
        state_.jump_wait_seconds = std::max(state_.jump_wait_seconds - seconds_, 0.0);
    }

    void drop() {
        box_.heeds_one_way = false;
        if (!box_.probe({0, feeler_px})) {
            box_.at.y += feeler_px;
            state_.fall_speed = std::max(carried_.y / seconds_, 0.0);
            state_.jump_wait_seconds = 0;
            state_.may_jump = false;
            state_.is_dropping = true;
            leave_ground();
        }
        box_.heeds_one_way = !state_.is_dropping;
    }

    /// Goes toward the ladder's middle if the way on is open there, so that a narrow shaft needs no aiming.
    bool line_up(double along) {
        const std::optional<double> middle = box_.ladder(-settings_.height / 2, 2 * feeler_px);
        if (!middle || wanted_.x != 0) return false;
        const double aside = std::clamp<double>(*middle - box_.at.x, -settings_.width, settings_.width);
        if (box_.probe({aside, 0})) return false;
        const Point2 start = std::exchange(box_.at, box_.at + Point2(aside, 0));
        const bool is_open = !box_.probe({0, along});
        box_.at = start + Point2(is_open ? std::clamp(aside, -std::abs(along), std::abs(along)) : 0, 0);
        return is_open;
    }

    void climb() {
        state_.drive = {wanted_.x, 0};
        state_.may_jump = true;
        state_.air_seconds = 0;
        if (const auto wall = box_.stride(wanted_.x * seconds_, 0)) meet(*wall, wanted_);
        const double along = wanted_.y * seconds_;
        box_.heeds_one_way = !is_over_ladder();
        const std::optional<Sweeper::Stop> stop = box_.advance({0, along});
        const bool lines_up = stop && line_up(along);
        box_.heeds_one_way = true;
        if (lines_up) return;
        if (stop && along > 0) return stand_on(*stop);
        if (stop) meet(*stop, wanted_);
        if (along < 0 && !is_at_ladder()) keep_to_ground(feeler_px - along + feeler_px);
    }

    /// False once something has stopped it.
    bool fall(double down) {
        Point2 move(0, down);
        for (int turn = 0; turn < 3; ++turn) {
            const std::optional<Sweeper::Stop> stop = box_.advance(move);
            if (!stop) return true;
            const bool is_wedged = move.x * stop->normal.x < 0;
            if (down >= 0 && (box_.is_floor(stop->normal) || is_wedged)) {
                stand_on(*stop);
                return false;
            }
            meet(*stop, {0, state_.fall_speed});
            if (down < 0 && (box_.is_floor(-stop->normal) || is_wedged)) {
                state_.ceiling = true;
                state_.fall_speed = 0;
                return false;
            }
            move *= 1 - stop->share;
            move -= stop->normal * glm::dot(move, stop->normal);
        }
        return true;
    }

    void run() {
        const std::optional<float>& rate =
            !state_.grounded && settings_.air_acceleration ? settings_.air_acceleration : settings_.acceleration;
        state_.drive = approached({state_.drive.x, 0}, {wanted_.x, 0}, rate, seconds_);
        if (state_.grounded) state_.thrown = approached(state_.thrown, {}, settings_.friction, seconds_);
        const double speed = state_.drive.x + state_.thrown.x;
        const double top_speed = std::max<double>(settings_.max_fall_speed, 0);
        const double later = std::min(state_.fall_speed + settings_.gravity * seconds_, top_speed);
        const Point2 whole =
            Point2(speed, (std::min(state_.fall_speed, top_speed) + later) / 2) * seconds_ - Point2(head_start_, 0);
        const int parts = 1 + static_cast<int>(std::max(std::abs(whole.x), std::abs(whole.y)) / longest_stride_px);
        const Point2 part = whole / static_cast<double>(parts);

        bool falls_freely = true;
        for (int i = 0; i < parts; ++i) {
            const Point2 from = box_.at;
            if (const auto wall = box_.stride(part.x, state_.grounded ? settings_.step_height : 0))
                meet(*wall, {speed + carried_.x / seconds_, 0});
            if (state_.grounded) box_.step_onto_one_way(from, carried_ != Point2());
            const double drop =
                from.y - box_.at.y + std::abs(part.x) * box_.steepest + settings_.step_height + feeler_px;
            if (state_.grounded && !keep_to_ground(drop)) leave_ground();
            if (!state_.grounded && falls_freely) falls_freely = fall(part.y);
        }
        state_.thrown.y = 0;
        if (state_.grounded) return;
        if (falls_freely) state_.fall_speed = later;
        state_.air_seconds += seconds_;
    }

    void finish() {
        for (const int side : {-1, 1}) {
            const auto wall = state_.wall == 0 ? box_.probe({side * feeler_px, 0}) : std::nullopt;
            if (wall && !box_.is_floor(wall->normal) && !box_.is_floor(-wall->normal)) meet(*wall, {});
        }
        box_.add_overlaps(touches_);
        const auto ground_normal = state_.grounded ? std::optional(state_.ground_normal) : std::nullopt;
        state_.sink = settings_.gravity > 0 ? box_.sink(state_.sink, ground_normal) : 0;
        state_.base = glm::clamp(box_.at, -max_coordinate_m, max_coordinate_m - state_.sink);
    }

    Character2dState& state_;
    const Character2dWish& wish_;
    const Character2dSettings& settings_;
    const Surroundings& around_;
    const double seconds_;
    const Point2 wanted_;
    Sweeper box_;
    Point2 carried_;         ///< By its ground, in this step.
    double head_start_ = 0;  ///< Of this step's way, the part that the ground which it has left took it.
    std::vector<Touch2d> touches_;
};

}  // namespace

Convex box_of(const Character2dSettings& settings) {
    return Convex(Area{{-settings.width / 2.0, -settings.height}, {settings.width / 2.0, 0}}.corners());
}

std::vector<Touch2d> step_character2d(Character2dState& state, const Character2dWish& wish,
                                      const Character2dSettings& settings, const Surroundings& around,
                                      const Filter2d& filter, double seconds) {
    return Turn2d(state, wish, settings, around, filter, seconds).take();
}

void teleport_character2d(Character2dState& state, Point2 feet) {
    // What has not yet had a step keeps its launch, so the two may be asked for in either order.
    const Character2dState last = std::exchange(state, {.base = feet, .drive = state.drive});
    if (last.is_launched) state.thrown = last.thrown, state.fall_speed = last.fall_speed, state.is_launched = true;
}

void nudge_character2d(Character2dState& state, Point2 by) {
    state.base += by;
    state.placed = true;
    // Lifted, it is not to be pulled back down as over a step.
    if (by.y >= 0 || !state.grounded) return;
    state.grounded = false;
    state.ground = SolidId::none;
}

bool grow_character2d(Character2dState& state, Vec2 old_size, const Character2dSettings& settings,
                      const Surroundings& around, const Filter2d& filter) {
    Sweeper box(settings, around, filter, state.base);
    const double aside = (settings.width - old_size.x) / 2.0, up = aside * box.steepest;
    box.look(aside + up + 1);
    for (const Point2 shift : {Point2(), Point2(aside, 0), Point2(-aside, 0), Point2(0, -up)}) {
        box.at = state.base + shift;
        if (!box.is_free()) continue;
        state.base = box.at;
        return true;
    }
    return false;
}

void launch_character2d(Character2dState& state, const Character2dSettings& settings, Point2 velocity) {
    state.thrown = state.velocity = glm::clamp(velocity, -max_speed_px, max_speed_px);
    state.is_launched = true;
    if (settings.gravity == 0) return;
    state.fall_speed = std::exchange(state.thrown.y, 0);
    state.climbing = state.may_cut = false;
    if (state.grounded && state.fall_speed >= 0) return;
    state.grounded = state.may_jump = false;
    state.ground = SolidId::none;
}

}  // namespace chamfer::physics
