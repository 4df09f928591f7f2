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

Result<> about(const Scene& scene, EntityId entity, std::string_view component, Result<> outcome) {
    if (outcome) return outcome;
    const std::string& name = scene.info(entity)->name;
    std::string& place = outcome.error().place;
    place = fmt::format("entity {}, {}{}{}", name.empty() ? fmt::to_string(entity.value) : "'" + name + "'", component,
                        place.empty() ? "" : ", ", place);
    return outcome;
}

}  // namespace chamfer::scene
