#pragma once

#include "editor/view/grips.hpp"

namespace chamfer::editor {

/// Adds wires and grips for one component. Places are in the space of `frame`.
struct Rigger {
    Rigging& rigging;
    GripKind kind;
    std::string component;
    WorldMatrix frame;
    bool is_flat;

    [[nodiscard]] Point at(const Point& place) const { return frame * glm::dvec4(place, 1); }
    /// As a file has it, with two numbers in 2D.
    [[nodiscard]] Value written(const Point& vector) const;

    void line(const std::vector<Point>& places) const;
    /// From `u` toward `v`, which are its radii. Angles are in degrees.
    void arc(const Point& centre, const Point& u, const Point& v, double from = 0, double to = 360) const;
    /// A rectangle in the plane of two axes, with round corners.
    void outline(const Point& centre, const Point& half, double radius, int across = 0, int up = 1) const;

    /// Sets a field to `factor` times its distance from `origin`.
    void length(const std::string& field, const Point& origin, const Point& direction, double distance,
                double factor = 1, bool is_signed = false) const;
    /// Sets a field to `factor` times its angle on such an arc.
    void angle(const std::string& field, const Point& centre, const Point& u, const Point& v, double degrees,
               double factor, bool is_signed = false) const;
    /// Sets a field to what `value` makes of its place.
    void point(const std::string& field, const Point& place, std::function<Value(const Point&)> value) const;
    /// One on each face, for the fields `size` and `offset`.
    void faces(const Point& size, const Point& offset) const;
    /// One on each of the field `points`.
    void corners(const std::vector<Point>& points, const Point& offset) const;
    /// One on each side of that polygon, which makes a new corner.
    void midpoints(const std::vector<Point>& points, const Point& offset) const;
};

inline Point unit_along(int axis) {
    return glm::dmat3(1)[axis];
}

}  // namespace chamfer::editor
