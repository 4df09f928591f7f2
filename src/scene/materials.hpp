#pragma once

#include "scene/scene.hpp"
#include "voxel/material.hpp"

namespace chamfer::scene {

inline constexpr int materials_version = 1;

/// Its images are loaded now, so that a missing one is reported where it is named, and with no window too.
Result<> define_material(Scene& scene, voxel::Material material);
/// Defines those of the game's materials.json, if it has one.
Result<> load_materials(Scene& scene, std::string_view source = "materials.json");

}  // namespace chamfer::scene
