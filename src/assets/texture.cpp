#include "assets/texture.hpp"

namespace chamfer {

Texture Texture::of(Image image, const Sampling& sampling) {
    Texture texture = target(image.size(), sampling);
    texture.image = std::make_shared<const Image>(std::move(image));
    return texture;
}

Texture Texture::target(IVec2 size, const Sampling& sampling) {
    Texture texture;
    texture.width = size.x;
    texture.height = size.y;
    texture.sampling = sampling;
    return texture;
}

Result<Color> Texture::pixel(int x, int y) const {
    if (is_target()) return fail("a target's pixels cannot be read", "save them with draw.screenshot instead");
    if (x < 0 || y < 0 || x >= width || y >= height)
        return fail(fmt::format("({}, {}) is outside the {} x {} image", x, y, width, height));
    const Pixel& found = image->at(x, y);
    return Color{found.r / 255.0f, found.g / 255.0f, found.b / 255.0f, found.a / 255.0f};
}

std::size_t Texture::memory_bytes() const {
    return sizeof(Pixel) * width * height;
}

}  // namespace chamfer
