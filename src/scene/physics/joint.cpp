#include "scene/physics/joint.hpp"

#include "assets/skeleton.hpp"
#include "scene/flat/body2d.hpp"
#include "scene/physics/body.hpp"
#include "scene/physics/layered.hpp"

namespace chamfer::scene {
namespace {

using physics::JointKind;

bool has_axis(JointKind kind) {
    return kind == JointKind::hinge || kind == JointKind::slider;
}

bool has_length(JointKind kind) {
    return kind == JointKind::spring || kind == JointKind::rope;
}

/// As its body has it.
Quat turn_of_end(const Scene& scene, EntityId entity) {
    if (scene.get<Body2d>(entity) == nullptr) return JointPose::from_matrix(scene.world_matrix(entity)).rotation;
    return glm::angleAxis(static_cast<float>(Place2d::of(scene, entity).pose.angle), Vec3(0, 0, 1));
}

}  // namespace

Result<> JointComponent::check() const {
    if (min && max && *min > *max) return fail("'min' is above 'max'", "swap them");
    if (axis == Vec3()) return fail("the axis has no length");
    if (!has_axis(kind) && (min || max || motor_speed || motor_target))
        return fail("only a hinge or a slider has limits and a motor", "give it such a kind");
    if (kind == JointKind::hinge && std::max(std::abs(min.value_or(0)), std::abs(max.value_or(0))) > 180)
        return fail("a hinge's limits lie between -180 and 180 degrees");
    return {};
}

JointSystem::End JointSystem::end_of(EntityId entity) const {
    if (!scene_.exists(entity)) return {};
    physics::Plane& plane = scene_.system<Body2dSystem>().plane;
    if (const auto* body = scene_.get<Body2d>(entity))
        return {&plane.space, plane.body(physics::solid_id(entity.value, false)), Vec3(body->synced.scale, 0)};
    if (const physics::SolidId character = physics::solid_id(entity.value, true); plane.has(character))
        return {&plane.space, plane.body(character), Vec3(1, 1, 0)};
    auto& bodies = scene_.system<BodySystem>();
    const physics::BodyId id = bodies.body_of(entity);
    const auto* body = scene_.get<Body>(entity);
    return {id != physics::BodyId::none ? &bodies.space : nullptr, id, body != nullptr ? body->built_scale : Vec3(1)};
}

bool JointSystem::is_flat(const End& end) const {
    return end.space == &scene_.system<Body2dSystem>().plane.space;
}

void JointSystem::fill_in(EntityId entity, JointComponent& joint) const {
    if (joint.to_anchor && (has_length(joint.kind) ? joint.length.has_value() : joint.rest.has_value())) return;
    const EntityId own = joint.body ? joint.body : entity;
    const Point held = scene_.world_matrix(own) * glm::dvec4(joint.anchor, 1);
    const WorldMatrix other = scene_.world_matrix(joint.to);
    if (!joint.to_anchor && ((has_length(joint.kind) && joint.to) || std::abs(glm::determinant(other)) < 1e-20))
        joint.to_anchor = Point();
    if (!joint.to_anchor) {
        joint.to_anchor = glm::inverse(glm::dmat3(other)) * (held - Point(other[3]));
        joint.has_found_anchor = true;
    }
    if (!joint.rest && !has_length(joint.kind))
        joint.rest = glm::conjugate(turn_of_end(scene_, joint.to)) * turn_of_end(scene_, own);
    if (!joint.length && has_length(joint.kind)) {
        const Point span = Point(other * glm::dvec4(*joint.to_anchor, 1)) - held;
        const double length = scene_.get<Body2d>(own) != nullptr ? std::hypot(span.x, span.y) : glm::length(span);
        joint.length = static_cast<float>(std::min(length, 1e6));
    }
}

physics::JointDescription JointSystem::describe(const JointComponent& joint, const End& own, const End& to) const {
    const bool flat = is_flat(own), turns = joint.kind == JointKind::hinge;
    const float metres = flat ? 1 / physics::pixels_per_metre : 1;
    const Point to_metres(metres, metres, flat ? 0 : 1);
    const auto amount = [&](float written) { return turns ? glm::radians(written) : written * metres; };

    Vec3 axis = turns && flat ? Vec3(0, 0, 1) : joint.axis.value_or(turns ? Vec3(0, 1, 0) : Vec3(1, 0, 0));
    if (flat && !turns) axis = Vec2(axis) != Vec2() ? Vec3(axis.x, axis.y, 0) : Vec3(1, 0, 0);
    const Quat frame(Vec3(1, 0, 0), Vec3(glm::normalize(Point(axis))));
    physics::Placement far{*joint.to_anchor * Point(to.scale), joint.rest.value_or(Rotation()).quat() * frame};
    // What has no body of its own is a place in the world.
    if (to.body == physics::BodyId::none)
        far = {scene_.world_matrix(joint.to) * glm::dvec4(*joint.to_anchor, 1),
               turn_of_end(scene_, joint.to) * far.rotation};
    far.position *= to_metres;

    physics::JointDescription made{.kind = joint.kind,
                                   .body = own.body,
                                   .to = to.body,
                                   .frame = {Point(joint.anchor * own.scale) * to_metres, frame},
                                   .to_frame = far,
                                   .min = joint.min.transform(amount),
                                   .max = joint.max.transform(amount),
                                   .length_m = joint.length.value_or(0) * metres,
                                   .frequency_hz = joint.frequency_hz,
                                   .damping = joint.damping,
                                   .motor_speed = joint.motor_speed.transform(amount),
                                   .motor_target = joint.motor_target.transform(amount),
                                   .collide = joint.collide};
    if (joint.motor_force) made.motor_force = *joint.motor_force * metres * (turns ? metres : 1);
    return made;
}

void JointSystem::part(EntityId entity) {
    if (const auto held = holding_.extract(entity)) held.mapped().space->part(entity.value);
}

Result<> JointSystem::step() {
    for (auto [entity, joint] : scene_.all<JointComponent>()) {
        if (joint.is_copy) continue;
        joint.broken |= (joint.body && !scene_.exists(joint.body)) || (joint.to && !scene_.exists(joint.to));
        const End own = end_of(joint.body ? joint.body : entity), to = end_of(joint.to);
        const bool holds = !joint.broken && own.body != physics::BodyId::none;
        if (!holds || (holding_.contains(entity) && holding_.at(entity).space != own.space)) part(entity);
        joint.force = joint.torque = 0;
        if (!holds) continue;
        if (to.space != nullptr && to.space != own.space)
            return about(scene_, entity, "joint",
                         fail("a body cannot be joined to a body2d", "give both the same kind"));
        fill_in(entity, joint);
        own.space->join(entity.value, describe(joint, own, to));
        holding_[entity] = own;
    }
    return {};
}

Result<> JointSystem::read() {
    for (const auto& [entity, end] : holding_) {
        JointComponent& joint = *scene_.get<JointComponent>(entity);
        const physics::JointReading reading = end.space->read_joint(entity.value, step_seconds);
        const float units = is_flat(end) ? physics::pixels_per_metre : 1;
        joint.position = joint.kind == JointKind::hinge ? glm::degrees(reading.position) : reading.position * units;
        joint.force = reading.force_n * units;
        joint.torque = reading.torque_nm * units * units;
        joint.broken =
            joint.force > joint.break_force.value_or(INFINITY) || joint.torque > joint.break_torque.value_or(INFINITY);
        if (!joint.broken) continue;
        scene_.events.push_back({entity, "break"});
        TRY(scene_.announce_change(entity, *TRY(scene_.pool("joint")), "broken"));
    }
    return {};
}

Result<> JointSystem::added(EntityId entity, const ComponentPool& pool) {
    return changed(entity, pool, {});
}

Result<> JointSystem::changed(EntityId entity, const ComponentPool& pool, std::string_view field) {
    if (!pool.holds<JointComponent>()) return {};
    JointComponent& joint = *scene_.get<JointComponent>(entity);
    if (joint.is_copy) {
        if (!std::exchange(joint.was_broken, joint.broken) && joint.broken && !field.empty())
            scene_.events.push_back({entity, "break"});
        return {};
    }
    if (joint.to && joint.to == (joint.body ? joint.body : entity))
        return fail("a joint cannot hold a body to itself", "give another entity as 'to', or none for the world");
    if (field == "body" || field == "to") {
        joint.to_anchor.reset();
        joint.rest.reset();
    }
    if (field == "anchor" && joint.has_found_anchor) joint.to_anchor.reset();
    joint.has_found_anchor &= joint.to_anchor && field != "to_anchor";
    for (EntityId* end : {&joint.body, &joint.to}) {
        *end = scene_.pin(*end);
        if (*end) named_by_[*end].insert(entity);
    }
    return {};
}

void JointSystem::removing(EntityId entity, const ComponentPool& pool) {
    if (pool.holds<JointComponent>()) {
        part(entity);
        const JointComponent& joint = *scene_.get<JointComponent>(entity);
        for (const EntityId end : {joint.body, joint.to})
            if (const auto named = named_by_.find(end); named != named_by_.end()) named->second.erase(entity);
    }
    if (!pool.holds<Transform>()) return;
    // A scene that is saved before the next step must not show these as held to the world.
    if (const auto named = named_by_.extract(entity)) {
        for (const EntityId holder : named.mapped())
            if (auto* joint = scene_.get<JointComponent>(holder);
                joint && (joint->body == entity || joint->to == entity))
                joint->broken = true;
    }
}

void JointSystem::shift(const Vec3& offset) {
    for (auto [entity, joint] : scene_.all<JointComponent>())
        if (!joint.to && joint.to_anchor) *joint.to_anchor += offset;
}

}  // namespace chamfer::scene
