#pragma once

#include "physics/space.hpp"
#include "scene/scene.hpp"

// What bodies, characters and camera rigs share.
namespace chamfer::scene {

Result<std::uint32_t> layer_bits(physics::Space& space, std::span<const std::string> names);
Result<physics::Layers> layers_of(physics::Space& space, const std::string& layer,
                                  std::span<const std::string> ignores);

/// Sets an entity's transform so that, through its parents, it comes to this in the world.
void set_world_position(Scene& scene, EntityId entity, const Point& position);
void set_world_rotation(Scene& scene, EntityId entity, const Quat& rotation);

/// Tells both entities of each.
void report_contacts(Scene& scene, std::span<const physics::Contact> contacts);
Color colour_of_outline(const physics::OutlineEdge& edge);

/// Says which entity and component an error is about.
Result<> about(const Scene& scene, EntityId entity, std::string_view component, Result<> outcome);

}  // namespace chamfer::scene
