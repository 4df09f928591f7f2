#pragma once

#include "scene/scene_file.hpp"

namespace chamfer::scene {

enum class Loading { add, replace, add_without_blocks };

/// The entities, environment and blocks of a file. Misspelt keys are logged. A fault in the file, or in those that it
/// names, changes nothing; what a script has done before it fails stays done.
Result<std::vector<EntityId>> load_scene(Scene& scene, const Value& contents, std::string_view file, Loading how);

}  // namespace chamfer::scene
