#include <png.h>

#include <cstring>

#include "import/image.hpp"
#include "import/image/decoders.hpp"

namespace chamfer::importer {
namespace {

struct PngReading {
    std::span<const std::uint8_t> left;
    Image image;
    std::string fault;
};

/// libpng leaves by longjmp, so nothing here has a destructor. Its simple reader would apply the file's gamma.
bool read_png_rows(png_structp png, png_infop info, PngReading& reading) {
    if (setjmp(png_jmpbuf(png)) != 0) return false;  // NOLINT(modernize-avoid-setjmp-longjmp)
    png_set_read_fn(png, &reading, [](png_structp from, png_bytep bytes, std::size_t size) {
        auto& left = static_cast<PngReading*>(png_get_io_ptr(from))->left;
        if (size > left.size()) png_error(from, "it ends early");
        std::memcpy(bytes, left.data(), size);
        left = left.subspan(size);
    });
    png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_set_user_limits(png, max_image_side, max_image_side);
    png_read_info(png, info);
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    reading.image = Image::filled(IVec2(png_get_image_width(png, info), png_get_image_height(png, info)));
    for (int pass = 0; pass < passes; ++pass)
        for (int y = 0; y < reading.image.height; ++y) png_read_row(png, &reading.image.at(0, y).r, nullptr);
    return true;
}

}  // namespace

Result<Image> decode_png(const ByteView& file) {
    PngReading reading{file.bytes};
    png_structp png = png_create_read_struct(
        PNG_LIBPNG_VER_STRING, &reading,
        [](png_structp from, const char* message) {
            static_cast<PngReading*>(png_get_error_ptr(from))->fault = message;
            png_longjmp(from, 1);
        },
        [](png_structp, const char*) {});
    png_infop info = png_create_info_struct(png);
    const bool is_read = info != nullptr && read_png_rows(png, info, reading);
    png_destroy_read_struct(&png, &info, nullptr);
    if (!is_read) return fail(reading.fault);
    return std::move(reading.image);
}

Result<Bytes> encode_png(const Image& image) {
    png_image png{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(image.width),
                  .height = static_cast<png_uint_32>(image.height),
                  .format = PNG_FORMAT_RGBA};
    std::size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    Bytes bytes(size);
    if (png_image_write_to_memory(&png, bytes.data(), &size, 0, image.pixels.data(), 0, nullptr) == 0)
        return fail(fmt::format("cannot make a PNG: {}", png.message));
    bytes.resize(size);
    return bytes;
}

}  // namespace chamfer::importer
