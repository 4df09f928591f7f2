#pragma once

#include <ranges>

#include "reflect/json.hpp"
#include "support/desktop.hpp"

namespace chamfer::test {

/// The real editor in a window, under a mouse and a keyboard.
class InEditorWindow : public testing::Test {
protected:
    /// The scene's name is in the title once the window has its size.
    void start(const std::string& title = "main.scene.json") {
        editor.reset(new Process(
            start_chamfer({"edit", game.path(), "--zoom", "100"}, home.path(), {desktop->display_setting()})));
        window = desktop->focus(title);
    }
    void xdo(std::vector<std::string> arguments) const { desktop->xdotool(std::move(arguments)); }
    void type(const std::string& text) const {
        xdo({"type", "--", text});
        xdo({"key", "Return"});
    }
    void enter(const std::string& shortcut, const std::string& text) const {
        xdo({"key", shortcut});
        type(text);
    }
    void move_to(IVec2 at) const { xdo({"mousemove", "--window", window, fmt::to_string(at.x), fmt::to_string(at.y)}); }
    [[nodiscard]] bool title_gets(std::string_view part) const {
        return eventually([&] { return ("^" + desktop->xdotool({"getwindowname", window}) + "$").contains(part); });
    }
    [[nodiscard]] std::vector<std::string> lines(std::string_view start) const {
        std::vector<std::string> found;
        const std::string printed = editor->out();
        for (const auto line : std::views::split(printed, '\n'))
            if (std::string_view(line).starts_with(start))
                found.emplace_back(std::string_view(line).substr(start.size()));
        return found;
    }
    [[nodiscard]] Value saved(const char* file = "main.scene.json") const { return must(read_json(game / file)); }

    Scratch game, home;
    std::optional<Desktop> desktop;
    std::unique_ptr<Process> editor;
    std::string window;
};

}  // namespace chamfer::test
