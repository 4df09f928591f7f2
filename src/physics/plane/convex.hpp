#pragma once

#include <span>
#include <vector>

#include "core/math.hpp"

// Exact geometry for convex shapes in 2D: pixels, in doubles, with y running down.
namespace chamfer::physics {

using Point2 = glm::dvec2;

struct Area {
    Point2 min, max;

    [[nodiscard]] bool touches(const Area& other) const {
        return min.x <= other.max.x && max.x >= other.min.x && min.y <= other.max.y && max.y >= other.min.y;
    }
    [[nodiscard]] Area grown(double by) const { return {min - by, max + by}; }
    [[nodiscard]] Area moved(Point2 by) const { return {min + by, max + by}; }
    [[nodiscard]] Area swept(Point2 by) const { return {min + glm::min(by, 0.0), max + glm::max(by, 0.0)}; }
    [[nodiscard]] Point2 centre() const { return (min + max) / 2.0; }
    [[nodiscard]] std::vector<Point2> corners() const { return {min, {max.x, min.y}, max, {min.x, max.y}}; }
};

struct Pose2d {
    Point2 position;
    double angle = 0;  ///< In radians, clockwise.

    [[nodiscard]] Point2 to_world(Point2 own) const;
    [[nodiscard]] Point2 to_own(Point2 world) const;
    bool operator==(const Pose2d&) const = default;
};

/// With two corners it is a line, and with one a point.
struct Convex {
    /// The corners may run either way round.
    explicit Convex(std::vector<Point2> ring);

    std::vector<Point2> corners;  ///< Clockwise as they are seen.
    Area box;

    [[nodiscard]] Convex placed(const Pose2d& pose) const;
    /// Outward, of the edge that starts at this corner. Zero if that has no length.
    [[nodiscard]] Point2 normal(std::size_t corner) const;
};

/// How deep a move may graze something without hitting it. Since a hit stops at no depth at all, the seams between
/// the pieces of a floor or wall are never felt.
inline constexpr double graze_px = 1.0 / 256;

/// The places where one shape's origin cannot be without its overlapping another.
class Obstacle {
public:
    Obstacle(const Convex& mover, const Convex& fixed);

    struct Entry {
        double share = 0;  ///< Of the move that is free.
        double order = 0;  ///< Of several obstacles, the one with the least is met.
        Point2 normal;     ///< Toward the mover.
    };
    /// Nothing if it misses, or starts deeper inside than the graze.
    [[nodiscard]] std::optional<Entry> entry(Point2 from, Point2 move, double graze = graze_px) const;
    /// Below zero outside.
    [[nodiscard]] double depth(Point2 at) const;
    /// How far it is to the outside, along a direction of length 1.
    [[nodiscard]] double exit(Point2 from, Point2 direction) const;

private:
    struct Side {
        Point2 normal;
        double reach = 0;
    };
    std::vector<Side> sides_;
};

/// The middle of where two shapes touch.
Point2 touch_point(const Convex& mover, Point2 at, const Convex& fixed, Point2 normal);

/// What is solid lies to its right, going from the first end to the second as it is seen.
using Edge2d = std::array<Point2, 2>;
/// The part within `area` of the outline of the shapes taken together. Areas that lie side by side share no edge,
/// and their edges' ends meet exactly.
std::vector<Edge2d> joined_outline(std::span<const Convex> shapes, const Area& area);

}  // namespace chamfer::physics
