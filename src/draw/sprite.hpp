#pragma once

#include "assets/shader.hpp"
#include "assets/sheet.hpp"
#include "draw/painter.hpp"

namespace chamfer::draw {

/// What everything that is drawn in 2D takes.
struct Style {
    Color color;
    float z = 0;
    Blend blend = Blend::alpha;

    static constexpr std::string_view doc = "How something is laid over what is already drawn.";
    static constexpr auto fields() {
        return std::tuple{Field{"color", &Style::color, "Its colour, or what its image is multiplied by."},
                          Field{"z", &Style::z, "Higher is in front; equals stay in the order drawn."},
                          Field{"blend", &Style::blend, "How it combines with what is behind."}};
    }
};

/// One number for both axes, or one for each.
struct Scale {
    Vec2 factors{1};

    using Written = std::variant<float, Vec2>;
    [[nodiscard]] Written written() const { return factors.x == factors.y ? Written(factors.x) : Written(factors); }
    static Result<Scale> from_written(Written written);
};

struct SpriteOptions : Style {
    Scale scale;
    Angle angle;
    Vec2 origin{0};
    bool centered = false;
    bool flip_x = false;
    bool flip_y = false;
    std::optional<Vec4> region;
    int frame = 1;
    std::string animation;
    std::optional<double> time;
    std::optional<Filter> filter;
    std::shared_ptr<Shader> shader;

    static constexpr std::string_view doc = "How an image is drawn.";
    static constexpr auto fields() {
        using S = SpriteOptions;
        return std::tuple_cat(
            Style::fields(),
            std::tuple{Field{"scale", &S::scale, "A number, or one for each axis."},
                       Field{"angle", &S::angle, "Clockwise, about the origin."},
                       Field{"origin", &S::origin, "The image's pixel that lands on x, y.", {.unit = "px"}},
                       Field{"centered", &S::centered, "Counts the origin from the middle, not the top left."},
                       Field{"flip_x", &S::flip_x, "Mirrors it left to right, in place."},
                       Field{"flip_y", &S::flip_y, "Mirrors it top to bottom, in place."},
                       Field{"region", &S::region, "The part to draw: left, top, width, height.", {.unit = "px"}},
                       Field{"frame", &S::frame, "Which frame of a sheet, from 1."},
                       Field{"animation", &S::animation, "Which of a sheet's animations picks the frame."},
                       Field{"time", &S::time, "How far into the animation; by default the game's clock."},
                       Field{"filter", &S::filter, "In place of the image's own."},
                       Field{"shader", &S::shader, "A game's shader to draw it through."}});
    }
};

/// The shader with its present values; null for no shader.
Result<std::shared_ptr<const Program>> program_for(const std::shared_ptr<Shader>& shader);

/// With a `layout`, one frame of the image.
Result<> image(Painter& painter, const std::shared_ptr<Texture>& texture, Vec2 position,
               const SpriteOptions& options = {}, const SheetLayout* layout = nullptr);

/// Left, top, width and height in pixels, as texture coordinates.
inline Vec4 texture_region(const Texture& texture, const Vec4& pixels) {
    const Vec2 size = texture.size();
    return Vec4(pixels.x, pixels.y, pixels.x + pixels.z, pixels.y + pixels.w) / Vec4(size, size);
}

}  // namespace chamfer::draw
