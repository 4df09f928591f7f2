#pragma once

#include "draw/camera.hpp"

namespace chamfer::editor {

using Ray = draw::Camera::Ray;

/// A camera, and the rectangle of the window that shows its picture.
struct View {
    draw::Camera camera;
    Vec2 corner{0};
    Vec2 size{1};

    [[nodiscard]] std::optional<Vec2> project(const Point& point) const;
    /// The part of a line that is in front of the eye.
    [[nodiscard]] std::optional<std::pair<Vec2, Vec2>> project(Point from, Point to) const;
    [[nodiscard]] Ray ray_through(const Vec2& pixel) const;
    /// The length that one pixel covers at a point.
    [[nodiscard]] float pixel_length(const Point& point) const;
};

/// Nothing if the plane is behind the ray, or nearly along it.
std::optional<Point> meet_plane(const Ray& ray, const Point& point, const Vec3& normal);

/// The editor's own eye. It orbits a pivot, or flies and takes the pivot along.
struct ViewCamera {
    Point pivot{0};
    float distance = 14;  ///< In the flat view, the height that it shows.
    float yaw = 0.6f, pitch = -0.45f;
    bool is_flat = false;  ///< Looks along +Z with Y running down, as 2D drawing does.

    [[nodiscard]] draw::Camera camera() const;

    /// Turns are in radians, to the right and down.
    void orbit(const Vec2& turn);
    void look(const Vec2& turn);
    /// So that what is at the pivot's depth follows the pointer.
    void pan(const View& view, const Vec2& pixels);
    /// The point under the pointer stays where it is.
    void zoom(const View& view, const Vec2& pixel, float notches);
    /// Right, up and backwards; up is the world's.
    void fly(const Vec3& metres);
    /// The box is measured from `origin`.
    void frame(const Bounds& box, float aspect, const Point& origin = {});
    /// Behind and above it, facing the same way.
    void stand_behind(const draw::Camera& eye);

    bool operator==(const ViewCamera&) const = default;
};

}  // namespace chamfer::editor
