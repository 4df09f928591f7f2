#pragma once

#include "editor/editor.hpp"
#include "editor/panels/start_screen.hpp"

namespace chamfer::editor {

/// All that the editor's window holds: the start screen, or a game with a tab for each open scene.
class Studio {
public:
    /// `options.scene_file` is for the first game only.
    Studio(Jobs& jobs, Interface& interface, Console& console, WorkspaceOptions options, Path memory_file);

    /// With the tabs that it had last time. After a failure, the start screen shows.
    Result<> open_game(const Path& game);
    /// Of the tab in front; null on the start screen. It changes only in `draw`.
    [[nodiscard]] Editor* editor() const { return tabs_.empty() ? nullptr : tabs_[front_].editor.get(); }
    [[nodiscard]] std::vector<std::string> tab_files() const;
    /// Of the interface, if the user has ever changed it; otherwise 0.
    [[nodiscard]] float remembered_scale() const;
    [[nodiscard]] std::string title() const;

    /// Between ImGui::NewFrame and the end of the frame.
    void draw();
    /// Asks about each tab that has unsaved work.
    void ask_to_quit();
    [[nodiscard]] bool is_over() const { return is_over_; }
    /// For an end that nobody was asked about: the unsaved work is left for the next start to offer.
    Result<> break_off();

private:
    /// It is loaded when it first comes to the front.
    struct Tab {
        std::string file;
        std::unique_ptr<Workspace> workspace;
        std::unique_ptr<Editor> editor;
    };

    Result<> load(Tab& tab);
    Result<> bring_forward(std::size_t index);
    Result<> open_tab(const std::string& file);
    void close_tab(std::size_t index);
    void obey_requests();
    void go_on_leaving();
    Result<> carry_out(const Move& move, Desk::Direction direction);
    void remember();
    void draw_tabs(const Vec2& corner, const Vec2& size);
    void draw_tab(std::size_t index, const Vec2& corner, const Vec2& size);

    Jobs& jobs_;
    Interface& interface_;
    Console& console_;
    WorkspaceOptions options_;
    Memory memory_;
    std::optional<StartScreen> start_screen_;
    std::optional<StartScreen::Choice> choice_;

    Path folder_;
    Value views_;  // Of the game's scenes, by their files.
    std::vector<Tab> tabs_;
    std::size_t front_ = 0;
    std::optional<std::size_t> clicked_tab_, closed_tab_;
    std::optional<Departure> leaving_;
    double next_remembering_ = 0;
    bool is_over_ = false;
};

}  // namespace chamfer::editor
