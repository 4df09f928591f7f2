#include "physics/plane/convex.hpp"

#include <algorithm>

namespace chamfer::physics {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

using Stretch = std::pair<double, double>;

Point2 turned_by(Point2 point, double angle) {
    if (angle == 0) return point;
    const double cosine = std::cos(angle), sine = std::sin(angle);
    return {point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

double extent_along(const Convex& shape, Point2 way) {
    double most = -endless;
    for (const Point2& corner : shape.corners) most = std::max(most, corner.x * way.x + corner.y * way.y);
    return most;
}

/// From where to where, along `tangent`, the corners lie that reach furthest in one way.
Stretch leading_stretch(const Convex& shape, Point2 way, Point2 tangent) {
    const double most = extent_along(shape, way);
    Stretch stretch{endless, -endless};
    for (const Point2& corner : shape.corners) {
        if (glm::dot(corner, way) < most - graze_px) continue;
        const double along = glm::dot(corner, tangent);
        stretch = {std::min(stretch.first, along), std::max(stretch.second, along)};
    }
    return stretch;
}

/// Keeps the shares of a line for which `start + share * rate` is not above zero.
void keep_below(Stretch& shares, double start, double rate) {
    if (rate > 0) shares.second = std::min(shares.second, -start / rate);
    if (rate < 0) shares.first = std::max(shares.first, -start / rate);
    if (rate == 0 && start > 0) shares.second = -endless;
}

/// The shares of an edge that have another shape just outside them, in order.
std::vector<Stretch> covered_stretches(std::span<const Convex> shapes, const Convex& own, Point2 from, Point2 to,
                                       Point2 normal) {
    constexpr double crack_px = 0.05;
    const Point2 start = from + normal * crack_px;
    const Area near = Area{start, start}.swept(to - from);
    std::vector<Stretch> covered;
    for (const Convex& other : shapes) {
        if (&other == &own || other.corners.size() < 3 || !other.box.touches(near)) continue;
        Stretch shares{0, 1};
        for (std::size_t i = 0; i < other.corners.size(); ++i) {
            const Point2 outward = other.normal(i);
            keep_below(shares, glm::dot(start - other.corners[i], outward), glm::dot(to - from, outward));
        }
        if (shares.first < shares.second) covered.push_back(shares);
    }
    std::ranges::sort(covered);
    return covered;
}

}  // namespace

Point2 Pose2d::to_world(Point2 own) const {
    return position + turned_by(own, angle);
}

Point2 Pose2d::to_own(Point2 world) const {
    return turned_by(world - position, -angle);
}

Convex::Convex(std::vector<Point2> ring) : corners(std::move(ring)), box{corners.front(), corners.front()} {
    double area = 0;
    for (std::size_t i = 1; i < corners.size(); ++i) {
        const Point2 last = corners[i - 1] - corners[0], next = corners[i] - corners[0];
        area += last.x * next.y - last.y * next.x;
        box = {glm::min(box.min, corners[i]), glm::max(box.max, corners[i])};
    }
    if (area < 0) std::ranges::reverse(corners);
}

Convex Convex::placed(const Pose2d& pose) const {
    std::vector<Point2> ring = corners;
    for (Point2& corner : ring) corner = pose.to_world(corner);
    return Convex(std::move(ring));
}

Point2 Convex::normal(std::size_t corner) const {
    const Point2 edge = corners[(corner + 1) % corners.size()] - corners[corner];
    const double length = std::sqrt(edge.x * edge.x + edge.y * edge.y);
    return length > 0 ? Point2(edge.y / length, -edge.x / length) : Point2();
}

Obstacle::Obstacle(const Convex& mover, const Convex& fixed) {
    sides_.reserve(6);
    sides_.push_back({{0, -1}, mover.box.max.y - fixed.box.min.y});
    sides_.push_back({{0, 1}, fixed.box.max.y - mover.box.min.y});
    sides_.push_back({{-1, 0}, mover.box.max.x - fixed.box.min.x});
    sides_.push_back({{1, 0}, fixed.box.max.x - mover.box.min.x});
    const auto add_slanted = [&](Point2 normal) {
        if (normal.x != 0 && normal.y != 0)
            sides_.push_back({normal, extent_along(fixed, normal) + extent_along(mover, -normal)});
    };
    for (std::size_t i = 0; i < fixed.corners.size(); ++i) add_slanted(fixed.normal(i));
    for (std::size_t i = 0; i < mover.corners.size(); ++i) add_slanted(-mover.normal(i));
}

// Whether it is hit, and on which side, is decided on the obstacle less the graze; how far the move gets, on all of it.
std::optional<Obstacle::Entry> Obstacle::entry(Point2 from, Point2 move, double graze) const {
    Entry found{.order = -endless};
    double leaves = endless;
    for (const auto& [normal, reach] : sides_) {
        const double gap = normal.x * from.x + normal.y * from.y - reach, rate = normal.x * move.x + normal.y * move.y;
        if (rate < 0) {
            found.share = std::max(found.share, gap / -rate);
            if (const double enters = (gap + graze) / -rate; enters > found.order)
                found.order = enters, found.normal = normal;
        } else if (gap + graze > 0) {
            return std::nullopt;
        } else if (rate > 0) {
            leaves = std::min(leaves, -(gap + graze) / rate);
        }
    }
    // A ray that meets a line enters and leaves at one moment, but for rounding.
    if (found.order < 0 || found.order > leaves + 1e-9 || found.share > 1) return std::nullopt;
    return found;
}

double Obstacle::depth(Point2 at) const {
    double least = endless;
    for (const auto& [normal, reach] : sides_) least = std::min(least, reach - normal.x * at.x - normal.y * at.y);
    return least;
}

double Obstacle::exit(Point2 from, Point2 direction) const {
    double least = endless;
    for (const auto& [normal, reach] : sides_)
        if (const double rate = glm::dot(normal, direction); rate > 0)
            least = std::min(least, (reach - glm::dot(normal, from)) / rate);
    return least;
}

Point2 touch_point(const Convex& mover, Point2 at, const Convex& fixed, Point2 normal) {
    const Point2 tangent(-normal.y, normal.x);
    const Stretch own = leading_stretch(mover, -normal, tangent), other = leading_stretch(fixed, normal, tangent);
    const double shift = glm::dot(at, tangent);
    const double along = (std::max(own.first + shift, other.first) + std::min(own.second + shift, other.second)) / 2;
    return tangent * along + normal * extent_along(fixed, normal);
}

std::vector<Edge2d> joined_outline(std::span<const Convex> shapes, const Area& area) {
    constexpr double shortest_px = 0.1;
    std::vector<Edge2d> edges;
    for (const Convex& shape : shapes) {
        for (std::size_t i = 0; i < shape.corners.size(); ++i) {
            const Point2 from = shape.corners[i], to = shape.corners[(i + 1) % shape.corners.size()];
            Stretch inside{0, 1};
            for (int axis = 0; axis < 2; ++axis) {
                keep_below(inside, area.min[axis] - from[axis], from[axis] - to[axis]);
                keep_below(inside, from[axis] - area.max[axis], to[axis] - from[axis]);
                if (from[axis] == area.max[axis] && to[axis] == area.max[axis]) inside.second = -endless;
            }
            if (inside.first >= inside.second) continue;
            const auto at = [&](double share) {
                return glm::round((from + (to - from) * share) / graze_px) * graze_px;
            };
            const auto add_until = [&](double share) {
                share = std::min(share, inside.second);
                if ((share - inside.first) * glm::distance(from, to) > shortest_px)
                    edges.push_back({at(inside.first), at(share)});
            };
            for (const Stretch& covered : covered_stretches(shapes, shape, from, to, shape.normal(i))) {
                add_until(covered.first);
                inside.first = std::max(inside.first, covered.second);
            }
            add_until(1);
        }
    }
    return edges;
}

}  // namespace chamfer::physics
