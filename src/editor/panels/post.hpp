#pragma once

#include "editor/ui/desk.hpp"

namespace chamfer::editor {

/// The post chain of game.json: its passes in order, to add, move, switch and tune.
void draw_post(Desk& desk);

}  // namespace chamfer::editor
