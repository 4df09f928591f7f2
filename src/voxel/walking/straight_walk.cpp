// A walker is felt for with upright rays, at points of the disc under it.
#include "voxel/walking/straight_walk.hpp"

#include "voxel/raycast.hpp"

namespace chamfer::voxel {
namespace {

constexpr float walker_radius_m = 0.3f;
constexpr float pace_m = 0.06f;
/// Of the normal of the steepest ground that a walker goes up.
constexpr float least_up = 0.65f;

struct Rest {
    float height = 0;  ///< Of its feet.
    bool is_steep = false;
};

/// Where it comes to rest from `feet`, if it fits there. It steps up on what is less than `step` above the ground.
std::optional<Rest> rest_at(const World& world, const Point& feet, float step, float tallness) {
    constexpr float depth = 3;
    const auto level = static_cast<float>(feet.y);
    Rest rest{level - depth};
    float most = level + step;
    for (int i = 0; i < 25; ++i) {
        const float out = i == 0 ? 0 : i <= 8 ? 0.17f : 0.295f, angle = static_cast<float>(i) * pi / (i <= 8 ? 4 : 8);
        const float rounding = walker_radius_m - std::sqrt(walker_radius_m * walker_radius_m - out * out);
        const Point knee = feet + Point(out * std::cos(angle), step, out * std::sin(angle));
        const auto ground = raycast(world, knee, {0, -1, 0}, depth, RayStops::colliding);
        if (ground && ground->distance == 0) return std::nullopt;
        if (ground && ground->position.y - rounding > rest.height)
            rest = {static_cast<float>(ground->position.y) - rounding, ground->normal.y < least_up};
        if (const auto roof = raycast(world, knee, {0, 1, 0}, tallness, RayStops::colliding))
            most = std::min(most, static_cast<float>(roof->position.y) + rounding - tallness);
    }
    return std::max(rest.height, level - 0.1f) <= most ? std::optional(rest) : std::nullopt;
}

}  // namespace

bool is_standing(const World& world, const Point& feet) {
    const std::optional<Rest> rest = rest_at(world, feet, 0.35f, 0);
    return !rest || rest->height > feet.y - 0.3f;
}

bool can_walk_straight(const World& world, const Point& from, const Point& to, const PathOptions& options) {
    const int paces = 1 + static_cast<int>(std::hypot(to.x - from.x, to.z - from.z) / pace_m);
    auto height = static_cast<float>(from.y), step_base = height;
    for (int pace = 1; pace <= paces; ++pace) {
        Point feet = glm::mix(from, to, static_cast<double>(pace) / paces);
        feet.y = height;
        const std::optional<Rest> rest = rest_at(world, feet, 0.35f, 0.9f * static_cast<float>(options.height));
        if (!rest || rest->height < std::min(from.y, to.y) - 0.2f ||
            (rest->is_steep && (rest->height > height || to.y > height)))
            return false;
        // Rising faster than up a slope is rolling onto a step, and all of that counts toward its height.
        if (rest->height - height <= pace_m * 1.05f)
            step_base = rest->height;
        else if (rest->height - step_base > options.step / 3)
            return false;
        height = rest->height;
    }
    return std::abs(height - to.y) < 0.3f;
}

}  // namespace chamfer::voxel
