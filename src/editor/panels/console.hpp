#pragma once

#include <deque>
#include <mutex>

#include "core/log.hpp"
#include "editor/ui/desk.hpp"

namespace chamfer::editor {

/// The log, what the game prints, and a prompt for Lua.
class Console {
public:
    Console();

    void print(std::string_view text) { add(text, colors::text); }
    /// Errors and warnings since it was last looked at.
    [[nodiscard]] int unseen() const { return unseen_; }
    void draw(Desk& desk);

private:
    struct Line {
        std::string text;
        ImU32 color = 0;
        int repeats = 1;
    };
    void add(std::string_view text, ImU32 color);
    void draw_lines(Desk& desk);
    void draw_prompt(Desk& desk);
    static int recall(ImGuiInputTextCallbackData* event);

    std::mutex mutex_;  // Any thread may log.
    std::deque<Line> lines_;
    std::atomic<int> unseen_ = 0;
    std::string prompt_;
    std::vector<std::string> entered_;
    std::size_t recalled_ = 0;
    bool asks_server_ = false;
    log::Listener listener_;
};

}  // namespace chamfer::editor
