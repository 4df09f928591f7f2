#pragma once

#include "editor/panels/assets.hpp"
#include "editor/panels/console.hpp"
#include "editor/panels/hierarchy.hpp"
#include "editor/panels/inspector.hpp"
#include "editor/panels/thumbnails.hpp"
#include "editor/panels/timings.hpp"
#include "editor/panels/viewport.hpp"

namespace chamfer::editor {

/// The panels for one open scene, with their menus and shortcuts. It knows no window: input comes from Dear ImGui.
class Editor {
public:
    Editor(Jobs& jobs, Workspace& workspace, Interface& interface, Console& console);

    /// Between ImGui::NewFrame and the end of the frame.
    void draw();
    /// Asks first if there is unsaved work. With a scene's name, that is the one to open next.
    void ask_to_leave(std::string next_scene = {});
    /// Once it may be closed: the scene to open next, or "" for none.
    [[nodiscard]] const std::optional<std::string>& departure() const { return departure_; }
    [[nodiscard]] std::string title() const;
    /// True once for each single step that was asked for.
    bool take_step_request() { return std::exchange(wants_step_, false); }
    void stop();

    Desk desk;
    Viewport viewport;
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
    enum class Question { none, leave, keep, recover, new_scene };

    // editor_actions.cpp
    void add_file_actions(std::vector<Action>& all);
    void add_edit_actions(std::vector<Action>& all);
    void add_view_actions(std::vector<Action>& all);
    void add_play_actions(std::vector<Action>& all);
    void copy();
    void erase();
    void play();
    bool save();
    void obey_shortcuts(std::span<const Action> actions);
    void draw_menu_bar(std::span<const Action> actions);
    void draw_play_buttons(std::span<const Action> actions);

    // editor_questions.cpp
    void draw_question();
    void ask_about_leaving();
    void ask_about_tuning();
    void ask_about_recovery();
    void ask_for_scene_name();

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
    AssetBrowser assets_;

    // In lines of text, but for the share of the left column that the entities have.
    float left_width_ = 15.5f, right_width_ = 22, lower_height_ = 12.5f, hierarchy_share_ = 0.56f;
    Question question_ = Question::none;
    std::string next_scene_;
    std::optional<std::string> departure_;
    bool wants_step_ = false;
    double next_reload_ = 0, next_listing_ = 0;
};

}  // namespace chamfer::editor
