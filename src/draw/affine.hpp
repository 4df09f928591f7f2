#pragma once

#include "core/math.hpp"

namespace chamfer::draw {

/// A box in 2D, from its top left to its bottom right.
struct Rect {
    Vec2 min{0};
    Vec2 max{0};

    static Rect sized(Vec2 corner, Vec2 size) { return {corner, corner + size}; }
    [[nodiscard]] Vec2 size() const { return max - min; }
    [[nodiscard]] Vec2 centre() const { return (min + max) * 0.5f; }
    [[nodiscard]] bool contains(Vec2 point) const {
        return point.x >= min.x && point.y >= min.y && point.x < max.x && point.y < max.y;
    }
    /// Boxes that only touch do not overlap.
    [[nodiscard]] bool overlaps(const Rect& other) const {
        return min.x < other.max.x && other.min.x < max.x && min.y < other.max.y && other.min.y < max.y;
    }
};

/// A transform in 2D. Y runs down, so positive angles turn clockwise.
struct Affine {
    Vec2 x{1, 0};
    Vec2 y{0, 1};
    Vec2 origin{0};

    static Affine moved(Vec2 offset) { return {.origin = offset}; }
    /// Scales, then rotates, then moves.
    static Affine of(Vec2 position, Angle angle, Vec2 scale = Vec2(1));

    [[nodiscard]] Vec2 direction(Vec2 vector) const { return x * vector.x + y * vector.y; }
    Vec2 operator()(Vec2 point) const { return direction(point) + origin; }
    /// `inner` first.
    Affine operator*(const Affine& inner) const {
        return {direction(inner.x), direction(inner.y), (*this)(inner.origin)};
    }

    [[nodiscard]] float determinant() const { return x.x * y.y - x.y * y.x; }
    /// How much longer it makes things, on average.
    [[nodiscard]] float magnification() const { return std::sqrt(std::abs(determinant())); }
    [[nodiscard]] Affine inverse() const;
    /// The box round a transformed box.
    [[nodiscard]] Rect bounds(const Rect& box) const;
};

}  // namespace chamfer::draw
