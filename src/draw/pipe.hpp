#pragma once

#include "draw/sprite.hpp"

namespace chamfer::draw {

struct PipeSettings {
    float distance = 160;
    float radius = 280;
    Vec2 scroll{0};
    bool upright = false;
    bool outside = false;
    float repeats = 2;
    float shade = 0;
    std::optional<Vec2> size;

    static constexpr std::string_view doc = "An image as the wall of a cylinder.";
    static constexpr auto fields() {
        using P = PipeSettings;
        constexpr FieldOptions length{.min = 1, .max = 1e6, .unit = "px"};
        return std::tuple{
            Field{"distance", &P::distance, "From the eye to the screen; less bends more.", length},
            Field{"radius", &P::radius, "Of the wall.", length},
            Field{"scroll", &P::scroll, "Added to the texture coordinate."},
            Field{"upright", &P::upright, "Stands the cylinder on end."},
            Field{"outside", &P::outside, "Shows it from outside, as a tower."},
            Field{"repeats", &P::repeats, "How often the image goes round the outside.", {.min = 0.01, .max = 1000}},
            Field{"shade", &P::shade, "How much the furthest part is darkened.", {.min = 0, .max = 1}},
            Field{"size", &P::size, "Of the drawn rectangle; by default the image's.", {.unit = "px"}}};
    }
};

/// A pipe on a screen of some size. Points run from 0 to 1 over the drawn rectangle, and texture coordinates
/// are not wrapped.
class PipeView {
public:
    PipeView(const PipeSettings& settings, Vec2 screen);

    [[nodiscard]] glm::dvec2 to_texture(glm::dvec2 point) const;
    /// Nothing if it is out of the rectangle, or round the back.
    [[nodiscard]] std::optional<glm::dvec2> to_screen(glm::dvec2 uv) const;
    /// How much the wall is enlarged at a point, for a sprite that sits on it.
    [[nodiscard]] double scale_at(glm::dvec2 point) const;

    void draw(Painter& painter, const std::shared_ptr<Texture>& image, Vec2 position, const Style& style = {}) const;

private:
    /// Along the axis, then across it; and back again.
    [[nodiscard]] glm::dvec2 by_axis(glm::dvec2 pair) const;
    [[nodiscard]] double angle_at(double across) const;
    [[nodiscard]] double depth_at(double angle) const;

    PipeSettings settings_;
    double eye_ = 0;
    double wall_ = 0;
    double sweep_ = 0;
};

}  // namespace chamfer::draw
