#pragma once

#include "ui/context.hpp"

namespace chamfer::ui {

struct ButtonOptions : WidgetOptions {
    bool primary = false;
    std::optional<Color> color;

    static constexpr std::string_view doc = "How a button looks.";
    static constexpr auto fields() {
        return std::tuple_cat(
            WidgetOptions::fields(),
            std::tuple{Field{"primary", &ButtonOptions::primary, "Filled with the accent, as the usual choice."},
                       Field{"color", &ButtonOptions::color, "Filled with this instead."}});
    }
};

/// Whether it has just been pressed.
Result<bool> button(Context& ui, const Words& words, const ButtonOptions& options = {});

}  // namespace chamfer::ui
