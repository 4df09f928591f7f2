#include "physics/footwork.hpp"

#include "physics/escape.hpp"

namespace chamfer::physics {
namespace {

constexpr std::size_t most_turns = 6;
// So that a slope or a step exactly at its limit counts as within it.
constexpr double slope_margin = 1e-4;
constexpr double step_margin_m = 2e-3;

Point level(const Point& vector) {
    return {vector.x, 0, vector.z};
}

bool negligible(const Point& move) {
    return glm::dot(move, move) < 1e-18;
}

}  // namespace

Footwork::Footwork(const Gait& gait, std::span<const Facet> facets, const Point& feet)
    : feet(feet),
      gait_(gait),
      facets_(facets),
      least_up_(std::cos(gait.max_slope) - slope_margin),
      most_rise_(std::tan(gait.max_slope)) {}

/// `slope` is how the ground falls along x and z. A wall is met as seen from above by one who follows it.
Point Footwork::along_walls(const Point& move, std::span<const Touch> walls, const Point& slope) const {
    std::array<Point, most_turns> normals;
    std::size_t count = 0;
    for (const Touch& wall : walls)
        if (const Point normal = level(wall.normal) - slope * wall.normal.y; !negligible(normal))
            normals[count++] = glm::normalize(normal);
    const Point clipped = clip_to_planes(move, std::span(normals).first(count));
    if (!gait_.steers || count == 0) return clipped;
    if (glm::length(clipped) > glm::length(move) * 1e-6) return glm::normalize(clipped) * glm::length(move);
    return count == 1 ? glm::cross(up, normals[0]) * glm::length(move) : Point();
}

/// Keeps to the heading on whatever is walkable, and treats all else as an upright wall, which cannot be climbed.
Footwork::Stride Footwork::stride(Point from, const Point& move) const {
    std::vector<Touch> walls;
    Point slope;
    double left = 1;
    for (std::size_t turn = 0; turn < most_turns; ++turn) {
        Point rest = along_walls(move * left, walls, slope);
        if (negligible(rest)) break;
        rest.y = -glm::dot(rest, slope);
        const auto hit = sweep(gait_.capsule, from, rest, facets_);
        from += rest * (hit ? hit->share : 1);
        if (!hit) break;
        left *= 1 - hit->share;
        if (walkable(hit->normal))
            slope = level(hit->normal) / hit->normal.y;
        else
            walls.push_back(*hit);
    }
    return {from, std::move(walls)};
}

/// The first surface straight down, if it is walkable.
std::optional<Support> Footwork::floor_below(const Point& point, double reach) const {
    const Box line{point - up * reach, point};
    std::optional<Support> first;
    for (const Facet& facet : facets_) {
        if (std::abs(facet.normal.y) < 1e-3 || !line.touches(facet.box)) continue;
        const double depth = glm::dot(point - facet.corners[0], facet.normal) / facet.normal.y;
        if (depth < 0 || depth > reach || !facet.covers(point - up * depth)) continue;
        reach = depth;
        first = {.normal = facet.normal.y < 0 ? -facet.normal : facet.normal, .height = point.y - depth};
    }
    return first && walkable(first->normal) ? first : std::nullopt;
}

/// The top of the step whose edge is touched. The second look gets past a rounded edge.
std::optional<Support> Footwork::tread_behind(const Touch& edge) const {
    if (negligible(level(edge.normal))) return std::nullopt;
    const Point inward = -glm::normalize(level(edge.normal));
    for (const double depth : {0.002, 0.06}) {
        const double leeway = 0.01 + 2 * depth;
        if (auto tread = floor_below(edge.point + inward * depth + up * leeway, 2 * leeway)) return tread;
    }
    return std::nullopt;
}

/// Whether steep faces hold it between them as well as walkable ground would.
bool Footwork::wedged(const Point& at) const {
    constexpr double touching_m = 2e-3;
    const Box box = gait_.capsule.box(at).grown(Point(touching_m));
    std::vector<Point> normals;
    for (const Facet& facet : facets_) {
        if (!box.touches(facet.box)) continue;
        const Touch touch = nearest_touch(gait_.capsule, at, facet);
        const auto alike = [&](const Point& normal) { return glm::dot(normal, touch.normal) > 0.99; };
        if (touch.gap < touching_m && std::ranges::none_of(normals, alike)) normals.push_back(touch.normal);
    }
    return normals.size() > 1 && glm::length(clip_to_planes(-up, normals)) <= std::sin(gait_.max_slope) + slope_margin;
}

std::optional<Support> Footwork::support_from(const Point& at, const Touch& touch, bool climbing) const {
    if (walkable(touch.normal)) return Support{touch, touch.normal, touch.point.y};
    // The edge of a stair holds it all the way round; that of a cliff lets it go.
    const auto tread = tread_behind(touch);
    const double radius = gait_.capsule.radius;
    if (tread && (climbing || floor_below(at + up * radius, radius + gait_.step_height + step_margin_m)))
        return Support{touch, tread->normal, std::max(tread->height, touch.point.y)};
    if (wedged(at)) return Support{touch, up, touch.point.y};
    return std::nullopt;
}

std::optional<std::pair<Point, Support>> Footwork::drop(const Point& from, double reach, bool climbing) const {
    const auto hit = sweep(gait_.capsule, from, -up * reach, facets_);
    if (!hit) return std::nullopt;
    const Point at = from - up * (reach * hit->share);
    const auto found = support_from(at, *hit, climbing);
    if (!found) return std::nullopt;
    return std::pair{at, *found};
}

void Footwork::find_ground(double reach) {
    support.reset();
    if (const auto landing = drop(feet, reach, false)) std::tie(feet, support) = *landing;
}

bool Footwork::step_up(const Point& move, const Point& unaided) {
    const Point lift = up * (gait_.step_height + step_margin_m);
    const auto ceiling = sweep(gait_.capsule, feet, lift, facets_);
    Stride over = stride(feet + lift * (ceiling ? ceiling->share : 1), move);
    if (glm::dot(over.feet - unaided, move) <= glm::dot(move, move) * 1e-3) return false;
    const auto landing = drop(over.feet, over.feet.y - feet.y + gait_.step_height, true);
    if (!landing || landing->second.height - support->height > lift.y) return false;
    std::tie(feet, support) = *landing;
    std::ranges::copy(over.bumps, std::back_inserter(bumps));
    return true;
}

void Footwork::walk_a_little(const Point& move) {
    const Stride plain = stride(feet, move);
    if (!plain.bumps.empty() && gait_.step_height > 0 && step_up(move, plain.feet)) return;
    std::ranges::copy(plain.bumps, std::back_inserter(bumps));
    // Where a slope meets level ground, the point of touch jumps by part of the capsule's round end.
    const double slope_drop = glm::length(move) * most_rise_ + gait_.capsule.radius * (1 - least_up_);
    const double most_drop = std::max(gait_.step_height, slope_drop) + step_margin_m;
    const auto landing = drop(plain.feet, most_drop + std::max(0.0, plain.feet.y - feet.y), false);
    if (landing && support->height - landing->second.height <= most_drop) {
        std::tie(feet, support) = *landing;
    } else {
        feet = plain.feet;
        support.reset();
    }
}

void Footwork::walk(const Point& move) {
    if (negligible(move)) return;
    // Short enough to meet one stair at a time.
    const int parts = std::clamp(static_cast<int>(std::ceil(glm::length(move) * 2 / gait_.capsule.radius)), 1, 64);
    for (int part = 0; part < parts; ++part) {
        if (!support) return drift(move * (double(parts - part) / parts));
        walk_a_little(move / double(parts));
    }
}

void Footwork::drift(const Point& move) {
    const Stride moved = stride(feet, move);
    feet = moved.feet;
    std::ranges::copy(moved.bumps, std::back_inserter(bumps));
}

bool Footwork::rise(double height) {
    const auto hit = sweep(gait_.capsule, feet, up * height, facets_);
    if (!hit) return feet.y += height, true;
    bumps.push_back(*hit);
    if (walkable(-hit->normal)) return feet.y += height * hit->share, false;
    const double before = feet.y;
    feet = slide(gait_.capsule, feet, up * height, facets_);
    return feet.y - before > height * 0.1;
}

void Footwork::fall(double depth) {
    std::array<Point, most_turns> planes;
    for (std::size_t count = 0; count < planes.size(); ++count) {
        const Point rest = clip_to_planes(-up * depth, std::span(planes).first(count));
        if (negligible(rest)) return;
        const auto hit = sweep(gait_.capsule, feet, rest, facets_);
        feet += rest * (hit ? hit->share : 1);
        if (!hit) return;
        support = support_from(feet, *hit, false);
        if (support) return;
        depth *= 1 - hit->share;
        planes[count] = hit->normal;
    }
}

}  // namespace chamfer::physics
