#pragma once

#include "editor/ui/desk.hpp"

namespace chamfer::editor {

struct ToolInfo {
    Icon icon;
    const char* name;
    ImGuiKeyChord key;
    const char* key_name;
    const char* help;
};

/// In the order of Tool.
std::span<const ToolInfo> tools();
/// Of a button in the toolbar, which shrinks to fit a narrow view.
float tool_side();
/// A row of buttons, one for each tool that the view allows.
void draw_tool_buttons(Desk& desk);

}  // namespace chamfer::editor
