#pragma once

#include <array>

#include "core/math.hpp"

namespace chamfer::draw {

/// The eye of one frame. It looks along its own -Z.
struct Camera {
    Point position{0};
    Quat rotation{1, 0, 0, 0};
    bool orthographic = false;
    Angle fov = degrees(70);  ///< From the top of the picture to the bottom.
    float height_m = 10;      ///< What an orthographic camera sees from top to bottom.
    float near_m = 0.1f;
    float far_m = 4000;

    static Camera looking_at(const Point& position, const Point& target);

    [[nodiscard]] Vec3 forward() const { return rotation * Vec3(0, 0, -1); }
    [[nodiscard]] Vec3 offset_to(const Point& point) const { return point - position; }
    /// From view space to clip space, where y runs down the picture and depth from 1 (near) to 0 (far).
    [[nodiscard]] Mat4 projection(float aspect) const;
    /// From offsets from the eye, which keep their precision far from the origin, to clip space.
    [[nodiscard]] Mat4 clip_from_offset(float aspect) const;

    /// Where a point shows, in 0…1 from the top left. Nothing if it is behind the near plane.
    [[nodiscard]] std::optional<Vec2> to_screen(const Point& point, float aspect) const;
    struct Ray {
        Point origin;
        Vec3 direction;

        [[nodiscard]] Point at(float distance) const { return origin + Point(direction * distance); }
    };
    [[nodiscard]] Ray ray_through(const Vec2& screen, float aspect) const;
};

/// The space that a matrix maps into the clip volume.
class Frustum {
public:
    explicit Frustum(const Mat4& clip);
    /// May say yes for a box just outside a corner.
    [[nodiscard]] bool touches(const Bounds& box) const;

private:
    std::array<Vec4, 6> planes_;
};

}  // namespace chamfer::draw
