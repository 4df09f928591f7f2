#pragma once

#include "scene/scene_file.hpp"

namespace chamfer::scene {

/// `restore` replaces too, but a living entity whose id and name are in the file stays the same one to its holders.
enum class Loading { add, replace, restore, add_without_blocks };

/// The entities, environment and blocks of a file. Misspelt keys are logged. A fault in the file, or in those that it
/// names, changes nothing; what a script has done before it fails stays done.
Result<std::vector<EntityId>> load_scene(Scene& scene, const Value& contents, std::string_view file, Loading how);

}  // namespace chamfer::scene
