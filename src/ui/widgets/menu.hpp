#pragma once

#include "ui/context.hpp"

namespace chamfer::ui {

struct MenuOptions {
    std::string title;
    std::optional<Vec2> position;
    std::optional<float> width;

    static constexpr std::string_view doc = "Where a menu is.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"title", &MenuOptions::title, "A heading. Menus that are shown together need different ones."},
            Field{"position", &MenuOptions::position, "Its middle; by default the screen's.", {.unit = "px"}},
            Field{"width", &MenuOptions::width, "By default 17 times the text's size.", {.min = 16, .unit = "px"}}};
    }
};

/// A column of rows, with centred words.
Result<> menu(Context& ui, const MenuOptions& options, const Body& body);

}  // namespace chamfer::ui
