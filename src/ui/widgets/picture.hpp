#pragma once

#include "ui/context.hpp"

namespace chamfer::ui {

struct PictureOptions : WidgetOptions {
    Color color;

    static constexpr auto fields() {
        return std::tuple_cat(WidgetOptions::fields(),
                              std::tuple{Field{"color", &PictureOptions::color, "Multiplies the image."}});
    }
};

/// It keeps its proportions, and by default its size.
Result<> picture(Context& ui, const Icon& icon, const PictureOptions& options = {});

/// A box that `paint` draws in, from its top left, once its size is known.
Result<> custom(Context& ui, const WidgetOptions& options, std::function<Result<>(Vec2 size)> paint);

}  // namespace chamfer::ui
