#pragma once

#include "editor/model/memory.hpp"
#include "editor/ui/widgets.hpp"

namespace chamfer::editor {

/// What the editor shows while no game is open: the recent games, and the templates for a new one.
class StartScreen {
public:
    struct Choice {
        Path folder;
        std::string template_name;  ///< Empty for a game that is there.
    };

    explicit StartScreen(Memory& memory);
    std::optional<Choice> draw();

    std::string objection;  ///< To the last choice.

private:
    void draw_recent(const Vec2& corner, const Vec2& size);
    void draw_game(const Value& game, bool is_first);
    void draw_new(const Vec2& corner, const Vec2& size);
    void draw_template(std::size_t index);
    void draw_browser();
    void browse(const Path& folder);

    Memory& memory_;
    std::optional<Choice> choice_;
    std::size_t template_ = 0;
    std::string name_, place_;

    enum class Browsing { none, for_game, for_place } browsing_ = Browsing::none;
    std::string browsed_;
    std::vector<std::pair<std::string, bool>> subfolders_;  // And whether each is a game.
};

}  // namespace chamfer::editor
