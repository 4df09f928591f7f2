#include "runtime/screen.hpp"

namespace chamfer::test {

Screen::Screen() {
    options.is_drawn = true;
}

void Screen::save(const Path& name, IVec2 size, const std::function<Pixel(int, int)>& pixel) const {
    must(importer::write_png(folder / name, picture(size, pixel)));
}

Image Screen::show(std::string_view lua, IVec2 size) {
    must(load(lua, size));
    return shoot();
}

Image Screen::shoot(std::optional<IVec2> output) {
    must(runtime::draw_game(*renderer, game(), this->frame(), output.value_or(game().painter.canvas.size),
                            render::Loading::wait));
    return must(renderer->read_back());
}

Image picture(IVec2 size, const std::function<Pixel(int, int)>& pixel) {
    Image image = Image::filled(size);
    for (int y = 0; y < size.y; ++y)
        for (int x = 0; x < size.x; ++x) image.at(x, y) = pixel(x, y);
    return image;
}

int difference(Pixel a, Pixel b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

int difference(const Image& a, const Image& b) {
    if (a.size() != b.size()) return 256;
    const auto* first = reinterpret_cast<const std::uint8_t*>(a.pixels.data());
    const auto* second = reinterpret_cast<const std::uint8_t*>(b.pixels.data());
    int largest = 0;
    for (std::size_t i = 0, count = 4 * a.pixels.size(); i < count; ++i)
        if (first[i] != second[i]) largest = std::max(largest, std::abs(first[i] - second[i]));
    return largest;
}

glm::ivec4 ink_bounds(const Image& image) {
    glm::ivec4 box(image.size(), 0, 0);
    for (int y = 0; y < image.height; ++y)
        for (int x = 0; x < image.width; ++x)
            if (image.at(x, y) != black)
                box = {std::min(box.x, x), std::min(box.y, y), std::max(box.z, x + 1), std::max(box.w, y + 1)};
    return box;
}

Pixel coordinates(int x, int y) {
    return {static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y), 255, 255};
}

}  // namespace chamfer::test
