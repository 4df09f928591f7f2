#pragma once

#include "ui/context.hpp"

namespace chamfer::ui {

struct LabelOptions : WidgetOptions {
    Length size;
    std::optional<Color> color;
    bool dim = false, heading = false;
    std::optional<draw::Align> align;
    bool wrap = true;
    std::optional<Color> shadow, outline;

    static constexpr std::string_view doc = "How a label looks.";
    static constexpr auto fields() {
        using L = LabelOptions;
        return std::tuple_cat(
            WidgetOptions::fields(),
            std::tuple{
                Field{"size", &L::size, R"(Of its text, such as "1.5em".)"},
                Field{"color", &L::color, "By default the theme's."},
                Field{"dim", &L::dim, "Fainter, for what matters less."},
                Field{"heading", &L::heading, "In the theme's font for headings."},
                Field{"align", &L::align, "By default the side that it is read from; in a menu, the middle."},
                Field{"wrap", &L::wrap, "False keeps it to one line, and cuts off the rest. In a list it never wraps."},
                Field{"shadow", &L::shadow, "The colour of a shadow below and to the right."},
                Field{"outline", &L::outline, "The colour of a thin edge all round."}});
    }
};

Result<> label(Context& ui, const Words& words, const LabelOptions& options = {});
Result<> menu_title(Context& ui, const Words& words);

}  // namespace chamfer::ui
