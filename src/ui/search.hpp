#pragma once

#include "ui/window.hpp"

// How tests find widgets.
namespace chamfer::ui {

struct FoundWidget {
    std::string kind, value;
    float x = 0, y = 0, width = 0, height = 0;
    Vec2 point{0};
    bool focused = false, disabled = false, reachable = false;

    static constexpr std::string_view doc = "A widget on the screen, from test.find.";
    static constexpr auto fields() {
        using F = FoundWidget;
        return std::tuple{
            Field{"kind", &F::kind, R"(The function that made it, such as "button".)"},
            Field{"value", &F::value, "What it holds or shows, as text."},
            Field{"x", &F::x, "Of its left edge."},
            Field{"y", &F::y, "Of its top."},
            Field{"width", &F::width, "In pixels."},
            Field{"height", &F::height, "In pixels."},
            Field{"point", &F::point, "Where a click works it."},
            Field{"focused", &F::focused, "Whether it shows the focus."},
            Field{"disabled", &F::disabled, "Whether it ignores input."},
            Field{"reachable", &F::reachable, "False if it is scrolled away, covered, or behind a dialog."}};
    }
};

/// By its label or its id: the `nth` from 0, counting controls before mere words, and front windows first.
const Widget* widget_named(const Screen& screen, std::string_view name, int nth);
FoundWidget describe(const Screen& screen, const Widget& widget);
/// Every label and id on the screen.
std::vector<std::string> widget_names(const Screen& screen);
/// Scrolls the lists of the windows in reach to a page, from 0. False if none has that many.
bool turn_lists_to(const Screen& screen, int page);

}  // namespace chamfer::ui
