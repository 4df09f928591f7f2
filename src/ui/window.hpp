#pragma once

#include <unordered_map>

#include "ui/widget.hpp"

namespace chamfer::ui {

/// Back to front.
enum class Layer {
    hud,     ///< Worked by the pointer alone.
    menu,    ///< Each has a focus of its own, and leaves its input to the game as well.
    panel,   ///< All share one focus, and keep the input that works them from the game.
    dialog,  ///< The last one takes all input.
    popup,   ///< A dialog that a click elsewhere closes.
    tooltip,
};

struct WindowFocus {
    Id id = 0;
    std::size_t index = 0;  ///< Among the stops: where it goes if its widget has gone.
};

/// One tree of widgets on the screen.
struct Window {
    Layer layer = Layer::panel;
    bool is_solid = true;      ///< The pointer stops at it, even between its controls.
    bool is_closable = false;  ///< By the action "cancel".

    Id id = 0;
    bool is_successor = false;  ///< It has taken the place of another in this step, whose input was not for it.
    float z = 0;
    std::unique_ptr<Widget> top;
    std::shared_ptr<WindowFocus> focus;
    std::vector<Widget*> stops;  ///< What can have the focus, in order.

    [[nodiscard]] bool is_modal() const { return layer == Layer::dialog || layer == Layer::popup; }
};

/// All that one step declared.
struct Screen {
    std::vector<std::unique_ptr<Window>> windows;  ///< Back to front.
    std::unordered_map<Id, Widget*> widgets;

    // Null if there is none.
    [[nodiscard]] Widget* widget(Id id) const { return widgets.contains(id) ? widgets.at(id) : nullptr; }
    [[nodiscard]] Window* window(Id id) const { return widgets.contains(id) ? widgets.at(id)->window : nullptr; }
    [[nodiscard]] Window* modal() const {
        for (const auto& window : windows | std::views::reverse)
            if (window->is_modal()) return window.get();
        return nullptr;
    }
};

}  // namespace chamfer::ui
