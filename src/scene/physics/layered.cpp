#include "scene/physics/layered.hpp"

#include "assets/skeleton.hpp"

namespace chamfer::scene {

Result<std::uint32_t> layer_bits(physics::Space& space, std::span<const std::string> names) {
    std::uint32_t bits = 0;
    for (const std::string& name : names) bits |= TRY(space.layer(name));
    return bits;
}

Result<physics::Layers> layers_of(physics::Space& space, const std::string& layer,
                                  std::span<const std::string> ignores) {
    const std::uint32_t on = TRY(space.layer(layer));
    return physics::Layers{on, ~TRY(layer_bits(space, ignores))};
}

void set_world_position(Scene& scene, EntityId entity, const Point& position) {
    Point& own = scene.get<Transform>(entity)->position;
    if (const EntityId parent = scene.info(entity)->parent; !parent)
        own = position;
    else if (const WorldMatrix above = scene.world_matrix(parent); std::abs(glm::determinant(above)) > 1e-20f)
        own = glm::inverse(glm::dmat3(above)) * (position - Point(above[3]));
}

void set_world_rotation(Scene& scene, EntityId entity, const Quat& rotation) {
    const EntityId parent = scene.info(entity)->parent;
    scene.get<Transform>(entity)->rotation =
        parent ? glm::conjugate(JointPose::from_matrix(scene.world_matrix(parent)).rotation) * rotation : rotation;
}

void report_contacts(Scene& scene, std::span<const physics::Contact> contacts) {
    for (const physics::Contact& contact : contacts) {
        const auto tell = [&](EntityId owner, EntityId other, const Vec3& normal) {
            if (!scene.exists(owner)) return;
            Event event{owner, contact.began ? "contact" : "contact_end", {scene.exists(other) ? other : Value()}};
            if (contact.began)
                event.arguments.emplace_back(
                    Value::Table{{"position", contact.position}, {"normal", normal}, {"speed", contact.speed}});
            scene.events.push_back(std::move(event));
        };
        const EntityId first{contact.first, contact.first_life}, second{contact.second, contact.second_life};
        tell(first, second, contact.normal);
        tell(second, first, -contact.normal);
    }
}

Color colour_of_outline(const physics::OutlineEdge& edge) {
    if (edge.trigger) return {1, 0.85f, 0.1f};
    if (edge.asleep) return {0.6f, 0.35f, 0.35f};
    return std::array<Color, 3>{{{0.2f, 1, 0.3f}, {0.2f, 0.7f, 1}, {1, 0.25f, 0.2f}}}[std::to_underlying(edge.motion)];
}

Result<> about(const Scene& scene, EntityId entity, std::string_view component, Result<> outcome) {
    if (outcome) return outcome;
    const std::string& name = scene.info(entity)->name;
    std::string& place = outcome.error().place;
    place = fmt::format("entity {}, {}{}{}", name.empty() ? fmt::to_string(entity.value) : "'" + name + "'", component,
                        place.empty() ? "" : ", ", place);
    return outcome;
}

}  // namespace chamfer::scene
