#pragma once

#include <cstdint>
#include <vector>

#include "core/math.hpp"

namespace chamfer {

/// The longest side of an image or render target.
inline constexpr int max_image_side = 16384;

/// 8-bit red, green, blue and alpha, not premultiplied.
struct Pixel {
    std::uint8_t r = 0, g = 0, b = 0, a = 0;

    bool operator==(const Pixel&) const = default;
};

/// Pixels in tightly packed rows, from the top left.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<Pixel> pixels;

    static Image filled(IVec2 size, Pixel colour = {});

    [[nodiscard]] IVec2 size() const { return {width, height}; }
    Pixel& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
    [[nodiscard]] const Pixel& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
    bool operator==(const Image&) const = default;
};

/// A part of an image, which must lie inside it.
Image crop(const Image& image, IVec2 corner, IVec2 size);
/// Overwrites the pixels of `onto`, inside which `part` must lie.
void paste(Image& onto, const Image& part, IVec2 corner);

/// Colours times alpha: the form in which 2D filters and blends them.
Image premultiplied(Image image);
Image unpremultiplied(Image image);

}  // namespace chamfer
