#include "editor/ui/widgets.hpp"

#include "core/text.hpp"

// After editor/ui/gui.hpp, which has to be the one to include imgui.h.
#include <imgui_internal.h>

namespace chamfer::editor {
namespace {

void push_id(std::string_view text) {
    ImGui::PushID(text.data(), text.data() + text.size());
}

/// Its middle is a plain rectangle, since a fan of thin triangles is slow to draw in software.
void fill_panel(const Vec2& corner, const Vec2& size) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float radius = em(0.4f), cap = radius * 2 + 2;
    list.AddRectFilled(corner, corner + Vec2(size.x, cap), colors::panel, radius);
    list.AddRectFilled(corner + Vec2(0, size.y - cap), corner + size, colors::panel, radius);
    list.AddRectFilled(corner + Vec2(0, radius), corner + size - Vec2(0, radius), colors::panel);
}

struct TextEditing {
    std::string& text;
    ImGuiInputTextCallback on_event;
    void* data;
};

int on_text_event(ImGuiInputTextCallbackData* event) {
    auto& editing = *static_cast<TextEditing*>(event->UserData);
    if (event->EventFlag != ImGuiInputTextFlags_CallbackResize) {
        event->UserData = editing.data;
        return editing.on_event(event);
    }
    editing.text.resize(event->BufTextLen);
    event->Buf = editing.text.data();
    return 0;
}

}  // namespace

void label(std::string_view text, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(std::string(text).c_str());
    ImGui::PopStyleColor();
}

void paragraph(std::string_view text, ImU32 color) {
    ImGui::PushTextWrapPos(0);
    label(text, color);
    ImGui::PopTextWrapPos();
}

Vec2 size_of(std::string_view text) {
    return ImGui::CalcTextSize(std::string(text).c_str());
}

void draw_text(std::string_view text, const Vec2& corner, ImU32 color, float width) {
    std::string shown(text);
    if (!shown.empty() && size_of(shown).x > width) {
        const char* end = nullptr;
        ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), std::max(width - size_of("…").x, 1.0f), 0, shown.c_str(),
                                        nullptr, &end);
        shown.resize(end - shown.c_str());
        shown += "…";
    }
    ImGui::GetWindowDrawList()->AddText(glm::round(corner), ImGui::GetColorU32(color), shown.c_str());
}

void tooltip(std::string_view text) {
    if (text.empty() || !ImGui::BeginItemTooltip()) return;
    ImGui::PushTextWrapPos(em(24));
    label(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void placeholder(Icon icon, std::string_view text) {
    const Vec2 room = ImGui::GetContentRegionAvail();
    Vec2 at = Vec2(ImGui::GetCursorScreenPos()) + Vec2(room.x / 2, std::clamp(room.y / 2 - em(1.5f), em(1.5f), em(8)));
    draw_icon(icon, at, em(2.2f), colors::line);
    at.y += em(1.8f);
    for (const auto part : std::views::split(text, '\n')) {
        const std::string_view line(part);
        draw_text(line, at - Vec2(std::min(size_of(line).x, room.x) / 2, 0), colors::dim, room.x);
        at.y += em(1.25f);
    }
}

bool icon_button(Icon icon, std::string_view hint, bool is_on, float side, ImU32 on_color) {
    const Vec2 size(side > 0 ? side : ImGui::GetFrameHeight()), corner = ImGui::GetCursorScreenPos();
    push_id(hint);
    const bool pressed = ImGui::InvisibleButton("", size);
    ImGui::PopID();
    const bool is_hovered = ImGui::IsItemHovered();
    if (is_on || is_hovered)
        ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + size,
                                                  is_on ? colors::faded(on_color, 52) : colors::hovered,
                                                  ImGui::GetStyle().FrameRounding);
    draw_icon(icon, corner + size / 2.0f, std::round(size.x * 0.6f),
              is_on        ? on_color
              : is_hovered ? colors::text
                           : colors::soft);
    tooltip(hint);
    // The second half of a double click would remove whatever has moved up.
    const int clicks = ImGui::GetIO().MouseClickedLastCount[ImGuiMouseButton_Left];
    return pressed && (icon != icons::cross || clicks != 2);
}

bool primary_button(const char* text, float width) {
    ImGui::PushStyleColor(ImGuiCol_Button, colors::accent);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, colors::rgb(0xffbd66));
    ImGui::PushStyleColor(ImGuiCol_ButtonActive, colors::rgb(0xd98c2b));
    ImGui::PushStyleColor(ImGuiCol_Text, colors::ground);
    const bool pressed = ImGui::Button(text, {width, 0});
    ImGui::PopStyleColor(4);
    return pressed;
}

bool checkbox(const char* id, bool& flag) {
    ImGui::PushStyleVar(ImGuiStyleVar_FrameBorderSize, 1);
    const bool changed = ImGui::Checkbox(id, &flag);
    ImGui::PopStyleVar();
    return changed;
}

bool menu_item(Icon icon, std::string_view text) {
    const Vec2 corner = ImGui::GetCursorScreenPos();
    push_id(text);
    const bool pressed = ImGui::Selectable(
        "", false, 0, {std::max(size_of(text).x + em(2), ImGui::GetContentRegionAvail().x), em(1.2f)});
    ImGui::PopID();
    draw_icon(icon, corner + Vec2(em(0.55f), em(0.6f)), em(1), colors::soft);
    draw_text(text, corner + Vec2(em(1.6f), em(0.1f)), colors::text);
    return pressed;
}

bool section(Icon icon, std::string_view title, bool starts_open) {
    const Vec2 corner = ImGui::GetCursorScreenPos(),
               size(std::max(ImGui::GetContentRegionAvail().x, 1.0f), ImGui::GetFrameHeight());
    bool& is_open = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("open"), starts_open);
    ImGui::SetNextItemAllowOverlap();
    if (ImGui::InvisibleButton("section", size)) is_open = !is_open;
    ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + size,
                                              ImGui::IsItemHovered() ? colors::hovered : colors::raised,
                                              ImGui::GetStyle().FrameRounding);
    draw_icon(is_open ? icons::down : icons::right, corner + Vec2(em(0.7f), size.y / 2), em(0.9f), colors::dim);
    draw_icon(icon, corner + Vec2(em(1.9f), size.y / 2), em(1), colors::accent);
    push_face(Face::bold);
    draw_text(title, corner + Vec2(em(2.9f), ImGui::GetStyle().FramePadding.y), colors::text, size.x - em(5));
    ImGui::PopFont();
    return is_open;
}

void align_right(int count) {
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    ImGui::SameLine();
    ImGui::SetCursorScreenPos(
        {right - ImGui::GetFrameHeight() * static_cast<float>(count), ImGui::GetCursorScreenPos().y});
}

void divider() {
    const float height = ImGui::GetItemRectSize().y;
    ImGui::SameLine(0, em(0.4f));
    const Vec2 top = Vec2(ImGui::GetCursorScreenPos()) + Vec2(0, std::round(height * 0.2f));
    ImGui::GetWindowDrawList()->AddRectFilled(top, top + Vec2(1, std::round(height * 0.6f)), colors::line);
    ImGui::Dummy({1, height});
    ImGui::SameLine(0, em(0.4f));
}

bool input_text(const char* id, std::string& text, const char* hint, ImGuiInputTextFlags flags,
                ImGuiInputTextCallback on_event, void* data) {
    TextEditing editing{text, on_event, data};
    return ImGui::InputTextWithHint(id, hint, text.data(), text.capacity() + 1,
                                    flags | ImGuiInputTextFlags_CallbackResize, on_text_event, &editing);
}

std::optional<std::string> edited_text(const char* id, const std::string& text, const char* hint) {
    // ImGui holds the draft, and writes it back in the frame in which the field is left.
    std::string draft = text;
    input_text(id, draft, hint, ImGuiInputTextFlags_AutoSelectAll);
    return ImGui::IsItemDeactivatedAfterEdit() && draft != text ? std::optional(draft) : std::nullopt;
}

bool search_box(std::string& text, const char* hint, float width) {
    const Vec2 corner = ImGui::GetCursorScreenPos();
    ImGui::PushStyleVarX(ImGuiStyleVar_FramePadding, em(1.7f));
    ImGui::SetNextItemWidth(width);
    const bool entered = input_text(
        "##search", text, hint,
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_EscapeClearsAll);
    ImGui::PopStyleVar();
    draw_icon(icons::search, corner + Vec2(em(0.9f), ImGui::GetFrameHeight() / 2), em(0.85f),
              text.empty() ? colors::dim : colors::accent);
    return entered;
}

bool matches(std::string_view text, std::string_view search) {
    const auto plain = [](std::string_view words) {
        std::string lower = to_lower(words);
        std::ranges::replace(lower, '_', ' ');
        return lower;
    };
    return search.empty() || plain(text).contains(plain(search));
}

std::optional<TypedText> typed_text(ImGuiID id) {
    const ImGuiInputTextState* state = ImGui::GetInputTextState(id);
    if (state == nullptr) return std::nullopt;
    const std::string text(state->TextA.Data, state->TextLen);
    return TypedText{text, text != state->TextToRevertTo.Data};
}

bool is_typed_in(ImGuiID id) {
    return ImGui::TempInputIsActive(id);
}

void release_active_item() {
    ImGui::ClearActiveID();
}

bool close_top_popup() {
    const ImVector<ImGuiPopupData>& open = ImGui::GetCurrentContext()->OpenPopupStack;
    int level = open.Size - 1;
    if (level < 0) return false;
    while (level > 0 && open[level].Window != nullptr && (open[level].Window->Flags & ImGuiWindowFlags_ChildMenu) != 0)
        --level;
    ImGui::ClosePopupToLevel(level, true);
    return true;
}

void draw_composition(const std::string& text) {
    const ImGuiPlatformImeData& cursor = ImGui::GetCurrentContext()->PlatformImeData;
    if (text.empty() || !cursor.WantVisible) return;
    const Vec2 size = size_of(text);
    const Vec2 corner(std::min(cursor.InputPos.x, ImGui::GetIO().DisplaySize.x - size.x - em(0.5f)), cursor.InputPos.y);
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    list.AddRectFilled(corner - em(0.15f), corner + size + em(0.15f), colors::hovered, em(0.2f));
    list.AddText(corner, colors::text, text.c_str());
    list.AddRectFilled(corner + Vec2(0, size.y), corner + size + Vec2(0, em(0.1f)), colors::accent);
}

void draw_surround(const Vec2& corner, const Vec2& size) {
    const Vec2 least = corner - em(0.3f), most = corner + size + em(0.3f);
    const float width = em(0.3f) + em(0.4f);
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled(least, {most.x, least.y + width}, colors::ground);
    list.AddRectFilled({least.x, most.y - width}, most, colors::ground);
    list.AddRectFilled(least, {least.x + width, most.y}, colors::ground);
    list.AddRectFilled({most.x - width, least.y}, most, colors::ground);
}

void begin_panel(const char* id, const Vec2& corner, const Vec2& size, std::span<const std::string> tabs, int& chosen) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float height = em(2);
    draw_surround(corner, size);
    fill_panel(corner, size);
    list.AddRectFilled(corner + Vec2(0, height - 1), corner + Vec2(size.x, height), colors::ground);
    ImGui::PushID(id);
    push_face(Face::bold);
    Vec2 at = corner + Vec2(em(0.15f), 0);
    for (int i = 0; i < std::ssize(tabs); ++i) {
        const Vec2 tab(size_of(tabs[i]).x + em(1.1f), height);
        ImGui::SetCursorScreenPos(at);
        ImGui::PushID(i);
        if (ImGui::InvisibleButton("tab", tab)) chosen = i;
        ImGui::PopID();
        draw_text(tabs[i], at + em(0.5f),
                  i == chosen              ? colors::text
                  : ImGui::IsItemHovered() ? colors::soft
                                           : colors::dim);
        if (i == chosen && tabs.size() > 1)
            list.AddRectFilled(at + Vec2(em(0.5f), height - em(0.14f)), at + tab - Vec2(em(0.6f), 0), colors::accent);
        at.x += tab.x;
    }
    ImGui::PopFont();
    ImGui::SetCursorScreenPos(corner + Vec2(0, height));
    ImGui::BeginChild(ImGui::GetID(chosen), glm::max(size - Vec2(0, height), 1.0f),
                      ImGuiChildFlags_AlwaysUseWindowPadding);
}

void end_panel() {
    ImGui::EndChild();
    ImGui::PopID();
}

float splitter(const char* id, const Vec2& corner, const Vec2& size, int axis) {
    ImGui::SetCursorScreenPos(corner);
    ImGui::InvisibleButton(id, glm::max(size, 1.0f));
    if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return 0;
    ImGui::SetMouseCursor(axis == 0 ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + size, colors::faded(colors::accent, 110));
    return ImGui::IsItemActive() ? std::round(Vec2(ImGui::GetMousePos())[axis] - corner[axis] - size[axis] / 2) : 0;
}

std::optional<std::string> dropped_file(const std::function<bool(const std::string&)>& takes) {
    const ImGuiPayload* payload = ImGui::GetDragDropPayload();
    if (payload == nullptr || !payload->IsDataType(file_payload)) return std::nullopt;
    const std::string file(static_cast<const char*>(payload->Data), payload->DataSize);
    if ((takes ? !takes(file) : file.ends_with('/')) || !ImGui::BeginDragDropTarget()) return std::nullopt;
    const bool is_dropped = ImGui::AcceptDragDropPayload(file_payload) != nullptr;
    ImGui::EndDragDropTarget();
    return is_dropped ? std::optional(file) : std::nullopt;
}

std::optional<EntityId> dropped_entity() {
    if (!ImGui::BeginDragDropTarget()) return std::nullopt;
    std::optional<EntityId> entity;
    if (const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(entity_payload))
        entity = EntityId{*static_cast<const std::uint64_t*>(payload->Data)};
    ImGui::EndDragDropTarget();
    return entity;
}

}  // namespace chamfer::editor
