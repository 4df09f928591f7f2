#pragma once

#include "assets/font.hpp"
#include "draw/shapes.hpp"
#include "ui/length.hpp"

namespace chamfer::ui {

struct NineSlice {
    std::shared_ptr<Texture> image;
    std::variant<float, Vec4> border = 0.0f;
    float scale = 1;
    Color color;

    static constexpr std::string_view doc =
        "An image that fills any box: its corners keep their size, and the rest stretches.";
    static constexpr auto fields() {
        return std::tuple{Field{"image", &NineSlice::image, "The whole frame.", {.required = true}},
                          Field{"border",
                                &NineSlice::border,
                                "The edges that do not stretch: one width, or left, top, right, bottom.",
                                {.min = 0, .unit = "px"}},
                          Field{"scale", &NineSlice::scale, "Enlarges the edges.", {.min = 0, .max = 64}},
                          Field{"color", &NineSlice::color, "Multiplies the image."}};
    }
};

struct ThemeImages {
    std::optional<NineSlice> panel, button, chosen, field, slot, tooltip;

    static constexpr std::string_view doc = "Images in place of a theme's plain shapes.";
    static constexpr auto fields() {
        using T = ThemeImages;
        return std::tuple{Field{"panel", &T::panel, "Behind panels, dialogs and menus."},
                          Field{"button", &T::button, "Behind buttons and other controls."},
                          Field{"chosen", &T::chosen, "Behind the control that has the focus."},
                          Field{"field", &T::field, "Behind text fields and lists."},
                          Field{"slot", &T::slot, "Behind item slots."},
                          Field{"tooltip", &T::tooltip, "Behind tooltips and open drop-downs."}};
    }
};

struct Theme {
    std::shared_ptr<Font> font;
    std::optional<float> size;
    Color text{0.9f, 0.92f, 0.96f};
    Color accent{1, 0.76f, 0.24f};
    Color row{1, 1, 1, 0.08f};
    Color panel{0.06f, 0.07f, 0.12f, 0.9f};
    float radius = 4;
    float scale = 1;
    Color well{0, 0, 0.02f, 0.38f};
    Color border{1, 1, 1, 0.11f};
    Color shadow{0, 0, 0.02f, 0.5f};
    ThemeImages images;
    std::vector<std::string> keyboard;
    std::shared_ptr<Font> heading_font;
    draw::Corners corners = draw::Corners::round;
    float relief = 0;
    Color title{0, 0, 0, 0};
    std::optional<float> grows_above;

    static constexpr std::string_view type_name = "MenuTheme";
    static constexpr std::string_view doc = "How menus, panels and their widgets look.";
    static constexpr auto fields() {
        using T = Theme;
        return std::tuple{
            Field{"font", &T::font, "By default the game's."},
            Field{"heading_font", &T::heading_font, "Of titles, tabs, primary buttons and counts; by default `font`."},
            Field{"size", &T::size, "Of the text; all else follows it.", {.min = 4, .max = 256, .unit = "px"}},
            Field{"text", &T::text, "The colour of words."},
            Field{"accent", &T::accent, "The colour of the chosen row, and of sliders."},
            Field{"row", &T::row, "Behind other rows."},
            Field{"panel", &T::panel, "Behind the whole menu."},
            Field{"radius", &T::radius, "Of corners.", {.min = 0, .unit = "px"}},
            Field{"corners", &T::corners, "Their shape."},
            Field{"relief", &T::relief, "How strongly edges are lit and shaded.", {.min = 0, .max = 1}},
            Field{"title", &T::title, "Behind the title of a panel."},
            Field{"scale",
                  &T::scale,
                  "Multiplies the size and every length, for a player to choose.",
                  {.min = 0.25, .max = 8}},
            Field{"grows_above",
                  &T::grows_above,
                  "In a picture higher than this, everything grows with it.",
                  {.min = 1, .unit = "px"}},
            Field{"well", &T::well, "Behind what is sunken: text fields, lists, slots and bars."},
            Field{"border", &T::border, "Of thin edges and separators."},
            Field{"shadow", &T::shadow, "Round panels, and over what is behind a dialog."},
            Field{"images", &T::images, "Nine-slice images in place of the plain shapes."},
            Field{"keyboard", &T::keyboard,
                  "The rows of characters on the gamepad's keyboard; by default Latin ones."}};
    }
};

/// A theme, with what follows from it.
struct Look : Theme {
    std::shared_ptr<Font> standard_font;
    float em = 16;

    /// So many ems, in whole pixels.
    [[nodiscard]] float ems(float count) const { return std::round(em * count); }
    [[nodiscard]] float row_height() const { return ems(1.8f); }
    [[nodiscard]] float padding() const { return ems(0.75f); }
    /// What a control's details are measured in.
    [[nodiscard]] float unit() const { return std::max(1.0f, std::round(row_height() / 14)); }
    [[nodiscard]] float corner() const { return radius * scale; }
    [[nodiscard]] const std::shared_ptr<Font>& font_for(bool is_heading) const {
        return is_heading && heading_font ? heading_font : font;
    }
    /// Nothing if the length depends on its contents, or on a `whole` that is not known.
    [[nodiscard]] std::optional<float> pixels(const Length& length, std::optional<float> whole = {}) const {
        if (length.unit == Length::Unit::pixels) return length.amount * scale;
        if (length.unit == Length::Unit::ems) return ems(length.amount);
        if (length.unit == Length::Unit::percent && whole) return std::floor(*whole * length.amount / 100);
        return std::nullopt;
    }
    [[nodiscard]] Vec4 pixels(const Sides& sides, float usual) const {
        const auto side = [&](int i) { return pixels(sides.lengths[i]).value_or(usual); };
        return {side(0), side(1), side(2), side(3)};
    }
};

inline Color with_alpha(Color color, float alpha) {
    color.a = alpha;
    return color;
}

}  // namespace chamfer::ui
