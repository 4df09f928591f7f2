#include <png.h>
#include <zlib.h>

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

Result<Image> decode_proper_png(std::span<const std::uint8_t> bytes) {
    PngReading reading{bytes};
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

/// Mends what other readers pass over and libpng does not: pixels whose chunks lie apart, or whose checksum is wrong
/// or missing, and Apple's variant, which has no zlib header either. Empty if that cannot be done.
Bytes mended_png(const ByteView& file, bool is_apples) {
    Bytes mended(file.bytes.begin(), file.bytes.begin() + 8), packed;
    const auto add_chunk = [&](std::string_view kind, std::span<const std::uint8_t> contents) {
        for (int shift = 24; shift >= 0; shift -= 8)
            mended.push_back(static_cast<std::uint8_t>(contents.size() >> shift));
        mended.insert(mended.end(), kind.begin(), kind.end());
        mended.insert(mended.end(), contents.begin(), contents.end());
        mended.resize(mended.size() + 4);
    };
    for (std::int64_t at = 8; at + 12 + file.big(at, 4) <= file.size(); at += 12 + file.big(at, 4)) {
        const auto contents = file.bytes.subspan(at + 8, file.big(at, 4));
        if (file.has(at + 4, "IDAT")) packed.insert(packed.end(), contents.begin(), contents.end());
        for (const std::string_view kind : {"IHDR", "PLTE", "tRNS"})
            if (file.has(at + 4, kind)) add_chunk(kind, contents);
    }
    if (is_apples) packed.insert(packed.begin(), {0x78, 0x9c});
    z_stream stream{};
    if (packed.size() < 2 || inflateInit2(&stream, -MAX_WBITS) != Z_OK) return {};
    stream.next_in = packed.data() + 2;
    stream.avail_in = static_cast<uInt>(packed.size() - 2);
    const ByteView header{mended};
    const double most_bytes =
        static_cast<double>(header.big(16, 4) + 2) * static_cast<double>(header.big(20, 4) + 8) * 8;
    Bytes rows(1 << 16);
    uLong checksum = adler32(0, nullptr, 0);
    int outcome = Z_OK;
    while (outcome == Z_OK && static_cast<double>(stream.total_out) <= most_bytes) {
        stream.next_out = rows.data();
        stream.avail_out = static_cast<uInt>(rows.size());
        outcome = inflate(&stream, Z_NO_FLUSH);
        checksum = adler32(checksum, rows.data(), static_cast<uInt>(rows.size() - stream.avail_out));
    }
    packed.resize(2 + stream.total_in);
    inflateEnd(&stream);
    if (outcome != Z_STREAM_END) return {};
    for (int shift = 24; shift >= 0; shift -= 8) packed.push_back(static_cast<std::uint8_t>(checksum >> shift));
    add_chunk("IDAT", packed);
    add_chunk("IEND", {});
    return mended;
}

}  // namespace

Result<Image> decode_png(const ByteView& file) {
    Result<Image> proper = decode_proper_png(file.bytes);
    if (proper) return proper;
    const bool is_apples = file.has(12, "CgBI");
    if (!file.has(is_apples ? 24 + file.big(8, 4) : 12, "IHDR")) return proper;
    Result<Image> mended = decode_proper_png(mended_png(file, is_apples));
    if (!mended) return proper;
    if (is_apples)
        for (Pixel& pixel : mended->pixels) {
            const auto straight = [&](int part) {
                return static_cast<std::uint8_t>(pixel.a == 0 ? part
                                                              : std::min((part * 255 + pixel.a / 2) / pixel.a, 255));
            };
            pixel = {straight(pixel.b), straight(pixel.g), straight(pixel.r), pixel.a};
        }
    return mended;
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
