#pragma once

#include "editor/panels/animation.hpp"

namespace chamfer::editor {

/// An entity's state machine as a graph to edit. In play, the present state and the transition last taken are lit.
void draw_machine(Desk& desk, Animation& animation);

// Its two sides, for an entity that has a machine.
void draw_machine_graph(Desk& desk, Animation& animation);
/// Of the chosen state or transition, or else the signals.
void draw_machine_details(Desk& desk, Animation& animation);

}  // namespace chamfer::editor
