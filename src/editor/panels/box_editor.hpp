#pragma once

#include "editor/model/fields.hpp"
#include "editor/ui/desk.hpp"

namespace chamfer::editor {

/// The boxes of a material's model, from above, the front and the side, to be dragged by sixteenths of a cell.
void draw_box_editor(Desk& desk, const Place& material);

/// A box after a drag of so many sixteenths along one axis: of its low side (-1), its high side (1), or all of it (0).
/// It stays in the cell, and at least a sixteenth thick.
voxel::ModelBox dragged_box(voxel::ModelBox box, int axis, int side, int sixteenths);

}  // namespace chamfer::editor
