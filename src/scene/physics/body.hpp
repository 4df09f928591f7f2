#pragma once

#include "physics/space.hpp"
#include "reflect/fields.hpp"
#include "scene/scene.hpp"

namespace chamfer::scene {

/// A shape as users write it.
struct ShapeSettings {
    physics::ShapeKind shape = physics::ShapeKind::box;
    std::optional<Vec3> size;
    std::optional<float> radius_m;
    std::optional<float> height_m;
    std::vector<Vec3> points;

    /// What is not given comes from `fitted`, which is a box's size.
    [[nodiscard]] physics::Shape to_shape(const Vec3& fitted, const Vec3& scale) const;

    static constexpr auto fields() {
        using S = ShapeSettings;
        constexpr FieldOptions length{.min = 0, .max = 1e6, .unit = "m"};
        return std::tuple{Field{"shape", &S::shape, "A capsule stands upright. A mesh cannot be dynamic."},
                          Field{"size", &S::size, "Of a box.", length},
                          Field{"radius", &S::radius_m, "Of a sphere or capsule.", length},
                          Field{"height", &S::height_m, "Of a capsule, from end to end.", length},
                          Field{"points", &S::points, "Of a hull; or of a mesh, three for each triangle."}};
    }
};

struct Body : ShapeSettings {
    std::optional<physics::Motion> motion;
    std::optional<Vec3> offset;
    bool trigger = false;
    float mass_kg = 10;
    float friction = 0.5f;
    float bounce = 0;
    float gravity_scale = 1;
    float damping = 0.05f;
    bool upright = false;
    std::string layer = "default";
    std::vector<std::string> ignores;
    Vec3 velocity;
    Vec3 spin_degrees;
    bool asleep = false;

    physics::BodyId id = physics::BodyId::none;
    WorldMatrix synced{1};  ///< Its entity's matrix when the transform was last read or written.
    Vec3 built_scale;
    std::uint32_t built_revision = 0;
    bool is_copy = false;  ///< Of a server's, so it goes only where its transform is put.

    [[nodiscard]] physics::Motion moves_as() const;

    static constexpr std::string_view doc = "Something solid. Sizes that are left out fit the entity's model or mesh.";
    static constexpr auto fields() {
        using B = Body;
        return std::tuple_cat(
            ShapeSettings::fields(),
            std::tuple{
                Field{"motion", &B::motion,
                      "A kinematic one follows its transform and pushes others. By default dynamic; static for a "
                      "trigger or mesh."},
                Field{"offset",
                      &B::offset,
                      "From the entity's origin to the shape's centre.",
                      {.min = -1e6, .max = 1e6, .unit = "m"}},
                Field{"trigger", &B::trigger, "Things pass through it, and it reports those that move."},
                Field{"mass", &B::mass_kg, "Of a dynamic one.", {.min = 0.001, .max = 1e7, .unit = "kg"}},
                Field{"friction", &B::friction, "0 is ice.", {.min = 0, .max = 10}},
                Field{"bounce", &B::bounce, "The share of its speed that it keeps in a bounce.", {.min = 0, .max = 1}},
                Field{"gravity_scale", &B::gravity_scale, "Multiplies gravity.", {.min = -100, .max = 100}},
                Field{
                    "damping", &B::damping, "The share of its speed that it loses in a second.", {.min = 0, .max = 60}},
                Field{"upright", &B::upright, "Nothing turns it."},
                Field{"layer", &B::layer, "The collision layer that it is on."},
                Field{"ignores", &B::ignores, "The layers that it passes through; the block world's is \"blocks\"."},
                Field{"velocity",
                      &B::velocity,
                      "In the world. A kinematic one keeps it.",
                      {.min = -1e6, .max = 1e6, .unit = "m/s"}},
                Field{"spin",
                      &B::spin_degrees,
                      "About the world's axes.",
                      {.min = -1e6, .max = 1e6, .unit = "degrees/s"}},
                Field{"asleep", &B::asleep, "Whether a dynamic one has come to rest.", {.read_only = true}}});
    }
};

class BodySystem final : public System {
public:
    explicit BodySystem(Scene& scene);

    physics::Space space;
    bool draws_shapes = false;

    /// That of its body or its character.
    [[nodiscard]] physics::BodyId body_of(EntityId entity) const;
    /// With what the body leaves out fitted to its entity's looks.
    Result<physics::Shape> shape_of(EntityId entity, const Body& body, const Vec3& scale) const;
    Result<> add_impulse(EntityId entity, const Vec3& impulse, const std::optional<Point>& at);

    bool ready() override { return space.ready(); }
    Result<> step() override;
    Result<> added(EntityId entity, const ComponentPool& pool) override;
    Result<> changed(EntityId entity, const ComponentPool& pool, std::string_view field) override;
    void removing(EntityId entity, const ComponentPool& pool) override;
    void shift(const Vec3& offset) override;

private:
    [[nodiscard]] std::uint32_t revision_of_looks(EntityId entity) const;
    [[nodiscard]] std::vector<Vec3> triangles_of(EntityId entity) const;
    Result<physics::BodyDescription> describe(EntityId entity, const Body& body);
    Result<> build(EntityId entity, Body& body);
    Result<> follow_transform(EntityId entity, Body& body, bool glides);
    void read_back(EntityId entity, Body& body);

    Scene& scene_;
};

}  // namespace chamfer::scene
