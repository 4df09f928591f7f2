#pragma once

#include "editor/ui/desk.hpp"

namespace chamfer::editor {

/// The materials to build with.
void draw_palette(Desk& desk);
/// The fields of the one that is chosen there.
void draw_material(Desk& desk);

}  // namespace chamfer::editor
