// The strip of open scenes above the view.
#include "editor/studio.hpp"

namespace chamfer::editor {
namespace {

std::string tab_name(const std::string& file) {
    const std::string name = Path(file).filename();
    return name.substr(0, name.size() - ending_of(file).size());
}

}  // namespace

void Studio::draw_tab(std::size_t index, const Vec2& corner, const Vec2& size) {
    const Tab& tab = tabs_[index];
    const bool is_front = index == front_, is_prefab = tab.file.ends_with(".prefab.json");
    ImGui::SetCursorScreenPos(corner);
    ImGui::SetNextItemAllowOverlap();
    if (ImGui::InvisibleButton("tab", size)) clicked_tab_ = index;
    if (ImGui::IsItemClicked(ImGuiMouseButton_Middle)) closed_tab_ = index;
    tooltip(tab.file);
    const bool is_hovered = ImGui::IsMouseHoveringRect(corner, corner + size) &&
                            ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (is_front || is_hovered)
        list.AddRectFilled(corner, corner + size + Vec2(0, is_front ? em(0.3f) : 0),
                           is_front ? colors::panel : colors::faded(colors::panel, 140), em(0.4f),
                           ImDrawFlags_RoundCornersTop);
    draw_icon(is_prefab ? icons::prefab : icons::layers, corner + Vec2(em(1.05f), size.y / 2), em(0.95f),
              !is_front   ? colors::dim
              : is_prefab ? colors::prefab
                          : colors::accent);
    draw_text(tab_name(tab.file), corner + Vec2(em(1.9f), em(0.5f)), is_front ? colors::text : colors::dim,
              size.x - em(3.7f));

    const Vec2 mark = corner + Vec2(size.x - em(1), size.y / 2);
    if (is_hovered && tabs_.size() > 1) {
        ImGui::SetCursorScreenPos(mark - em(0.65f));
        if (icon_button(icons::cross, "Close (Ctrl+W)", false, em(1.3f))) closed_tab_ = index;
    } else if (tab.workspace && tab.workspace->documents.is_modified()) {
        list.AddCircleFilled(mark, em(0.24f), colors::accent);
    }
}

void Studio::draw_tabs(const Vec2& corner, const Vec2& size) {
    ImGui::GetBackgroundDrawList()->AddRectFilled(corner - em(0.3f), corner + size + Vec2(em(0.3f), 0), colors::ground);
    const float most = std::max((size.x - size.y) / static_cast<float>(tabs_.size()), 1.0f);
    push_face(Face::bold);
    Vec2 at = corner;
    for (std::size_t i = 0; i < tabs_.size(); ++i) {
        const float width = std::ceil(std::min(size_of(tab_name(tabs_[i].file)).x + em(3.9f), most));
        ImGui::PushID(tabs_[i].file.c_str());
        draw_tab(i, at, {width, size.y});
        ImGui::PopID();
        at.x += width;
    }
    ImGui::PopFont();
    ImGui::SetCursorScreenPos(at + em(0.2f));
    if (icon_button(icons::plus, "New scene (Ctrl+N)", false, size.y - em(0.4f)))
        editor()->desk.naming = {.kind = FileKind::scene};
}

}  // namespace chamfer::editor
