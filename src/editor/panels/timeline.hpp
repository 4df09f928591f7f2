#pragma once

#include "editor/panels/animation.hpp"

namespace chamfer::editor {

/// A scrubber that poses the model by a motion, over a lane for the events of each of these states.
void draw_timeline(Desk& desk, Animation& animation, const anim::Motion& motion, std::span<const int> states,
                   bool names_lanes);

}  // namespace chamfer::editor
