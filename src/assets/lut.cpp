#include "assets/lut.hpp"
#include "core/bytes_of.hpp"

namespace chamfer {
namespace {

Vec3 color_of(Pixel pixel) {
    return Vec3(pixel.r, pixel.g, pixel.b) / 255.0f;
}

/// Reads a table, given where in the image each (red, green, blue) is.
Lut gather(const Image& image, LutKind kind, int size, const std::function<IVec2(const IVec3&)>& place) {
    Lut lut;
    lut.kind = kind;
    lut.size = size;
    for (int i = 0; i < size * size * size; ++i) {
        const IVec2 at = place({i % size, i / size % size, i / size / size});
        lut.entries.push_back(color_of(image.at(at.x, at.y)));
    }
    return lut;
}

Lut strip_at(const Image& image, int top, int size) {
    return gather(image, LutKind::strip, size, [&](const IVec3& c) { return IVec2(c.b * size + c.r, top + c.g); });
}

/// However it was graded, a table changes far more from one square to the next than from one texel to the next.
bool has_squares(const Lut& lut) {
    float within = 0, across = 0;
    const std::size_t side = lut.size;
    for (std::size_t row = 0; row + side < side * side; ++row) {
        const Vec3* entries = &lut.entries[row * side];
        for (std::size_t red = 0; red + 1 < side; ++red) within += glm::distance(entries[red], entries[red + 1]);
        across += glm::distance(entries[side - 1], entries[side * side]);
    }
    return across > 4 * within / static_cast<float>(side - 1) && within > 0;
}

std::optional<int> hald_size(IVec2 image) {
    const int level = static_cast<int>(std::lround(std::cbrt(image.x)));
    if (image.x != image.y || level < 2 || level * level * level != image.x) return {};
    return level * level;
}

}  // namespace

Lut Lut::neutral(int size) {
    Lut lut;
    lut.size = size;
    for (int i = 0; i < size * size * size; ++i)
        lut.entries.push_back(Vec3(i % size, i / size % size, i / size / size) / static_cast<float>(size - 1));
    return lut;
}

bool Lut::looks_flipped() const {
    if (kind != LutKind::strip) return false;
    // By brightness, since a table that shifts hues may turn green into another colour.
    const std::size_t side = size;
    Vec3 rise(0);
    for (std::size_t blue = 0; blue < side; ++blue)
        for (std::size_t red = 0; red < side; ++red)
            rise += entries[(blue * side + side - 1) * side + red] - entries[blue * side * side + red];
    const bool is_negative = glm::dot(entries.back() - entries.front(), Vec3(1)) < 0 && rise.g < 0 &&
                             glm::dot(entries[side - 1] - entries.front(), Vec3(1)) < 0;
    return glm::dot(rise, Vec3(1)) < -0.1f * static_cast<float>(side * side) && !is_negative;
}

Image neutral_strip(int size) {
    Image image = Image::filled({size * size, size});
    const auto level = [&](int step) { return static_cast<std::uint8_t>(std::lround(255.0 * step / (size - 1))); };
    for (int y = 0; y < size; ++y)
        for (int x = 0; x < size * size; ++x) image.at(x, y) = {level(x % size), level(y), level(x / size), 255};
    return image;
}

Image with_neutral_table(const Image& picture) {
    const Image strip = neutral_strip(embedded_table_size);
    IVec2 size(std::max(picture.width, strip.width), picture.height + strip.height);
    // The file's shape must not be that of another kind of table.
    while (hald_size(size) || size.x == size.y * size.y) ++size.y;
    Image both = Image::filled(size, {0, 0, 0, 255});
    paste(both, picture, {(size.x - picture.width) / 2, 0});
    paste(both, strip, {0, size.y - strip.height});
    return both;
}

Result<Lut> lut_from_image(const Image& image) {
    if (image.height >= 2 && image.width == image.height * image.height) return strip_at(image, 0, image.height);
    if (const int size = image.width; size >= 2 && image.height == size * size)
        return gather(image, LutKind::strip, size, [&](const IVec3& c) { return IVec2(c.r, c.b * size + c.g); });
    if (const std::optional<int> size = hald_size(image.size())) {
        if (*size > max_lut_size)
            return fail(fmt::format("a table has at most {} entries a side, not {}", max_lut_size, *size));
        return gather(image, LutKind::hald, *size, [&](const IVec3& c) {
            const int index = (c.b * *size + c.g) * *size + c.r;
            return IVec2(index % image.width, index / image.width);
        });
    }
    if (image.width >= embedded_table_size * embedded_table_size && image.height > embedded_table_size)
        if (Lut lut = strip_at(image, image.height - embedded_table_size, embedded_table_size); has_squares(lut))
            return lut;
    return fail(fmt::format("an image of {} by {} pixels is not a colour table", image.width, image.height),
                "use a strip such as 1024 by 32, a Hald image such as 512 by 512, or a picture from 'chamfer lut' that "
                "has not been cropped or resized");
}

std::size_t Lut::memory_bytes() const {
    return bytes_of(entries);
}

}  // namespace chamfer
