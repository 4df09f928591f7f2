#pragma once

#include "draw/tile_views.hpp"
#include "scene/scene.hpp"

namespace chamfer::scene {

/// What an object is to become: a table of components, a prefab's path, or null or false to stay in the map.
using ObjectRecipe = std::function<Result<Value>(const draw::ObjectView& object)>;

struct SpawnedObjects {
    std::vector<EntityId> entities;
    std::vector<draw::ObjectView> objects;  ///< One for each entity.
};

/// Makes entities of the objects on an entity's tile map, by their classes. A class with no recipe takes the prefab
/// CLASS.prefab.json, at the top of the game or in prefabs/, if there is one. That tile map then leaves those objects
/// out.
Result<SpawnedObjects> spawn_map_objects(Scene& scene, EntityId level,
                                         const std::map<std::string, ObjectRecipe>& recipes);

}  // namespace chamfer::scene
