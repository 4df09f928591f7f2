#pragma once

#include "scene/scene.hpp"

// The lights and cameras of an entity's model become children of the entity, each named as its node and attached to it.
namespace chamfer::scene {

/// `brightness` multiplies what the file gives. The first directional light becomes the sun instead, and those of
/// hidden nodes are left out.
Result<std::vector<EntityId>> spawn_model_lights(Scene& scene, EntityId entity, float brightness);
/// They are not active.
Result<std::vector<EntityId>> spawn_model_cameras(Scene& scene, EntityId entity);

}  // namespace chamfer::scene
