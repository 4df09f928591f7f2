#pragma once

// Quick ways through the busiest functions: see Function::Shortcut.
namespace chamfer::script::lua {

/// The context is a draw::Painter.
bool draw_image(void* state, void* painter);

}  // namespace chamfer::script::lua
