#pragma once

#include "scene/scene.hpp"

namespace chamfer::scene {

/// The contents of a scene file, with each entity that has a prefab given the components of the prefab's root.
Result<Value> with_prefab_roots(const AssetLibrary& assets, Value contents);
/// The components that a prefab gives the entity that stands for it.
Result<Value> prefab_root(const AssetLibrary& assets, const std::string& prefab);

/// Makes in a running scene just the changes that lie between two versions of its file, so that whatever else has
/// happened in it stays. Entities are matched by their ids.
Result<> patch_scene(Scene& scene, const Value& before, const Value& after, std::string_view file);

}  // namespace chamfer::scene
