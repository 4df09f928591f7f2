#include "editor/panels/toolbar.hpp"

namespace chamfer::editor {

std::span<const ToolInfo> tools() {
    static constexpr ToolInfo all[] = {
        {icons::move, "Move", ImGuiKey_W, "W", "Click to select; Shift adds; drag for several. Ctrl snaps."},
        {icons::rotate, "Rotate", ImGuiKey_E, "E", "Drag a ring. Ctrl snaps."},
        {icons::scale, "Scale", ImGuiKey_S, "S", "Drag an axis, or the middle for all three. Ctrl snaps."},
        {icons::cube, "Place", ImGuiKey_1, "1", "Click or drag. C changes the shape, R turns it, Shift erases."},
        {icons::erase, "Erase", ImGuiKey_2, "2", "Click or drag. Ctrl takes one half."},
        {icons::paint, "Paint", ImGuiKey_3, "3", "Click or drag. Ctrl paints one half."},
        {icons::pick, "Pick", ImGuiKey_4, "4", "Click a block to build with its material."},
        {icons::box, "Box", ImGuiKey_5, "5",
         "Drag, and turn the wheel for height. Ctrl makes only walls, a ramp a slope. Shift erases."},
        {icons::line, "Line", ImGuiKey_6, "6", "Drag, and turn the wheel for height. Shift erases."},
        {icons::fill, "Fill", ImGuiKey_7, "7", "Click to replace a connected material. Shift fills a hollow."},
        {icons::turn, "Turn", ImGuiKey_8, "8", "Click to cut a cube or turn a prism. Shift tips it."},
        {icons::smooth, "Smooth", ImGuiKey_9, "9", "Drag over steps to make ramps of them. Shift cuts edges away."},
        {icons::region, "Region", ImGuiKey_0, "0", "Drag, and turn the wheel for height. Then Ctrl+C, Ctrl+X or Del."},
        {icons::stamp, "Stamp", ImGuiKey_V, "V",
         "Click to put down a copied region, or a structure or .vox from the assets. R turns it, Shift+R tips it."},
        {icons::hill, "Ground", ImGuiKey_T, "T",
         "Hold or drag. [ and ] set the size. Shift swaps raising and lowering."},
        {icons::roof, "Roof", ImGuiKey_H, "H",
         "Drag over the tops of the walls, corner to corner. Shift makes gables."}};
    return all;
}

float tool_side() {
    return std::clamp(std::floor(ImGui::GetWindowWidth() / 29), em(1.1f), em(1.8f));
}

void draw_tool_buttons(Desk& desk) {
    for (std::size_t i = 0; i < tools().size(); ++i) {
        const auto tool = static_cast<Tool>(i);
        if (desk.is_flat && is_block_tool(tool)) break;
        if (tool == Tool::place)
            divider();
        else if (i > 0)
            ImGui::SameLine(0, em(0.1f));
        const ToolInfo& info = tools()[i];
        if (icon_button(info.icon, fmt::format("{} ({})\n{}", info.name, info.key_name, info.help), desk.tool == tool,
                        tool_side()))
            desk.tool = tool;
    }
}

}  // namespace chamfer::editor
