#pragma once

#include "editor/model/blocks.hpp"
#include "editor/model/game_files.hpp"
#include "editor/model/text_editor.hpp"
#include "editor/ui/widgets.hpp"

namespace chamfer::editor {

class Thumbnails;

enum class Tool {
    move,
    rotate,
    scale,
    place,
    erase,
    paint,
    pick,
    box,
    line,
    fill,
    turn,
    smooth,
    region,
    stamp,
    ground,
    roof
};
constexpr bool is_block_tool(Tool tool) {
    return tool >= Tool::place;
}

enum SideTab : int { inspector_tab, material_tab, sky_tab, post_tab, land_tab };
enum LowerTab : int { assets_tab, console_tab, timings_tab, profile_tab, replay_tab, machine_tab, clips_tab };

/// A text field that a shortcut has asked for.
enum class Focus { none, entity_search, field_search, entity_name, console };

/// What a kind of component is wanted for: a new entity, a new child of the selection, or the selection itself.
enum class Picking { none, entity, child, component };

/// What a user sets for all games. The sizes are in lines of text, but for the entities' share of the left column.
struct Preferences {
    float left_width = 15.5f, right_width = 22, lower_height = 12.5f, hierarchy_share = 0.56f;
    float graph_height = 23;  ///< Of the lower panel, while it shows a state machine.
    std::string text_editor;  ///< A command; empty for the usual one.
};

/// A file that needs a name from the user.
struct Naming {
    enum class Purpose { create, rename, save_as };
    Purpose purpose = Purpose::create;
    FileKind kind = FileKind::script;
    std::string file;  ///< That is renamed.
};

/// A move, and the state of the scene's history at which it is the next to undo or redo.
struct MoveStep {
    Move move;
    std::uint64_t state = 0;
};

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
    Picking picking = Picking::none;
    bool wants_mirror = false;           ///< Put up or taken away, by the viewport.
    bool wants_framing = false;          ///< Of the selection, by the viewport.
    std::optional<Point> wants_look_at;  ///< By the viewport.
    std::string scene_to_open;
    Point spawn_point{0};  ///< Where the viewport would have a new entity go.
    Point view_pivot{0};   ///< What its camera looks at.
    bool is_flat = false;
    float wanted_scale = 0;  ///< Of the interface, from the next frame; 0 leaves it.

    Preferences preferences;
    std::vector<std::string> folders;  ///< In the game's folder, each with a slash at its end.
    std::string folder;                ///< That the assets show: one of those, or empty.
    std::string chosen_file;           ///< Among the assets.
    bool has_stale_files = true;
    std::optional<Naming> naming;
    /// Moves concern every tab, so the studio carries them out.
    enum class Direction { anew, undo, redo };
    std::optional<std::pair<Move, Direction>> wanted_move;
    std::vector<MoveStep> moves_done, moves_undone;
    /// What has been typed into a number's field, and in which frame. It counts once the field is left.
    std::map<ImGuiID, std::pair<TypedText, int>> typed_numbers;
    std::map<std::string, bool> readable_images;  ///< As the asset whose list is open.
    /// A panel that has its own use for Delete calls this in each frame, and the key then spares the selection.
    void keep_delete_key() { delete_key_kept_until = ImGui::GetFrameCount() + 1; }
    int delete_key_kept_until = -1;
    std::string popup_search;  ///< In the list of names that is open.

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
    /// Makes an entity at a point of the world: in the scene, or in the prefab that is edited in place.
    void place_entity(Value entity, const Point& position);
    void open_text(const FileLine& place);
    /// For a message that is pointed at: a click opens the line that it names.
    void offer_to_open(std::string_view message);
    /// What a drop or a double click does with a file.
    void use_file(const std::string& file, const Point& position, EntityId target = {});
};

}  // namespace chamfer::editor
