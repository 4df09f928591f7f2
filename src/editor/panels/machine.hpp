#pragma once

#include "editor/ui/desk.hpp"

namespace chamfer::editor {

/// The animation state machine of the selected entity, or else of the first that has one, as a graph in which the
/// present state and the transition last taken are lit.
void draw_machine(Desk& desk);

}  // namespace chamfer::editor
