#pragma once

#include <span>
#include <string>

#include <functional>
#include "editor/ui/icons.hpp"
#include "editor/ui/interface.hpp"

// Small controls in the editor's style. Text from users' files goes through these, never into a format string.
namespace chamfer::editor {

void label(std::string_view text, ImU32 color = colors::text);
void paragraph(std::string_view text, ImU32 color = colors::dim);
/// Drawn at a point without moving the cursor, and ended with an ellipsis if it is wider than `width`.
void draw_text(std::string_view text, const Vec2& corner, ImU32 color, float width = 1e6f);
Vec2 size_of(std::string_view text);
/// For the last item.
void tooltip(std::string_view text);
/// In the middle of a panel that has nothing to show.
void placeholder(Icon icon, std::string_view text);

/// `hint` is also its identity. A side of 0 is the height of a field.
bool icon_button(Icon icon, std::string_view hint, bool is_on = false, float side = 0, ImU32 on_color = colors::accent);
bool primary_button(const char* text, float width = 0);
bool checkbox(const char* id, bool& flag);
/// An item in a menu.
bool menu_item(Icon icon, std::string_view text);
/// A bar that folds what follows it. It leaves room at its right for buttons: see `align_right`.
bool section(Icon icon, std::string_view title, bool starts_open = true);
/// Continues the last line so that `count` icon buttons end at the right edge.
void align_right(int count);
void divider();

bool input_text(const char* id, std::string& text, const char* hint = "", ImGuiInputTextFlags flags = 0,
                ImGuiInputTextCallback on_event = nullptr, void* data = nullptr);
/// Gives the new text once, when the editing ends.
std::optional<std::string> edited_text(const char* id, const std::string& text, const char* hint = "");
/// True when Enter is pressed in it.
bool search_box(std::string& text, const char* hint, float width);
bool matches(std::string_view text, std::string_view search);

/// What a field that is being typed in holds just now; nothing if it is not the one.
struct TypedText {
    std::string text;
    bool has_changed = false;
};
std::optional<TypedText> typed_text(ImGuiID id);
/// Whether a dragged number has turned into a field of text.
bool is_typed_in(ImGuiID id);
/// Ends the typing or the drag that is going on.
void release_active_item();
/// Closes the list or picker on top, or a whole menu. False if none is open.
bool close_top_popup();
/// Shows what an input method has so far, at the text cursor.
void draw_composition(const std::string& text);

/// Paints the gap round a panel. Nothing is painted beneath one, which would double the software driver's work.
void draw_surround(const Vec2& corner, const Vec2& size);
/// A framed area with tabs along its top, to be ended with `end_panel`.
void begin_panel(const char* id, const Vec2& corner, const Vec2& size, std::span<const std::string> tabs, int& chosen);
void end_panel();
/// The gap between two panels, which can be dragged. Gives how far that went along `axis`, in this frame.
float splitter(const char* id, const Vec2& corner, const Vec2& size, int axis);

/// The payload of a file that is being dragged from the assets.
inline constexpr const char* file_payload = "file";
/// For the last item, which lights up only for a file that it takes.
std::optional<std::string> dropped_file(const std::function<bool(const std::string&)>& takes = {});
/// The payload of an entity that is being dragged from the list: its id.
inline constexpr const char* entity_payload = "entity";
std::optional<EntityId> dropped_entity();

}  // namespace chamfer::editor
