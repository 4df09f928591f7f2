#pragma once

#include <memory>
#include <vector>

#include "physics/facet.hpp"

namespace chamfer::physics {

inline constexpr float max_fixed_size_m = 1e6f;
inline constexpr float max_speed = 200;
/// The longest side of a dynamic body or of a query's shape.
inline constexpr float max_moving_size_m = 128;

enum class Motion { fixed, kinematic, dynamic };
constexpr auto choices(Motion /*which*/) {
    return std::array{"static", "kinematic", "dynamic"};
}

enum class ShapeKind { box, sphere, capsule, hull, mesh };
constexpr auto choices(ShapeKind /*which*/) {
    return std::array{"box", "sphere", "capsule", "hull", "mesh"};
}

struct Shape {
    ShapeKind kind = ShapeKind::box;
    Vec3 size{1};  ///< Of a box. A sphere or an upright capsule is as wide as x, and the capsule as tall as y.
    Vec3 offset;   ///< From the body's position to the shape's centre, or to the origin of its points.
    std::vector<Vec3> points;              ///< Of a hull; or of a mesh, three for each triangle.
    std::vector<std::vector<Vec3>> hulls;  ///< In place of a hull's points: several hulls that move as one.
};

struct Placement {
    Point position;
    Quat rotation{1, 0, 0, 0};

    bool operator==(const Placement&) const = default;
};

/// A bit for each layer. Two things collide if each meets the layer that the other is on.
struct Layers {
    static constexpr std::uint32_t standard = 1, blocks = 2, all = ~0U;

    std::uint32_t on = standard;
    std::uint32_t meets = all;

    [[nodiscard]] bool collide(const Layers& other) const { return (on & other.meets) && (other.on & meets); }
    auto operator<=>(const Layers&) const = default;
};

/// The caller's name for whatever has a body. The block world's is 0.
using Owner = std::uint64_t;

/// Which dynamic bodies a body in a plane stops. There y runs down.
enum class Stops { all, only_above, all_but_below };

struct BodyDescription {
    Shape shape;
    Placement placement;
    Motion motion = Motion::dynamic;
    Layers layers;
    Owner owner = 0;
    std::uint64_t life = 0;  ///< Tells an owner from an earlier one of the same name.
    bool trigger = false;    ///< Things pass through it, and it reports those that can move.
    float mass_kg = 10;
    float friction = 0.5f;
    float bounce = 0;
    float gravity_scale = 1;
    float damping = 0.05f;
    bool upright = false;  ///< It never turns.
    Stops stops = Stops::all;
    float belt_speed = 0;  ///< Of its surface along its own x, in a plane.
};

/// Which things a query sees. It never sees triggers.
struct Filter {
    Layers layers{.on = Layers::all};
    BodyId except = BodyId::none;
};

struct Hit {
    Owner owner = 0;
    BodyId body = BodyId::blocks;
    Point position;
    Vec3 normal;
    float distance = 0;
};

/// Two things have begun or ceased to touch, or one has entered or left a trigger.
struct Contact {
    Owner first = 0, second = 0;
    std::uint64_t first_life = 0, second_life = 0;
    bool began = true;
    Point position;
    Vec3 normal;      ///< From the second toward the first.
    float speed = 0;  ///< At which they met.
};

struct OutlineEdge {
    Point from, to;
    Motion motion = Motion::fixed;
    bool trigger = false;
    bool asleep = false;
};

}  // namespace chamfer::physics
