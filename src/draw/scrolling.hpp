#pragma once

#include "draw/sprite.hpp"

namespace chamfer::draw {

struct ParallaxLayer {
    std::shared_ptr<Texture> image;
    Scale rate;
    Vec2 position{0};
    Vec2 drift{0};
    bool repeat_x = true;
    bool repeat_y = false;
    float scale = 1;
    Color color;

    /// Where the image's top left is on screen.
    [[nodiscard]] glm::dvec2 corner(Vec2 scroll, double seconds) const;

    static constexpr std::string_view doc = "One picture of a parallax background.";
    static constexpr auto fields() {
        using L = ParallaxLayer;
        return std::tuple{Field{"image", &L::image, "What it shows."},
                          Field{"rate", &L::rate, "Its share of the scroll: a number, or one for each axis."},
                          Field{"position", &L::position, "Its top left before any scroll.", {.unit = "px"}},
                          Field{"drift", &L::drift, "How fast it moves by itself.", {.unit = "px/s"}},
                          Field{"repeat_x", &L::repeat_x, "Repeats to the left and right."},
                          Field{"repeat_y", &L::repeat_y, "Repeats above and below."},
                          Field{"scale", &L::scale, "Enlarges it.", {.min = 1e-3, .max = 1e3}},
                          Field{"color", &L::color, "What it is multiplied by."}};
    }
};

struct ParallaxSettings {
    std::vector<ParallaxLayer> layers;

    void paint(Painter& painter, Vec2 scroll, const Style& style) const;

    static constexpr std::string_view doc = "Pictures that scroll at different rates.";
    static constexpr auto fields() { return std::tuple{Field{"layers", &ParallaxSettings::layers, "Back to front."}}; }
};

struct RasterSettings {
    float amplitude = 0;
    float wavelength = 64;
    float speed = 1;
    float shear = 0;
    float scroll = 0;
    std::vector<float> lines;
    bool vertical = false;
    bool wrap = true;

    /// How far a line, counted from 0, is moved right (or a column down).
    [[nodiscard]] double offset(int line, double seconds) const;
    void paint(Painter& painter, const std::shared_ptr<Texture>& image, Vec2 position, const Style& style) const;

    static constexpr std::string_view doc = "An image whose lines each scroll by their own amount.";
    static constexpr auto fields() {
        using R = RasterSettings;
        return std::tuple{
            Field{"amplitude", &R::amplitude, "How far a wave moves the lines.", {.unit = "px"}},
            Field{"wavelength", &R::wavelength, "The lines in one wave.", {.min = 0.01}},
            Field{"speed", &R::speed, "Waves a second."},
            Field{"shear", &R::shear, "How much further each line moves than the last.", {.unit = "px"}},
            Field{"scroll", &R::scroll, "Moves every line left.", {.unit = "px"}},
            Field{"lines", &R::lines, "An amount for each line, added to the rest; a short list repeats."},
            Field{"vertical", &R::vertical, "Moves columns instead."},
            Field{"wrap", &R::wrap, "What leaves one side comes in at the other."}};
    }
};

}  // namespace chamfer::draw
