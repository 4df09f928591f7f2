#pragma once

#include "draw/collision.hpp"
#include "physics/plane/plane.hpp"
#include "scene/scene.hpp"

namespace chamfer::scene {

enum class ShapeKind2d { box, circle, capsule, polygon };
constexpr auto choices(ShapeKind2d /*which*/) {
    return std::array{"box", "circle", "capsule", "polygon"};
}

/// A 2D shape as users write it.
struct Shape2d {
    std::optional<ShapeKind2d> shape;
    std::optional<Vec2> size;
    std::optional<float> radius;
    std::vector<Vec2> points;

    [[nodiscard]] ShapeKind2d kind() const;
    /// Round the origin. What is not given comes from `fitted`, which is a box's size.
    [[nodiscard]] Result<std::vector<physics::Convex>> parts(Vec2 fitted, Vec2 offset, Vec2 scale) const;

    static constexpr auto fields() {
        using S = Shape2d;
        constexpr FieldOptions length{.min = 0, .max = 1e7, .unit = "px"};
        return std::tuple{
            Field{"shape", &S::shape, "By default a polygon if it has points, a circle if a radius, or else a box."},
            Field{"size", &S::size, "The width and height of a box or capsule.", length},
            Field{"radius", &S::radius, "Of a circle.", length},
            Field{"points", &S::points, "The corners of a polygon, convex or not.", {.min = -1e7, .max = 1e7}}};
    }
};

/// An entity's place in the plane.
struct Place2d {
    physics::Pose2d pose;
    Vec2 scale{1};

    static Place2d of(const Scene& scene, EntityId entity);
};

struct Body2d : Shape2d {
    std::optional<physics::Motion> motion;
    std::optional<Vec2> offset;
    std::vector<std::string> tile_layers;
    bool trigger = false;
    bool one_way = false;
    bool ladder = false;
    float mass_kg = 10;
    float friction = 0.5f;
    float bounce = 0;
    float belt = 0;
    float gravity_scale = 1;
    float damping = 0.05f;
    bool upright = false;
    std::string layer = "default";
    std::vector<std::string> ignores;
    Vec3 velocity;
    float spin_degrees = 0;
    bool asleep = false;

    bool is_copy = false;   ///< Of a server's, so it goes only where its transform is put.
    bool is_loose = false;  ///< It is dynamic, or the copy of one that is.
    physics::Motion moves_as = physics::Motion::fixed;
    Place2d synced;  ///< Its entity's when the transform was last read or written, with the scale that it was built at.
    std::shared_ptr<draw::MapSolids> tiles;
    std::uint32_t map_revision = 0;

    static constexpr std::string_view doc =
        "Something solid in 2D. It is its entity's tile map if there is one and it is given no shape; otherwise what "
        "is left out fits the sprite.";
    static constexpr auto fields() {
        using B = Body2d;
        return std::tuple_cat(
            Shape2d::fields(),
            std::tuple{
                Field{"motion", &B::motion,
                      "A kinematic one follows its transform and pushes others. By default dynamic; static for a tile "
                      "map, a trigger, a ladder or a one-way floor."},
                Field{"offset", &B::offset, "From the entity's origin to the shape's.", {.min = -1e7, .max = 1e7}},
                Field{"tile_layers", &B::tile_layers,
                      "Of a tile map: only these layers count, with all that they hold."},
                Field{"trigger", &B::trigger, "Things pass through it, and it reports those that move."},
                Field{"one_way", &B::one_way, "It stops only what comes down on it."},
                Field{"ladder", &B::ladder, "Characters climb it, and can stand on its top."},
                Field{"mass", &B::mass_kg, "Of a dynamic one.", {.min = 0.001, .max = 1e7, .unit = "kg"}},
                Field{"friction", &B::friction, "0 is ice.", {.min = 0, .max = 10}},
                Field{"bounce", &B::bounce, "The share of its speed that it keeps in a bounce.", {.min = 0, .max = 1}},
                Field{"belt",
                      &B::belt,
                      "Carries what lies on it along its own x, as a conveyor does.",
                      {.min = -6400, .max = 6400, .unit = "px/s"}},
                Field{"gravity_scale", &B::gravity_scale, "Multiplies gravity.", {.min = -100, .max = 100}},
                Field{
                    "damping", &B::damping, "The share of its speed that it loses in a second.", {.min = 0, .max = 60}},
                Field{"upright", &B::upright, "Nothing turns it."},
                Field{"layer", &B::layer, "The collision layer that it is on."},
                Field{"ignores", &B::ignores, "The layers that it passes through."},
                Field{"velocity", &B::velocity, "A kinematic one keeps it.", {.min = -1e6, .max = 1e6, .unit = "px/s"}},
                Field{"spin", &B::spin_degrees, "Clockwise.", {.min = -1e6, .max = 1e6, .unit = "degrees/s"}},
                Field{"asleep", &B::asleep, "Whether a dynamic one has come to rest.", {.read_only = true}}});
    }
};

class Body2dSystem final : public System {
public:
    explicit Body2dSystem(Scene& scene) : scene_(scene) {}

    physics::Plane plane;
    bool draws_shapes = false;

    Result<> add_impulse(EntityId entity, const Vec3& impulse, const std::optional<Point>& at);

    Result<> step() override;
    Result<> paint() override;
    Result<> added(EntityId entity, const ComponentPool& pool) override;
    Result<> changed(EntityId entity, const ComponentPool& pool, std::string_view field) override;
    void removing(EntityId entity, const ComponentPool& pool) override;

private:
    Result<> shape(EntityId entity, Body2d& body, physics::SolidDescription& description) const;
    Result<> build(EntityId entity, Body2d& body);
    Result<> follow_transform(EntityId entity, Body2d& body);
    void write_velocity(EntityId entity, const Body2d& body);
    void read_velocity(EntityId entity, Body2d& body) const;

    Scene& scene_;
};

/// Moves an entity within the plane, and leaves its z alone.
void set_flat_position(Scene& scene, EntityId entity, physics::Point2 position);

}  // namespace chamfer::scene
