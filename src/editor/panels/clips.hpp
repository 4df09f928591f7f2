#pragma once

#include "editor/panels/animation.hpp"

namespace chamfer::editor {

/// A model's clips, and the chosen one on a timeline with the events of the states that play it.
void draw_clips(Desk& desk, Animation& animation);

}  // namespace chamfer::editor
