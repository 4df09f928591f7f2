#pragma once

#include "reflect/fields.hpp"

namespace chamfer::scene {

struct Transform {
    Point position;
    Rotation rotation;
    Vec3 scale{1};

    /// Where it was before the latest step; nothing if it has just appeared or jumped.
    struct Before {
        Point position;
        Quat rotation;
        Vec3 scale;
    };
    std::optional<Before> before;

    [[nodiscard]] WorldMatrix matrix() const;
    [[nodiscard]] WorldMatrix matrix_between_steps(float blend) const;

    [[nodiscard]] Vec3 forward() const { return rotation.quat() * Vec3(0, 0, -1); }
    [[nodiscard]] Vec3 right() const { return rotation.quat() * Vec3(1, 0, 0); }
    [[nodiscard]] Vec3 up() const { return rotation.quat() * Vec3(0, 1, 0); }
    void look_at(const Point& target);
    void snap() { before.reset(); }

    static constexpr std::string_view doc = "Where an entity is, measured from its parent. Every entity has one.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"position",
                  &Transform::position,
                  "Its origin.",
                  {.min = -max_coordinate_m, .max = max_coordinate_m, .unit = "m"}},
            Field{"rotation", &Transform::rotation, "Pitch (up), yaw (left) and roll.", {.unit = "degrees"}},
            Field{"scale", &Transform::scale, "Its size along its own axes.", {.min = -1e6, .max = 1e6}},
            Method{"forward", &Transform::forward, "", "The way that it faces: its own -Z."},
            Method{"right", &Transform::right, "", "Its own +X."},
            Method{"up", &Transform::up, "", "Its own +Y."},
            Method{"look_at", &Transform::look_at, "target", "Turns it to face a point, without roll."},
            Method{"snap", &Transform::snap, "", "Draws this step's move as a jump instead of a glide."}};
    }
};

}  // namespace chamfer::scene
