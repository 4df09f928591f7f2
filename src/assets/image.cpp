#include "assets/image.hpp"

#include <algorithm>
#include <cassert>

namespace chamfer {
namespace {

bool holds(const Image& image, IVec2 corner, IVec2 size) {
    return corner.x >= 0 && corner.y >= 0 && corner.x + size.x <= image.width && corner.y + size.y <= image.height;
}

}  // namespace

Image Image::filled(IVec2 size, Pixel colour) {
    return {size.x, size.y, std::vector(static_cast<std::size_t>(size.x) * size.y, colour)};
}

Image crop(const Image& image, IVec2 corner, IVec2 size) {
    assert(holds(image, corner, size));
    Image part = Image::filled(size);
    for (int y = 0; y < size.y && size.x > 0; ++y)
        std::copy_n(&image.at(corner.x, corner.y + y), size.x, &part.at(0, y));
    return part;
}

void paste(Image& onto, const Image& part, IVec2 corner) {
    assert(holds(onto, corner, part.size()));
    for (int y = 0; y < part.height && part.width > 0; ++y)
        std::copy_n(&part.at(0, y), part.width, &onto.at(corner.x, corner.y + y));
}

Image premultiplied(Image image) {
    for (Pixel& pixel : image.pixels)
        for (std::uint8_t* channel : {&pixel.r, &pixel.g, &pixel.b}) *channel = (*channel * pixel.a + 127) / 255;
    return image;
}

Image unpremultiplied(Image image) {
    for (Pixel& pixel : image.pixels) {
        if (pixel.a == 0 || pixel.a == 255) continue;
        for (std::uint8_t* channel : {&pixel.r, &pixel.g, &pixel.b})
            *channel = std::min((*channel * 255 + pixel.a / 2) / pixel.a, 255);
    }
    return image;
}

}  // namespace chamfer
