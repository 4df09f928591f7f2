#pragma once

#include "physics/space.hpp"
#include "reflect/fields.hpp"
#include "scene/scene.hpp"

namespace chamfer::scene {

struct JointComponent {
    physics::JointKind kind = physics::JointKind::fixed;
    EntityId body;
    EntityId to;
    Vec3 anchor;
    std::optional<Point> to_anchor;
    std::optional<Vec3> axis;
    std::optional<Rotation> rest;
    std::optional<float> min, max;
    std::optional<float> length;
    float frequency_hz = 2;
    float damping = 0.2f;
    std::optional<float> motor_speed, motor_target, motor_force;
    std::optional<float> break_force, break_torque;
    bool collide = false;
    bool broken = false;

    float position = 0;
    float force = 0;
    float torque = 0;

    bool has_found_anchor = false;  ///< `to_anchor` was left out, and follows from `anchor`.
    bool is_copy = false;           ///< Of a server's, so it holds nothing here.
    bool was_broken = false;        ///< When a copy was last told.

    [[nodiscard]] Result<> check() const;

    static constexpr std::string_view type_name = "Joint";
    static constexpr std::string_view doc =
        "Holds a body or body2d to another, or to the world. Lengths are metres in 3D and pixels in 2D, in forces too.";
    static constexpr auto fields() {
        using J = JointComponent;
        constexpr FieldOptions amount{.min = -1e6, .max = 1e6}, strength{.min = 0, .max = 1e15},
            shown{.read_only = true};
        return std::tuple{
            Field{"kind", &J::kind, "A hinge turns about the axis and a slider moves along it. A rope can go slack."},
            Field{"body", &J::body, "The entity that it holds; by default its own."},
            Field{"to", &J::to, "The entity that it holds that to; by default the world."},
            Field{"anchor", &J::anchor, "Where it takes hold, in the body's own space.", amount},
            Field{
                "to_anchor",
                &J::to_anchor,
                "The same for `to`. If left out it is where the anchor is, or for a spring or rope the origin of `to`.",
                {.min = -max_coordinate_m, .max = max_coordinate_m}},
            Field{"axis", &J::axis, "In the body's own space. By default x for a slider, and y for a hinge in 3D.",
                  amount},
            Field{"rest",
                  &J::rest,
                  "How the body is turned from `to` at rest. If left out, as it is.",
                  {.unit = "degrees"}},
            Field{"min", &J::min, "The least `position` of a hinge or slider.", amount},
            Field{"max", &J::max, "The greatest.", amount},
            Field{"length",
                  &J::length,
                  "Of a rope, or of a spring at rest. If left out, as it is.",
                  {.min = 0, .max = 1e6}},
            Field{"frequency",
                  &J::frequency_hz,
                  "Of a spring, and of a motor that has a target.",
                  {.min = 0.01, .max = 30, .unit = "Hz"}},
            Field{"damping",
                  &J::damping,
                  "Of those: 0 swings on, and 1 just does not overshoot.",
                  {.min = 0, .max = 100}},
            Field{"motor_speed", &J::motor_speed, "Drives a hinge or slider by so much a second. With 0 it brakes.",
                  amount},
            Field{"motor_target", &J::motor_target, "Drives it to this `position` instead, as a spring would.", amount},
            Field{"motor_force", &J::motor_force, "The motor's greatest force, or torque; by default any.", strength},
            Field{"break_force", &J::break_force, "It breaks at a greater `force`.", strength},
            Field{"break_torque", &J::break_torque, "It breaks at a greater `torque`.", strength},
            Field{"collide", &J::collide, "Whether the two bodies collide with each other."},
            Field{"broken", &J::broken,
                  "It holds nothing while this is true. Its entity hears `break` as it gives way."},
            Field{"position", &J::position, "A hinge's degrees from rest, a slider's way, or a length.", shown},
            Field{"force", &J::force, "With which it held in the last step.", shown},
            Field{"torque", &J::torque, "Likewise.", shown}};
    }
};

/// Its turn is before the bodies'. `JointReadingSystem` has one after them.
class JointSystem final : public System {
public:
    explicit JointSystem(Scene& scene) : scene_(scene) {}

    /// Takes the readings of the step, and breaks the joints that have borne too much.
    Result<> read();
    /// Takes what was left out from how things stand. A joint's first step does so, and it is then saved with the
    /// scene.
    void fill_in(EntityId entity, JointComponent& joint) const;

    Result<> step() override;
    Result<> added(EntityId entity, const ComponentPool& pool) override;
    Result<> changed(EntityId entity, const ComponentPool& pool, std::string_view field) override;
    void removing(EntityId entity, const ComponentPool& pool) override;
    void shift(const Vec3& offset) override;

private:
    /// An entity that a joint holds.
    struct End {
        physics::Space* space = nullptr;  ///< Null if it has no body.
        physics::BodyId body = physics::BodyId::none;
        Vec3 scale{1};
    };
    [[nodiscard]] End end_of(EntityId entity) const;
    [[nodiscard]] bool is_flat(const End& end) const;
    [[nodiscard]] physics::JointDescription describe(const JointComponent& joint, const End& own, const End& to) const;
    void part(EntityId entity);

    Scene& scene_;
    std::map<EntityId, End> holding_;  ///< By the joint's entity.
    /// For each entity that joints name, the entities of those joints.
    std::map<EntityId, std::set<EntityId>> named_by_;
};

class JointReadingSystem final : public System {
public:
    explicit JointReadingSystem(JointSystem& joints) : joints_(joints) {}

    Result<> step() override { return joints_.read(); }

private:
    JointSystem& joints_;
};

}  // namespace chamfer::scene
