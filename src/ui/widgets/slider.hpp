#pragma once

#include "ui/context.hpp"

namespace chamfer::ui {

struct SliderOptions : WidgetOptions {
    double min = 0;
    double max = 1;
    std::optional<double> step;
    Words text;

    static constexpr auto fields() {
        return std::tuple_cat(std::tuple{Field{"min", &SliderOptions::min, "The value at the left end."},
                                         Field{"max", &SliderOptions::max, "The value at the right end."},
                                         Field{"step", &SliderOptions::step, "By default a twentieth of the range."},
                                         Field{"text", &SliderOptions::text, "The value in words, shown beside it."}},
                              WidgetOptions::fields());
    }
};

/// Gives the new value.
Result<double> slider(Context& ui, const Words& words, double value, const SliderOptions& options = {});

}  // namespace chamfer::ui
