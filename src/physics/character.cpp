#include "physics/character.hpp"

#include "physics/cells.hpp"
#include "physics/escape.hpp"
#include "physics/footwork.hpp"
#include "voxel/liquid/liquid_surface.hpp"

namespace chamfer::physics {
namespace {

constexpr double terminal_speed = 80;
constexpr double ground_reach_m = 0.02;
// Afloat, this share of its height is under water.
constexpr double draught = 0.6;
constexpr double swim_margin_m = 0.1;
constexpr double float_speed = 1;
constexpr double liquid_drag = 20;
// A shallower liquid carries it more slowly than it runs.
constexpr double carrying_depth_m = 0.4;
constexpr Point level_part{1, 0, 1};

Point limited(const Point& vector, double most) {
    const double length = glm::length(vector);
    return length <= most ? vector : std::isfinite(length) ? vector * (most / length) : Point();
}

Capsule capsule_of(const CharacterSettings& settings) {
    return {settings.radius_m, std::max(settings.height_m, 2 * settings.radius_m)};
}

void place_body(CharacterState& state, Space& space) {
    if (space.has(state.body) && std::exchange(state.body_feet, state.feet) != state.feet)
        space.teleport(state.body, {state.feet});
}

/// One step of one character.
class Step {
public:
    Step(CharacterState& state, const CharacterSettings& settings, Space& space, double seconds)
        : state_(state),
          settings_(settings),
          space_(space),
          seconds_(seconds),
          capsule_(capsule_of(settings)),
          filter_{state.layers, state.body} {
        facets_.reserve(64);
    }

    void run() {
        const Point carried = ride();
        const std::optional<double> depth = liquid_depth_now();
        state_.swimming = depth && *depth > (state_.swimming ? -swim_margin_m : swim_margin_m);
        current_ = current_now();
        accelerate(depth);
        climb();
        gather_clear();

        Footwork footwork(
            {capsule_, settings_.step_height_m, settings_.max_slope.radians, settings_.wall_slide == WallSlide::steer},
            facets_, state_.feet);
        if ((state_.grounded || state_.placed) && !state_.swimming && state_.drive.y <= 0)
            footwork.find_ground(ground_reach_m);
        if (footwork.support) state_.may_jump = true, state_.air_seconds = 0;
        const bool stood = footwork.support.has_value();
        try_jump(depth);
        if (state_.jumped) footwork.support.reset();
        move(footwork);
        if (state_.grounded && !footwork.support) {
            state_.inherited += carried / seconds_ * level_part;
            if (state_.jumped) state_.drive.y += std::max(0.0, carried.y / seconds_);
        }
        report(footwork, stood);
    }

private:
    /// Moves with the body underfoot, and says how far.
    Point ride() {
        state_.turned = 0;
        if (!state_.grounded || !space_.has(state_.ground)) return {};
        const Placement was = state_.ground_was, now = space_.placement(state_.ground);
        if (was == now) return {};
        const glm::dquat turn = glm::normalize(glm::dquat(now.rotation) * glm::conjugate(glm::dquat(was.rotation)));
        const Point move = now.position - state_.feet + turn * (state_.feet - was.position);
        if (glm::length(move) > max_speed * seconds_) return {};
        facets_.clear();
        space_.gather(capsule_.box(state_.feet).grown(Point(glm::length(move))), filter_, facets_);
        std::erase_if(facets_, [&](const Facet& facet) { return facet.body == state_.ground; });
        state_.feet = slide(capsule_, state_.feet, move, facets_);
        const Point ahead = turn * Point(0, 0, 1);
        state_.turned = static_cast<float>(std::atan2(ahead.x, ahead.z));
        return move;
    }

    /// How far it is below where it would float.
    [[nodiscard]] std::optional<double> liquid_depth_now() const {
        if (!space_.world() || settings_.swim_speed <= 0 || settings_.gravity <= 0) return std::nullopt;
        constexpr double lower = 2 * swim_margin_m;
        const auto in = voxel::immersion_at(*space_.world(), state_.feet + up * (capsule_.height * draught - lower), 2);
        return in ? std::optional(in->depth - lower) : std::nullopt;
    }

    /// How fast a liquid carries it: by the current at its waist, or else by that round its feet.
    [[nodiscard]] Point current_now() const {
        if (!space_.world() || settings_.gravity <= 0 || space_.world()->materials()->flowing().empty()) return {};
        for (const double height : {capsule_.height / 2, 0.02})
            if (const auto in = voxel::immersion_at(*space_.world(), state_.feet + up * height, carrying_depth_m);
                in && in->current != Vec3(0))
                return Point(in->current) * std::min((in->depth + height) / carrying_depth_m, 1.0);
        return {};
    }

    void accelerate(const std::optional<double>& depth) {
        const Point wanted = limited(state_.wanted, state_.swimming ? settings_.swim_speed : max_speed);
        const bool flying = settings_.gravity <= 0;
        const Point axes = flying ? Point(1) : level_part;
        const double rate =
            state_.grounded || state_.placed || flying ? settings_.acceleration : settings_.air_acceleration;
        state_.drive += limited((wanted - state_.drive) * axes, rate * seconds_);
        if (flying) state_.inherited -= limited(state_.inherited, rate * seconds_);
        if (!state_.swimming) return;
        const double rise = std::min((std::abs(wanted.y) > 0.01 ? wanted.y : float_speed) + current_.y, *depth * 4);
        const double most = (liquid_drag + 4 * std::abs(state_.drive.y)) * seconds_;
        state_.drive.y += std::clamp(rise - state_.drive.y, -most, most);
        state_.inherited -= limited(state_.inherited, liquid_drag * seconds_);
    }

    /// It goes up while it walks into something, and otherwise slides down, unless it is told which way to go.
    void climb() {
        constexpr double reach_m = 0.08;
        state_.climbing = false;
        if (!space_.world() || settings_.gravity <= 0) return;
        const double speed = climb_speed(*space_.world(), capsule_.box(state_.feet).grown({reach_m, -0.01, reach_m}));
        const double rise = state_.wanted.y != 0 ? std::clamp<double>(state_.wanted.y, -speed, speed)
                            : state_.presses     ? speed
                                                 : -speed / 2;
        // A jump runs its course.
        if (speed == 0 || (rise <= 0 && (state_.grounded || state_.swimming)) || state_.drive.y > speed) return;
        state_.climbing = true;
        state_.drive.y = rise;
        state_.inherited = {};
    }

    /// Collects all that this step can meet, after getting out of whatever it is in.
    void gather_clear() {
        const double far = glm::length((state_.drive + state_.inherited + current_) * level_part) * seconds_;
        const double fast =
            std::max<double>(std::abs(state_.drive.y), settings_.jump_speed) + settings_.gravity * seconds_;
        const double tall = fast * seconds_ + far * std::tan(settings_.max_slope.radians);
        // Sliding turns some of a fall sideways, and a stair's tread is looked for a little beyond its edge.
        const double wide = far + fast * seconds_ / 2 + 0.07;
        const Point reach(wide, tall + settings_.step_height_m + capsule_.radius, wide);
        const auto gather = [&] {
            facets_.clear();
            space_.gather(capsule_.box(state_.feet).grown(reach), filter_, facets_);
        };
        const Point start = state_.feet;
        constexpr int most_rounds = 4;
        for (int round = 0; round < most_rounds; ++round) {
            gather();
            const auto clear = pushed_clear(capsule_, state_.feet, facets_);
            if (!clear || space_.solid_at(*clear + up * (capsule_.height / 2), filter_)) break;
            if (std::exchange(state_.feet, *clear) == *clear) return;
        }
        state_.feet = way_out(space_, capsule_, start, filter_);
        state_.drive.y = 0;
        state_.placed = true;
        gather();
    }

    void try_jump(const std::optional<double>& depth) {
        const bool asked = std::exchange(state_.jump_pressed, false);
        state_.jump_wait_seconds =
            asked ? settings_.jump_buffer_seconds : state_.jump_wait_seconds - static_cast<float>(seconds_);
        const bool able =
            state_.swimming || (state_.may_jump && state_.air_seconds <= settings_.coyote_seconds + 1e-4f);
        state_.jumped = able && (asked || state_.jump_wait_seconds > 0);
        if (!state_.jumped) return;
        const bool stroke = state_.swimming && *depth > 3 * swim_margin_m;
        state_.drive.y = stroke ? settings_.swim_speed : settings_.jump_speed;
        state_.jump_wait_seconds = 0;
        state_.may_jump = state_.climbing = false;
        state_.jumped = !stroke;
        state_.swimming = stroke;
    }

    void move(Footwork& footwork) {
        const Point across = (state_.drive + state_.inherited + current_) * level_part * seconds_;
        if (footwork.support) {
            state_.drive.y = 0;
            return footwork.walk(across);
        }
        footwork.drift(across);
        const double pull = state_.swimming || state_.climbing ? 0 : settings_.gravity * seconds_;
        const double rise = (state_.drive.y - pull / 2) * seconds_;
        state_.drive.y = std::max(state_.drive.y - pull, -terminal_speed);
        if (rise > 0 && !footwork.rise(rise)) state_.drive.y = std::min(state_.drive.y, 0.0);
        if (rise < 0) footwork.fall(-rise);
        if (state_.swimming) footwork.support.reset();
    }

    void report(const Footwork& footwork, bool stood) {
        for (const Touch& bump : footwork.bumps) {
            const double speed = -glm::dot(state_.drive + state_.inherited, bump.normal);
            space_.note_touch(state_.body, bump, static_cast<float>(std::max(speed, 0.0)));
            state_.inherited = clip_to_planes(state_.inherited, {&bump.normal, 1}) * level_part;
        }
        push(footwork.bumps);
        const Point heading = Point(state_.wanted) * level_part;
        state_.presses = std::ranges::any_of(footwork.bumps, [&](const Touch& bump) {
            return glm::dot(heading, bump.normal) < -0.5 * glm::length(heading);
        });
        state_.velocity = (footwork.feet - state_.feet) / seconds_;
        // Rounded, so that on a floor at height 0 it is at 0 and not a hair below, in the cell underneath.
        state_.feet = glm::round(footwork.feet * 1e9) / 1e9 + 0.0;
        state_.grounded = footwork.support.has_value();
        state_.ground = state_.grounded ? footwork.support->touch.facet->body : BodyId::none;
        state_.ground_normal = state_.grounded ? footwork.support->normal : up;
        state_.placed = false;
        if (state_.grounded) {
            space_.note_touch(state_.body, footwork.support->touch, stood ? 0 : static_cast<float>(-state_.drive.y));
            if (space_.has(state_.ground)) state_.ground_was = space_.placement(state_.ground);
            state_.drive = (state_.drive + std::exchange(state_.inherited, {})) * level_part;
        }
        const bool is_held = state_.grounded || state_.swimming || state_.climbing;
        state_.air_seconds = is_held ? 0 : state_.air_seconds + static_cast<float>(seconds_);
        state_.may_jump = state_.grounded || state_.climbing || (state_.may_jump && !state_.swimming);
        state_.falling = state_.air_seconds > settings_.coyote_seconds + 1e-4f;
    }

    void push(std::span<const Touch> bumps) {
        const auto pushed = std::ranges::find_if(
            bumps, [](const Touch& bump) { return bump.facet->yields && std::abs(bump.normal.y) < 0.95; });
        if (pushed == bumps.end()) return;
        const Point way = -glm::normalize(pushed->normal * level_part);
        space_.push(pushed->facet->body, way, static_cast<float>(glm::dot(state_.drive, way)),
                    static_cast<float>(settings_.strength_n * seconds_));
    }

    CharacterState& state_;
    const CharacterSettings& settings_;
    Space& space_;
    double seconds_;
    Capsule capsule_;
    Filter filter_;
    Point current_;
    std::vector<Facet> facets_;
};

}  // namespace

Result<> fit_character_body(CharacterState& state, const CharacterSettings& settings, Space& space) {
    const Capsule capsule = capsule_of(settings);
    const Vec2 size(2 * capsule.radius, capsule.height);
    if (space.has(state.body) && state.body_size == size && state.body_layers == state.layers) return {};
    const BodyDescription description{.shape = {ShapeKind::capsule, {size, size.x}, {0, size.y / 2, 0}},
                                      .placement = {state.feet},
                                      .motion = Motion::kinematic,
                                      .layers = state.layers,
                                      .owner = state.owner,
                                      .life = state.life,
                                      .friction = 0};
    if (space.has(state.body))
        TRY(space.change(state.body, description));
    else
        state.body = TRY(space.add(description));
    state.body_feet = state.feet;
    state.body_size = size;
    state.body_layers = state.layers;
    return {};
}

Result<> step_character(CharacterState& state, const CharacterSettings& settings, Space& space, float seconds) {
    TRY(fit_character_body(state, settings, space));
    Step(state, settings, space, seconds).run();
    place_body(state, space);
    space.note_travel(state.body, state.velocity * seconds);
    return {};
}

bool character_ready(const CharacterState& state, const CharacterSettings& settings, const Space& space) {
    const double reach = 3 + settings.step_height_m + glm::length(state.drive + state.inherited) * 2 * step_seconds;
    return !space.world() ||
           cells_ready(*space.world(), cells_in(capsule_of(settings).box(state.feet).grown(Point(reach))));
}

void teleport_character(CharacterState& state, Space& space, const Point& feet) {
    state.feet = glm::clamp(feet, -max_coordinate_m, max_coordinate_m);
    state.drive.y = 0;
    state.inherited = {};
    state.air_seconds = 0;
    state.grounded = state.may_jump = false;
    state.placed = true;
    place_body(state, space);
}

void shift_character(CharacterState& state, Space& space, const Point& by) {
    state.feet += by;
    state.ground_was.position += by;
    place_body(state, space);
}

void launch_character(CharacterState& state, const Vec3& velocity) {
    const Point thrown = limited(velocity, max_speed);
    state.inherited = thrown * level_part;
    state.drive.y = thrown.y;
    state.grounded = state.may_jump = state.placed = false;
}

}  // namespace chamfer::physics
