#include "render/studio.hpp"

#include "core/system.hpp"
#include "import/image.hpp"

namespace chamfer::test {

Image Studio::shoot(const draw::Frame& frame, IVec2 size) {
    must(renderer->draw(frame, size, render::Loading::wait));
    return must(renderer->read_back());
}

int difference(Pixel a, Pixel b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

int difference(const Image& a, const Image& b) {
    if (a.size() != b.size()) return 255;
    if (std::memcmp(a.pixels.data(), b.pixels.data(), a.pixels.size() * sizeof(Pixel)) == 0) return 0;
    int most = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) most = std::max(most, difference(a.pixels[i], b.pixels[i]));
    return most;
}

void keep(const Image& image, std::string_view name) {
    if (const auto folder = environment_variable("CHAMFER_PICTURES"))
        must(importer::write_png(Path(*folder) / fmt::format("{}.png", name), image));
}

}  // namespace chamfer::test
