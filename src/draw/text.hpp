#pragma once

#include "draw/sprite.hpp"

namespace chamfer::draw {

enum class Align { left, center, right, start };
constexpr auto choices(Align) {
    return std::array{"left", "center", "right", "start"};
}

enum class VerticalAlign { top, middle, bottom };
constexpr auto choices(VerticalAlign) {
    return std::array{"top", "middle", "bottom"};
}

struct TextOptions : Style {
    std::shared_ptr<Font> font;
    std::optional<float> size;
    std::optional<float> width;
    Align align = Align::left;
    VerticalAlign valign = VerticalAlign::top;
    float line_spacing = 1;
    Scale scale;
    Angle angle;
    std::optional<Color> shadow;
    std::optional<Color> outline;

    static constexpr std::string_view doc = "How text is laid out and drawn.";
    static constexpr auto fields() {
        using T = TextOptions;
        return std::tuple_cat(
            Style::fields(),
            std::tuple{Field{"font", &T::font, "By default game.json's, or DejaVu Sans, at 16 pixels."},
                       Field{"size", &T::size, "In place of the font's.", {.min = 1, .max = 4096, .unit = "px"}},
                       Field{"width", &T::width, "Lines wrap to fit this.", {.min = 0, .unit = "px"}},
                       Field{"align", &T::align,
                             "Within the width or, with none, about x. Start is the side that the text is read from."},
                       Field{"valign", &T::valign, "Which part of the text is at y."},
                       Field{"line_spacing", &T::line_spacing, "Times the font's own.", {.min = 0, .max = 100}},
                       Field{"scale", &T::scale, "A number, or one for each axis."},
                       Field{"angle", &T::angle, "Clockwise, about x, y."},
                       Field{"shadow", &T::shadow, "The colour of a shadow below and to the right."},
                       Field{"outline", &T::outline, "The colour of a thin edge all round."}});
    }
};

Result<> text(Painter& painter, std::string_view utf8, Vec2 position, const TextOptions& options = {});
/// The width of the longest line and the height of all, before any scale or angle.
Result<Vec2> measure(Painter& painter, std::string_view utf8, const TextOptions& options = {});

}  // namespace chamfer::draw
