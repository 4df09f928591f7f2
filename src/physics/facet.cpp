#include "physics/facet.hpp"

namespace chamfer::physics {
namespace {

/// The line through a capsule's middle: from `low`, straight up.
struct Axis {
    Point low;
    double length;

    Axis(const Capsule& capsule, const Point& feet)
        : low(feet + up * capsule.radius), length(std::max(0.0, capsule.height - 2 * capsule.radius)) {}
    [[nodiscard]] Point nearest(const Point& point) const {
        return low + up * std::clamp(point.y - low.y, 0.0, length);
    }
};

/// The point of the edge that is nearest to the axis.
Point nearest_on_edge(const Axis& axis, const Point& from, const Point& to) {
    const Point edge = to - from, start = from - axis.low;
    const double level_squared = edge.x * edge.x + edge.z * edge.z, squared = level_squared + edge.y * edge.y;
    if (squared < 1e-18) return from;
    const double share = level_squared > 1e-18 ? -(start.x * edge.x + start.z * edge.z) / level_squared : 0;
    const Point on_axis = axis.nearest(from + edge * std::clamp(share, 0.0, 1.0));
    return from + edge * std::clamp(glm::dot(on_axis - from, edge) / squared, 0.0, 1.0);
}

/// How far each end of the axis is from the facet's plane, along its normal.
std::pair<double, double> plane_distances(const Axis& axis, const Facet& facet) {
    const double low = glm::dot(axis.low - facet.corners[0], facet.normal);
    return {low, low + facet.normal.y * axis.length};
}

bool stays_off_plane(const Capsule& capsule, const Point& feet, const Point& move, const Facet& facet) {
    const auto [low, high] = plane_distances(Axis(capsule, feet), facet);
    const double shift = glm::dot(move, facet.normal), clear = capsule.radius - graze_m - 1e-9;
    return facet.count > 2 && (std::min(low, high) + std::min(shift, 0.0) >= clear ||
                               std::max(low, high) + std::max(shift, 0.0) <= -clear);
}

/// The gap between convex things is a convex function of the move, so Newton's steps never pass the hit.
std::optional<SweepHit> sweep_one(const Capsule& capsule, const Point& feet, const Point& move, const Facet& facet,
                                  double within) {
    constexpr int most_steps = 24;
    double share = 0;
    for (int step = 0;; ++step) {
        const Touch touch = nearest_touch(capsule, feet + move * share, facet);
        const double closing = -glm::dot(touch.normal, move), room = touch.gap + graze_m;
        if (closing <= 1e-12) return std::nullopt;
        if (room < 1e-8 || step == most_steps) return SweepHit{touch, share};
        share += room / closing;
        if (share >= within) return std::nullopt;
    }
}

}  // namespace

Facet::Facet(std::span<const Point> points, BodyId body, double radius)
    : box{points[0], points[0]}, radius(radius), count(static_cast<int>(points.size())), body(body) {
    for (int i = 0; i < count; ++i) {
        corners[i] = points[i];
        box = {glm::min(box.min, points[i]), glm::max(box.max, points[i])};
    }
    box = box.grown(Point(radius));
    if (count < 3) return;
    const Point across = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    if (const double area = glm::length(across); area > 1e-14) normal = across / area;
}

bool Facet::covers(const Point& point) const {
    for (int i = 0, before = count - 1; i < count; before = i++)
        if (glm::dot(glm::cross(corners[i] - corners[before], point - corners[before]), normal) < -1e-12) return false;
    return normal != Point();
}

Touch nearest_touch(const Capsule& capsule, const Point& feet, const Facet& facet) {
    const Axis axis(capsule, feet);
    const double radii = capsule.radius + facet.radius;
    if (facet.count > 2) {
        const auto [low, high] = plane_distances(axis, facet);
        const double share = low * high < 0 ? low / (low - high) : std::abs(high) < std::abs(low) ? 1 : 0;
        const double distance = low + (high - low) * share;
        const Point point = axis.low + up * (axis.length * share) - facet.normal * distance;
        if (facet.covers(point))
            return {std::abs(distance) - radii, point, distance < -1e-9 ? -facet.normal : facet.normal, &facet};
    }
    Point point, away;
    double least = std::numeric_limits<double>::infinity();
    for (int i = facet.count == 2 ? 1 : 0; i < facet.count; ++i) {
        const Point on_edge = nearest_on_edge(axis, facet.corners[i == 0 ? facet.count - 1 : i - 1], facet.corners[i]);
        const Point between = axis.nearest(on_edge) - on_edge;
        if (const double squared = glm::dot(between, between); squared < least)
            least = squared, point = on_edge, away = between;
    }
    const double distance = std::sqrt(least);
    const Point normal = distance > 1e-9 ? away / distance : up;
    return {distance - radii, point + normal * facet.radius, normal, &facet};
}

std::optional<SweepHit> sweep(const Capsule& capsule, const Point& feet, const Point& move,
                              std::span<const Facet> facets) {
    const Box path = capsule.box(feet).swept(move).grown(Point(-graze_m / 2));
    std::optional<SweepHit> first;
    for (const Facet& facet : facets) {
        const double within = first ? first->share : 1;
        if (!path.touches(facet.box) || stays_off_plane(capsule, feet, move * within, facet)) continue;
        const auto hit = sweep_one(capsule, feet, move, facet, within);
        if (hit && (!first || hit->share < first->share)) first = hit;
    }
    if (first) first->share = std::max(0.0, first->share - first->gap / glm::dot(first->normal, move));
    return first;
}

Point clip_to_planes(const Point& move, std::span<const Point> normals) {
    Point best;
    const auto consider = [&](const Point& candidate) {
        const bool allowed =
            std::ranges::all_of(normals, [&](const Point& normal) { return glm::dot(candidate, normal) > -1e-13; });
        if (allowed && glm::dot(candidate, candidate) > glm::dot(best, best)) best = candidate;
    };
    consider(move);
    for (std::size_t i = 0; i < normals.size(); ++i) {
        consider(move - normals[i] * glm::dot(move, normals[i]));
        for (std::size_t j = 0; j < i; ++j) {
            const Point crease = glm::cross(normals[i], normals[j]);
            if (const double squared = glm::dot(crease, crease); squared > 1e-12)
                consider(crease * (glm::dot(move, crease) / squared));
        }
    }
    return best;
}

}  // namespace chamfer::physics
