#pragma once

#include <array>
#include <memory>

#include "assets/image.hpp"
#include "reflect/fields.hpp"
#include "reflect/value.hpp"

namespace chamfer {

enum class Filter { nearest, linear };
constexpr auto choices(Filter) {
    return std::array{"nearest", "linear"};
}

/// What lies past a texture's edge. The border is transparent.
enum class Wrap { clamp, repeat, mirror, border };
constexpr auto choices(Wrap) {
    return std::array{"clamp", "repeat", "mirror", "border"};
}

struct Sampling {
    Filter filter = Filter::linear;
    bool mipmaps = true;
    int anisotropy = 8;
    Wrap wrap = Wrap::clamp;
    std::optional<Wrap> wrap_x;
    std::optional<Wrap> wrap_y;

    [[nodiscard]] Wrap along_x() const { return wrap_x.value_or(wrap); }
    [[nodiscard]] Wrap along_y() const { return wrap_y.value_or(wrap); }
    auto operator<=>(const Sampling&) const = default;

    static constexpr std::string_view doc = "How an image is read when it is drawn.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"filter", &Sampling::filter, "Sharp texels, or a blend of the nearest four."},
            Field{"mipmaps", &Sampling::mipmaps, "Keeps it from shimmering when drawn small."},
            Field{"anisotropy", &Sampling::anisotropy, "Keeps it sharp at a slant; 1 is off.", {.min = 1, .max = 16}},
            Field{"wrap", &Sampling::wrap, "What lies past its edges."},
            Field{"wrap_x", &Sampling::wrap_x, "Overrides wrap to the left and right."},
            Field{"wrap_y", &Sampling::wrap_y, "Overrides wrap above and below."}};
    }
};

/// The one texture type, for sprites, tiles, blocks, polygons and models: an image, or a target that is drawn into.
struct Texture : Object {
    /// Null for a render target, whose pixels are on the device alone: premultiplied display values, transparent
    /// at first. Textures that differ only in sampling share their image.
    std::shared_ptr<const Image> image;
    int width = 0;
    int height = 0;
    Sampling sampling;
    bool keeps_contents = false;  ///< A target that is not cleared when a frame first draws into it.

    static Texture of(Image image, const Sampling& sampling = {});
    static Texture target(IVec2 size, const Sampling& sampling = {.mipmaps = false});

    [[nodiscard]] IVec2 size() const { return {width, height}; }
    [[nodiscard]] bool is_target() const { return !image; }
    [[nodiscard]] std::size_t memory_bytes() const override;
    [[nodiscard]] Result<Color> pixel(int x, int y) const;

    static constexpr std::string_view type_name = "Image";
    static constexpr std::string_view doc = "A picture from a file, or a target made by draw.target.";
    static constexpr auto fields() {
        return std::tuple{Field{"width", &Texture::width, "In pixels.", {.read_only = true}},
                          Field{"height", &Texture::height, "In pixels.", {.read_only = true}},
                          Field{"sampling", &Texture::sampling, "Its filter and addressing."},
                          Method{"pixel", &Texture::pixel, "x, y", "The colour of a pixel, counted from 0."}};
    }
};

}  // namespace chamfer
