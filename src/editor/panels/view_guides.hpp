#pragma once

#include "draw/frame.hpp"
#include "editor/model/workspace.hpp"
#include "editor/view/view.hpp"

// What helps to find one's way in the viewport.
namespace chamfer::editor {

/// Lines at height 0, round what the camera looks at.
void add_grid(draw::Frame& frame, const ViewCamera& camera);
/// The edge of the game's screen, and perhaps a grid.
void draw_flat_guides(const View& view, const draw::Affine& screen, const Vec2& game_size, bool with_grid);
void draw_compass(const View& view);
/// Whether the game is playing, and what is wrong with it.
/// Gives the height that the faults cover, from the top of the view.
float draw_state(const Workspace& workspace, const View& view, bool game_has_input);

}  // namespace chamfer::editor
