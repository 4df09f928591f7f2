#pragma once

#include "ui/context.hpp"

namespace chamfer::ui {

struct BarOptions : WidgetOptions {
    double max = 1;
    std::optional<Color> color;
    Words text;

    static constexpr std::string_view doc = "How a bar looks.";
    static constexpr auto fields() {
        return std::tuple_cat(WidgetOptions::fields(),
                              std::tuple{Field{"max", &BarOptions::max, "The value that fills it.", {.min = 0}},
                                         Field{"color", &BarOptions::color, "By default the accent."},
                                         Field{"text", &BarOptions::text, "Written on it."}});
    }
};

Result<> bar(Context& ui, double value, const BarOptions& options = {});

}  // namespace chamfer::ui
