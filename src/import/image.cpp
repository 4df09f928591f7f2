#include "import/image.hpp"

#include "import/image_header.hpp"

namespace chamfer::importer {
namespace {

constexpr std::int64_t max_pixels = std::int64_t{max_image_side} * max_image_side / 2;

Result<> check(const ImageHeader& header) {
    if (header.width > max_image_side || header.height > max_image_side || header.width * header.height > max_pixels)
        return fail(fmt::format("{} x {} pixels is too large", header.width, header.height),
                    fmt::format("keep within {} x {}", max_image_side, max_pixels / max_image_side));
    if (!header.whole) return fail(fmt::format("the {} file is cut short", header.format), "save or copy it again");
    if (header.width == 0 || header.height == 0) return fail("the image has no pixels", "save it again");
    return {};
}

}  // namespace

Result<Image> decode_image(std::span<const std::uint8_t> bytes) {
    const ImageHeader header = TRY(read_image_header(bytes));
    TRY(check(header));
    Result<Image> image = header.decode({bytes});
    if (!image)
        return fail(fmt::format("the {} data is damaged ({})", header.format, image.error().cause),
                    "save or copy it again");
    return image;
}

Result<Image> read_image(const Path& path) {
    const Bytes bytes = TRY(read_bytes(path));
    return in_file(path.string(), decode_image(bytes));
}

Result<Texture> read_texture(const Path& path) {
    return Texture::of(TRY(read_image(path)));
}

Result<> write_png(const Path& path, const Image& image) {
    return write_file(path, TRY(in_file(path.string(), encode_png(image))));
}

}  // namespace chamfer::importer
