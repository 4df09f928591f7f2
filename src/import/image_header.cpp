#include "import/image_header.hpp"

#include <cstdlib>

#include "import/byte_view.hpp"

namespace chamfer::importer {
namespace {

ImageHeader png_header(const ByteView& file) {
    std::int64_t at = 8;
    while (at < file.size() && !file.has(at + 4, "IEND")) at += 12 + file.big(at, 4);
    const std::int64_t size_at = file.has(12, "CgBI") ? 28 + file.big(8, 4) : 16;
    return {"PNG", file.big(size_at, 4), file.big(size_at + 4, 4), at + 12 <= file.size()};
}

ImageHeader jpeg_header(const ByteView& file) {
    ImageHeader header{.format = "JPEG", .whole = false};
    for (std::int64_t at = 2; at + 1 < file.size() && !header.whole;) {
        const std::int64_t marker = file[at + 1];
        const bool is_segment = file[at] == 0xff && marker >= 0xc0 && marker != 0xff && (marker & 0xf8) != 0xd0;
        if (is_segment && marker <= 0xcf && marker != 0xc4 && marker != 0xc8 && marker != 0xcc) {
            header.height = std::max(header.height, file.big(at + 5, 2));
            header.width = std::max(header.width, file.big(at + 7, 2));
        }
        header.whole = is_segment && marker == 0xd9;
        at += is_segment ? 2 + file.big(at + 2, 2) : 1;
    }
    return header;
}

ImageHeader gif_header(const ByteView& file) {
    const auto palette_bytes = [](std::int64_t flags) { return (flags & 0x80) != 0 ? 6 << (flags & 7) : 0; };
    ImageHeader header{"GIF", file.little(6, 2), file.little(8, 2)};
    std::int64_t at = 13 + palette_bytes(file[10]);
    for (bool has_picture = false; at < file.size() && file[at] != ';';) {
        if (file[at] != '!' && file[at] != ',') {
            if (has_picture) break;
            ++at;
            continue;
        }
        has_picture |= file[at] == ',';
        if (file[at] == ',') {
            header.width = std::max(header.width, file.little(at + 5, 2));
            header.height = std::max(header.height, file.little(at + 7, 2));
            at += 9 + palette_bytes(file[at + 9]);
        }
        at += 2;
        while (file[at] != 0) at += 1 + file[at];
        ++at;
    }
    header.whole = at < file.size();
    return header;
}

ImageHeader webp_header(const ByteView& file) {
    const bool whole = file.little(4, 4) + 8 <= file.size();
    if (file.has(12, "VP8X")) return {"WEBP", file.little(24, 3) + 1, file.little(27, 3) + 1, whole};
    if (file.has(12, "VP8L"))
        return {"WEBP", (file.little(21, 4) & 0x3fff) + 1, (file.little(21, 4) >> 14 & 0x3fff) + 1, whole};
    return {"WEBP", file.little(26, 2) & 0x3fff, file.little(28, 2) & 0x3fff, whole};
}

ImageHeader bmp_header(const ByteView& file) {
    const auto side = [&](int at) { return std::abs(std::int64_t{static_cast<std::int32_t>(file.little(at, 4))}); };
    const bool is_old = file.little(14, 4) == 12;
    ImageHeader header{"BMP", is_old ? file.little(18, 2) : side(18), is_old ? file.little(20, 2) : side(22)};
    const bool is_run_length = !is_old && (file[30] == 1 || file[30] == 2);
    const std::int64_t row_bytes = (header.width * file[is_old ? 24 : 28] + 31) / 32 * 4;
    const double pixel_bytes = is_run_length ? double(file.little(34, 4)) : double(row_bytes) * double(header.height);
    header.whole = file.size() >= 26 && double(file.little(10, 4)) + pixel_bytes <= double(file.size());
    return header;
}

// TGA has no signature, so this asks whether the header makes sense.
bool is_tga(const ByteView& file) {
    const std::int64_t kind = file[2] & ~8;
    return file[1] <= 1 && kind >= 1 && kind <= 3 && (file.size() < 18 || (file[16] >= 8 && file[16] <= 32));
}

ImageHeader tga_header(const ByteView& file) {
    ImageHeader header{"TGA", file.little(12, 2), file.little(14, 2)};
    const std::int64_t pixel_bytes = (file[16] + 7) / 8;
    std::int64_t at = 18 + file[0] + file[1] * file.little(5, 2) * ((file[7] + 7) / 8);
    std::int64_t left = header.width * header.height;
    if ((file[2] & 8) == 0) at += std::exchange(left, 0) * pixel_bytes;
    while (left > 0 && at < file.size()) {
        const std::int64_t count = (file[at] & 0x7f) + 1;
        at += 1 + pixel_bytes * ((file[at] & 0x80) != 0 ? 1 : count);
        left -= count;
    }
    header.whole = left <= 0 && at <= file.size();
    return header;
}

}  // namespace

Result<ImageHeader> read_image_header(std::span<const std::uint8_t> bytes) {
    const ByteView file{bytes};
    const auto read_by = [](auto decode, ImageHeader header) {
        header.decode = decode;
        return header;
    };
    if (bytes.empty()) return fail("the file is empty", "save or copy the image again");
    if (file.has(0, "\x89PNG")) return read_by(decode_png, png_header(file));
    if (file.has(0, "\xff\xd8")) return read_by(decode_jpeg, jpeg_header(file));
    if (file.has(0, "GIF8")) return read_by(decode_gif, gif_header(file));
    if (file.has(0, "RIFF") && file.has(8, "WEBP")) return read_by(decode_webp, webp_header(file));
    if (file.has(0, "BM")) return read_by(decode_bmp, bmp_header(file));
    if (is_tga(file)) return read_by(decode_tga, tga_header(file));
    return fail("this is not an image of a known kind", "save it as PNG, JPEG, TGA, BMP, GIF or WebP");
}

}  // namespace chamfer::importer
