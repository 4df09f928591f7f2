// What a component, or a field that is switched on, starts from: where it can, what was in effect without it.
#pragma once

#include "editor/model/workspace.hpp"

namespace chamfer::editor {

/// Null if there is nothing better than what the field's type gives.
Value first_field_value(Workspace& workspace, EntityId entity, const std::string& component, const KeyPath& path);

/// Adds what a new component needs to be seen.
Value first_component(Workspace& workspace, const std::string& component, Value required);

}  // namespace chamfer::editor
