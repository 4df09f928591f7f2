#pragma once

#include "editor/model/blocks.hpp"
#include "editor/ui/widgets.hpp"

namespace chamfer::editor {

class Thumbnails;

enum class Tool { move, rotate, scale, place, erase, paint, pick, box, line, fill, turn, smooth, region, stamp };
constexpr bool is_block_tool(Tool tool) {
    return tool >= Tool::place;
}

enum SideTab : int { inspector_tab, material_tab, sky_tab, post_tab };
enum LowerTab : int { assets_tab, console_tab, timings_tab, machine_tab };

/// A text field that a shortcut has asked for.
enum class Focus { none, entity_search, field_search, entity_name, console };

/// What the panels share.
struct Desk {
    Workspace& workspace;
    Interface& interface;
    Thumbnails& thumbnails;

    std::vector<std::string> files;  ///< All in the game's folder.
    Tool tool = Tool::move;
    Brush brush;
    std::optional<Clipping> clipping;
    int side_tab = inspector_tab, lower_tab = assets_tab;
    Focus focus = Focus::none;
    bool wants_framing = false;  ///< Of the selection, by the viewport.
    std::string scene_to_open;
    Point spawn_point{0};  ///< Where the viewport would have a new entity go.
    bool is_flat = false;
    float wanted_scale = 0;  ///< Of the interface, from the next frame; 0 leaves it.

    std::string notice;
    double noticed_at = 0;
    bool notice_is_error = false;

    /// Shown for a few seconds in the status bar.
    void tell(std::string text, bool is_error = false);
    /// Tells of an error. True if there was none.
    bool check(const Result<>& outcome);
    /// Gives the keyboard to the next control, if it was asked for.
    void offer_focus(Focus which);
    /// A click on an entity; with `adds`, it joins or leaves the selection.
    void select(EntityId entity, bool adds);
    /// What a drop or a double click does with a file.
    void use_file(const std::string& file, const Point& position, EntityId target = {});
};

}  // namespace chamfer::editor
