#include "import/image.hpp"

#include <SDL2/SDL_image.h>

#include "import/image_header.hpp"

namespace chamfer::importer {
namespace {

constexpr std::int64_t max_pixels = std::int64_t{max_image_side} * max_image_side / 2;

using SdlSurface = std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)>;

Result<> check(const ImageHeader& header) {
    if (header.width > max_image_side || header.height > max_image_side || header.width * header.height > max_pixels)
        return fail(fmt::format("{} x {} pixels is too large", header.width, header.height),
                    fmt::format("keep within {} x {}", max_image_side, max_pixels / max_image_side));
    if (!header.whole) return fail(fmt::format("the {} file is cut short", header.format), "save or copy it again");
    if (header.width == 0 || header.height == 0) return fail("the image has no pixels", "save it again");
    return {};
}

std::size_t append_to_bytes(SDL_RWops* stream, const void* data, std::size_t size, std::size_t count) {
    const auto* first = static_cast<const std::uint8_t*>(data);
    auto& bytes = *static_cast<Bytes*>(stream->hidden.unknown.data1);
    bytes.insert(bytes.end(), first, first + size * count);
    return count;
}

}  // namespace

Result<Image> decode_image(std::span<const std::uint8_t> bytes) {
    const ImageHeader header = TRY(read_image_header(bytes));
    TRY(check(header));
    SDL_RWops* stream = SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size()));
    const SdlSurface decoded(IMG_LoadTyped_RW(stream, 1, header.format), SDL_FreeSurface);
    const SdlSurface surface(decoded ? SDL_ConvertSurfaceFormat(decoded.get(), SDL_PIXELFORMAT_RGBA32, 0) : nullptr,
                             SDL_FreeSurface);
    if (!surface)
        return fail(fmt::format("the {} data is damaged ({})", header.format, SDL_GetError()), "save or copy it again");

    Image image = Image::filled({surface->w, surface->h});
    for (int y = 0; y < image.height; ++y) {
        const auto* row = static_cast<const char*>(surface->pixels) + std::ptrdiff_t{y} * surface->pitch;
        std::copy_n(reinterpret_cast<const Pixel*>(row), image.width, &image.at(0, y));
    }
    return image;
}

Result<Image> read_image(const Path& path) {
    const Bytes bytes = TRY(read_bytes(path));
    return in_file(path.string(), decode_image(bytes));
}

Result<Texture> read_texture(const Path& path) {
    return Texture::of(TRY(read_image(path)));
}

Result<Bytes> encode_png(const Image& image) {
    const SdlSurface surface(
        SDL_CreateRGBSurfaceWithFormatFrom(const_cast<Pixel*>(image.pixels.data()), image.width, image.height, 32,
                                           image.width * 4, SDL_PIXELFORMAT_RGBA32),
        SDL_FreeSurface);
    Bytes bytes;
    SDL_RWops stream{};
    stream.write = append_to_bytes;
    stream.seek = [](SDL_RWops*, Sint64, int) -> Sint64 { return -1; };
    stream.hidden.unknown.data1 = &bytes;
    if (!surface || IMG_SavePNG_RW(surface.get(), &stream, 0) != 0)
        return fail(fmt::format("cannot make a PNG: {}", SDL_GetError()));
    return bytes;
}

Result<> write_png(const Path& path, const Image& image) {
    return write_file(path, TRY(in_file(path.string(), encode_png(image))));
}

}  // namespace chamfer::importer
