#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/math.hpp"

// Exact geometry for an upright capsule among flat and round pieces of surface. It is in doubles, so that a
// character moves 30,000 km from the origin just as it does there.
namespace chamfer::physics {

inline constexpr Point up{0, 1, 0};

enum class BodyId : std::uint32_t { blocks = 0xfffffffe, none = 0xffffffff };

struct Box {
    Point min, max;

    [[nodiscard]] bool touches(const Box& box) const {
        return min.x <= box.max.x && max.x >= box.min.x && min.y <= box.max.y && max.y >= box.min.y &&
               min.z <= box.max.z && max.z >= box.min.z;
    }
    [[nodiscard]] Box grown(const Point& by) const { return {min - by, max + by}; }
    [[nodiscard]] Box moved(const Point& by) const { return {min + by, max + by}; }
    [[nodiscard]] Point centre() const { return (min + max) / 2.0; }
    [[nodiscard]] Box swept(const Point& by) const {
        return {min + glm::min(by, Point()), max + glm::max(by, Point())};
    }
};

/// Its position is its lowest point. With a height of twice its radius, it is a sphere.
struct Capsule {
    double radius = 0.3;
    double height = 1.8;

    [[nodiscard]] Box box(const Point& feet) const {
        return {feet - Point(radius, 0, radius), feet + Point(radius, height, radius)};
    }
};

/// A convex polygon that is solid from both sides, or, with two corners, all within `radius` of a line.
struct Facet {
    Facet(std::span<const Point> points, BodyId body, double radius = 0);

    std::array<Point, 4> corners;
    Point normal;  ///< Zero if it is round or has no area.
    Box box;
    double radius = 0;
    int count = 0;
    BodyId body = BodyId::none;
    bool yields = false;  ///< It belongs to a dynamic body.

    /// Whether a point lies over the polygon, seen along its normal.
    [[nodiscard]] bool covers(const Point& point) const;
};

struct Touch {
    double gap = 0;  ///< Negative for an overlap; minus both radii if the capsule's axis meets the facet.
    Point point;     ///< On the facet.
    Point normal;    ///< Toward the capsule.
    const Facet* facet = nullptr;
};

Touch nearest_touch(const Capsule& capsule, const Point& feet, const Facet& facet);

struct SweepHit : Touch {
    double share = 0;  ///< Of the move that is free.
};

/// How deep a sweep may graze a facet without hitting it. Since a hit stops at no depth at all, the edges between
/// the facets of a floor or wall are never felt.
inline constexpr double graze_m = 1e-4;

/// The first facet in the way. One that the capsule starts in only stops it from going deeper.
std::optional<SweepHit> sweep(const Capsule& capsule, const Point& feet, const Point& move,
                              std::span<const Facet> facets);

/// The vector nearest to `move` that goes into none of the planes.
Point clip_to_planes(const Point& move, std::span<const Point> normals);

}  // namespace chamfer::physics
