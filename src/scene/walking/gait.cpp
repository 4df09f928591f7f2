#include "scene/walking/gait.hpp"

#include "scene/physics/character.hpp"
#include "voxel/raycast.hpp"

namespace chamfer::scene {
namespace {

constexpr float walker_gravity = 20, fastest_fall = 40;
/// Where it feels for the ground from, and how far down it keeps to that instead of falling.
constexpr double knee_m = 0.55, cling_m = 0.55;
constexpr float stroll_turn_speed = 9;

/// The highest under it, down to `depth` below its feet. Inside a solid part, that is the knee.
std::optional<double> ground_under(const voxel::World& world, const Point& feet, int width, double depth) {
    std::optional<double> highest;
    bool is_buried = false;
    for (int i = 0; i < width * width; ++i) {
        const IVec2 column(i % width, i / width);
        const Point knee = feet + Point(column.x - (width - 1) / 2.0, knee_m, column.y - (width - 1) / 2.0);
        const auto hit =
            raycast(world, knee, {0, -1, 0}, static_cast<float>(knee_m + depth), voxel::RayStops::colliding);
        is_buried |= hit && hit->distance == 0;
        if (hit && hit->distance > 0) highest = std::max(highest.value_or(hit->position.y), hit->position.y);
    }
    return is_buried ? feet.y + knee_m : highest;
}

bool is_afloat(const voxel::World& world, const Walker& walker, const Point& feet) {
    if (!walker.swim && !walker.dive) return false;
    const voxel::MaterialId id = material_at(world, feet + Point(0, 0.05, 0));
    return world.materials()->traits(id).liquid;
}

/// Beside it, if a block has taken the place of a narrow walker. Otherwise `settle` brings it up.
std::optional<Point> way_out(const voxel::World& world, const Walker& walker, const Point& feet) {
    const auto is_solid = [&](const Point& point) {
        return world.materials()->traits(material_at(world, point + Point(0, knee_m, 0))).collides;
    };
    if (walker.width > 1 || !is_solid(feet)) return std::nullopt;
    for (const Point& way : {Point(1, 0, 0), Point(-1, 0, 0), Point(0, 0, 1), Point(0, 0, -1)}) {
        const Point beside = glm::floor(feet + Point(0, knee_m, 0)) + Point(0.5, 0, 0.5) + way;
        const auto is_taken = [&](int up) { return is_solid(beside + Point(0, up, 0)); };
        if (std::ranges::none_of(std::views::iota(0, walker.height), is_taken)) return beside;
    }
    return std::nullopt;
}

Point move_toward(const Point& from, const Point& to, double most) {
    const double length = glm::distance(from, to);
    return length <= most ? to : from + (to - from) * (most / length);
}

/// Its height after a step on the ground or in the air. It goes no lower than `lowest`.
double settle(const voxel::World& world, Walker& walker, const Point& feet, double lowest) {
    const bool was_grounded = walker.grounded && !walker.jumped;
    const float rise = was_grounded ? 0 : std::max(walker.velocity.y - walker_gravity * step_seconds, -fastest_fall);
    const double free = feet.y + rise * step_seconds;
    const double ground = std::max(
        ground_under(world, feet, walker.width, was_grounded ? cling_m : std::max(feet.y - free, 0.0)).value_or(lowest),
        lowest);
    walker.grounded = rise <= 0 && ground >= (was_grounded ? feet.y - cling_m : free);
    // A stair is taken over a few steps.
    const double most = std::max(6.0, 2.0 * walker.speed) * step_seconds;
    return walker.grounded ? std::clamp(ground, was_grounded ? feet.y - most : free, feet.y + most) : free;
}

}  // namespace

void read_gait(const Character& character, Walker& walker) {
    walker.velocity = character.velocity;
    walker.grounded = character.grounded;
    walker.jumped = character.jumped;
    walker.falling = character.falling;
    walker.swimming = character.swimming;
}

void steer(Character& character, const Walker& walker, const Point& feet, const voxel::PathStep* step) {
    if (step == nullptr) return character.move({});
    const Vec3 gap = step->position - feet;
    Vec3 way(gap.x, 0, gap.z);
    // In the air it has less grip, so it slows sooner.
    const float braking_m = character.grounded ? 0.3f : 0.5f;
    if (step->climb && walker.width == 1) {
        // It leans on the ladder, which lies the way that the step is off the middle of its cell.
        const Vec3 off = Vec3(glm::fract(step->position) - 0.5) * Vec3(1, 0, 1);
        // From the top it first has to get clear of the edge.
        way += character.grounded && gap.y < -0.3f ? -off : off;
    }
    Vec3 wanted = way * (walker.speed / std::max(glm::length(way), braking_m));
    if (step->climb) wanted.y = std::clamp((gap.y + 0.05f) * 12, -walker.speed, std::max(walker.speed, 2.0f));
    if (character.swimming && walker.dive) wanted.y = std::clamp(gap.y * 4, -walker.speed, walker.speed);
    character.move(wanted);
    // A wide capsule is not always where the path's box would be, so it also jumps at what stops it.
    const bool is_stopped = character.radius_m > 0.475f && character.state.presses && gap.y > character.step_height_m;
    if ((step->jump && (character.grounded || character.swimming) && gap.y > -0.3f) ||
        (is_stopped && character.grounded))
        character.jump();
}

Point stride(const voxel::World& world, Walker& walker, const Point& feet, const voxel::PathStep* step) {
    const std::uint64_t revision = world.journal().revision();
    walker.jumped = false;
    if (step == nullptr && (walker.grounded || walker.swimming) && walker.left_at == feet &&
        walker.stood_revision == revision && (walker.velocity.y == 0 || walker.swimming)) {
        walker.velocity = {};
        return feet;
    }
    if (!voxel::is_addressable(feet)) return feet;
    walker.stood_revision = revision;
    if (const std::optional<Point> beside = step == nullptr ? way_out(world, walker, feet) : std::nullopt) {
        walker.grounded = false;
        walker.velocity = {};
        return *beside;
    }
    const double pace = walker.speed * step_seconds;
    const Route& route = walker.route;
    Point next = feet;
    walker.swimming =
        !(step != nullptr && step->jump) && is_afloat(world, walker, feet) &&
        (step == nullptr ? !walker.grounded : step->swim || (walker.swimming && step->position.y < feet.y + 0.6));
    if (step != nullptr && (step->climb || walker.swimming)) {
        // Over the top of a ladder it goes up before it goes across, and across before it goes down.
        const Point corner = step->position.y > feet.y ? Point(feet.x, step->position.y, feet.z)
                                                       : Point(step->position.x, feet.y, step->position.z);
        next = move_toward(feet, step->climb && corner != feet ? corner : step->position, pace);
        walker.grounded = false;
    } else if (walker.swimming) {
        // One that cannot dive comes up.
        if (!walker.dive && is_afloat(world, walker, feet + Point(0, 1, 0)))
            next.y += step_seconds, walker.stood_revision = 0;
    } else {
        double lowest = -max_coordinate_m;
        if (step != nullptr) {
            const Point& to = step->position;
            const bool is_below = step->jump && feet.y < to.y - 0.3;
            if (!is_below || glm::length(glm::dvec2(to.x - feet.x, to.z - feet.z)) > 0.85)
                next = move_toward(feet, {to.x, feet.y, to.z}, pace);
            if (route.next > 0 && route.revision == revision)
                lowest = std::min({route.steps[route.next - 1].position.y, to.y, feet.y});
            walker.jumped = is_below && (walker.grounded || is_afloat(world, walker, feet)) && walker.velocity.y < 2;
            if (walker.jumped)
                walker.velocity.y = std::sqrt(2 * walker_gravity * static_cast<float>(to.y - feet.y + 0.25));
        }
        next.y = settle(world, walker, next, lowest);
    }
    walker.falling = !walker.grounded && !walker.swimming && !(step != nullptr && step->climb);
    walker.velocity = (next - feet) * double{steps_per_second};
    return next;
}

void turn_toward(Transform& transform, const Vec3& way) {
    if (way.x * way.x + way.z * way.z < 0.01f) return;
    const Vec3 ahead = transform.forward();
    const float sine = ahead.z * way.x - ahead.x * way.z, cosine = ahead.x * way.x + ahead.z * way.z;
    if (cosine > 0 && std::abs(sine) < 0.002f * cosine) return;
    const float most = stroll_turn_speed * step_seconds;
    const float angle = std::clamp(std::atan2(sine, cosine), -most, most);
    transform.rotation = glm::normalize(glm::angleAxis(angle, Vec3(0, 1, 0)) * transform.rotation.quat());
}

}  // namespace chamfer::scene
