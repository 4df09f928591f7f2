#pragma once

#include "editor/model/workspace.hpp"

// The list under "post" in game.json.
namespace chamfer::editor {

/// The variant that every pass is one of.
const TypeInfo& pass_type(const Workspace& workspace);
/// Null if the game leaves the chain to its preset.
Value post_chain(Workspace& workspace);

/// Writes down the chain that a 3D scene gets by default, so that it can be changed.
void start_post_chain(Workspace& workspace);
void add_pass(Workspace& workspace, Value pass);
void move_pass(Workspace& workspace, std::size_t from, std::size_t to);
void remove_pass(Workspace& workspace, std::size_t index);

/// The parameters that a shader declares, with their defaults.
Result<Value> shader_parameters(Workspace& workspace, const std::string& file);

}  // namespace chamfer::editor
