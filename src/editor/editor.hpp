#pragma once

#include "editor/panels/animation.hpp"
#include "editor/panels/assets.hpp"
#include "editor/panels/component_picker.hpp"
#include "editor/panels/console.hpp"
#include "editor/panels/hierarchy.hpp"
#include "editor/panels/inspector.hpp"
#include "editor/panels/land.hpp"
#include "editor/panels/profile.hpp"
#include "editor/panels/replays.hpp"
#include "editor/panels/thumbnails.hpp"
#include "editor/panels/timings.hpp"
#include "editor/panels/viewport.hpp"

namespace chamfer::editor {

/// What is being left: a scene's tab, the game, or the editor.
enum class Departure { tab, game, program };

/// The panels for one open scene, with their menus and shortcuts. It knows no window: input comes from Dear ImGui.
class Editor {
public:
    Editor(Jobs& jobs, Workspace& workspace, Interface& interface, Console& console);

    /// Between ImGui::NewFrame and the end of the frame.
    void draw();
    /// Asks first if there is unsaved work.
    void ask_to_leave(Departure how);
    [[nodiscard]] bool is_asking() const { return question_ != Question::none; }
    /// Set once it may be closed.
    std::optional<Departure> departure;
    int wanted_tab_step = 0;  ///< 1 for the next tab, -1 for the one before.
    /// Draws the strip above the view, at a corner and with a size.
    std::function<void(const Vec2&, const Vec2&)> draw_tabs;
    [[nodiscard]] std::string title() const;
    /// True once for each single step that was asked for.
    bool take_step_request() { return std::exchange(wants_step_, false); }
    void stop();

    Desk desk;
    Viewport viewport;
    Animation animation;
    TimingsPanel timings;

private:
    struct Action {
        const char* menu;
        std::string name;
        ImGuiKeyChord key = 0;
        std::function<void()> run;
        bool is_enabled = true;
        bool is_checked = false;
        bool starts_group = false;
    };
    enum class Question { none, leave, keep, recover, name, text_editor };

    // editor_actions.cpp
    void add_file_actions(std::vector<Action>& all);
    void add_edit_actions(std::vector<Action>& all);
    void add_view_actions(std::vector<Action>& all);
    void add_play_actions(std::vector<Action>& all);
    void copy();
    void erase();
    void play(bool has_guest = false);
    bool save();
    void undo();
    void redo();
    bool obey_escape();
    void obey_shortcuts(std::span<const Action> actions);
    void draw_menu_bar(std::span<const Action> actions);
    void draw_play_buttons(std::span<const Action> actions);

    // editor_questions.cpp
    void draw_question();
    void ask_about_leaving();
    void ask_about_tuning();
    void ask_about_recovery();
    void ask_for_name();
    Result<> use_name(const Naming& naming, const std::string& file);
    void ask_for_text_editor();

    void draw_panels(const Vec2& corner, const Vec2& size);
    void draw_lower_panel(const Vec2& corner, const Vec2& size);
    void draw_side_panel(const Vec2& corner, const Vec2& size);
    void draw_status_bar(const Vec2& corner, float width);
    void look_at_files();

    Workspace& workspace_;
    Console& console_;
    Thumbnails thumbnails_;
    Hierarchy hierarchy_;
    Inspector inspector_;
    ComponentPicker picker_;
    LandPanel land_;
    ProfilePanel profile_;
    ReplayPanel replays_;
    AssetBrowser assets_;

    Question question_ = Question::none;
    Departure leaving_ = Departure::tab;
    std::string answer_, objection_;  // What has been typed in reply to the question, and what is wrong with that.
    std::string usual_editor_;
    std::function<void()> after_panels_;
    bool wants_step_ = false;
    double next_reload_ = 0, next_listing_ = 0;
};

}  // namespace chamfer::editor
