#include <array>
#include <bit>

#include "import/image/decoders.hpp"

namespace chamfer::importer {
namespace {

using BmpPalette = std::array<Pixel, 256>;
using BmpMasks = std::array<std::uint32_t, 4>;

std::uint8_t masked_channel(std::uint32_t value, std::uint32_t mask) {
    if (mask == 0) return 0;
    const std::uint64_t most = mask >> std::countr_zero(mask);
    return (std::uint64_t{(value & mask) >> std::countr_zero(mask)} * 255 + most / 2) / most;
}

/// Rows go from the first in the file.
void expand_bmp_runs(const ByteView& file, std::int64_t at, int bits, const BmpPalette& palette, Image& image) {
    std::ranges::fill(image.pixels, palette[0]);
    std::int64_t x = 0;
    std::int64_t y = 0;
    const auto put = [&](std::int64_t byte, std::int64_t place) {
        if (x < image.width) image.at(x, y) = palette[bits == 8 ? byte : place % 2 == 0 ? byte >> 4 : byte & 15];
        ++x;
    };
    while (at < file.size() && y < image.height) {
        const std::int64_t count = file[at];
        const std::int64_t value = file[at + 1];
        at += 2;
        for (std::int64_t i = 0; i < count; ++i) put(value, i);
        if (count > 0) continue;
        if (value == 1) return;
        if (value == 0) {
            x = 0;
            ++y;
        } else if (value == 2) {
            x += file[at];
            y += file[at + 1];
            at += 2;
        } else {
            for (std::int64_t i = 0; i < value; ++i) put(file[at + i * bits / 8], i);
            at += (value * bits + 15) / 16 * 2;
        }
    }
}

}  // namespace

Result<Image> decode_bmp(const ByteView& file) {
    const std::int64_t header = file.little(14, 4);
    const bool is_old = header == 12;
    const IVec2 signed_size =
        is_old ? IVec2(file.little(18, 2), file.little(20, 2)) : IVec2(file.little(18, 4), file.little(22, 4));
    const int bits = static_cast<int>(file.little(is_old ? 24 : 28, 2));
    const std::int64_t packing = header < 40 ? 0 : file.little(30, 4);
    const bool is_runs = (packing == 1 && bits == 8) || (packing == 2 && bits == 4);
    const bool has_masks = (packing == 3 || packing == 6) && bits >= 16;
    if (!std::ranges::contains(std::array{1, 2, 4, 8, 16, 24, 32}, bits) || (packing != 0 && !is_runs && !has_masks) ||
        signed_size.x <= 0)
        return fail("its kind of pixels is not known");

    BmpPalette palette;
    for (std::int64_t i = 0, at = 14 + header; i < 256; ++i, at += is_old ? 3 : 4)
        palette[i] = {std::uint8_t(file[at + 2]), std::uint8_t(file[at + 1]), std::uint8_t(file[at]), 255};
    BmpMasks masks =
        bits == 16 ? BmpMasks{0x7c00, 0x3e0, 0x1f, 0} : BmpMasks{0xff0000, 0xff00, 0xff, bits == 32 ? 0xff000000 : 0};
    for (int i = 0; has_masks && i < 4; ++i)
        masks[i] = i < 3 || header >= 56 || packing == 6 ? file.little(54 + 4 * i, 4) : 0;

    Image image = Image::filled(glm::abs(signed_size));
    const std::int64_t start = file.little(10, 4);
    const std::int64_t row_bytes = (std::int64_t{image.width} * bits + 31) / 32 * 4;
    if (is_runs) expand_bmp_runs(file, start, bits, palette, image);
    for (int y = 0; y < image.height && !is_runs; ++y)
        for (int x = 0; x < image.width; ++x) {
            const auto value =
                static_cast<std::uint32_t>(file.little(start + y * row_bytes + x * bits / 8, (bits + 7) / 8));
            image.at(x, y) = bits <= 8 ? palette[value >> (8 - bits - x * bits % 8) & ((1 << bits) - 1)]
                                       : Pixel{masked_channel(value, masks[0]), masked_channel(value, masks[1]),
                                               masked_channel(value, masks[2]), masked_channel(value, masks[3])};
        }
    // Most programs leave the fourth byte zero, and mean nothing by it.
    if ((!has_masks || masks[3] == 0) && std::ranges::all_of(image.pixels, [](Pixel pixel) { return pixel.a == 0; }))
        for (Pixel& pixel : image.pixels) pixel.a = 255;
    for (int y = 0; signed_size.y > 0 && y < image.height / 2; ++y)
        std::swap_ranges(&image.at(0, y), &image.at(0, y) + image.width, &image.at(0, image.height - 1 - y));
    return image;
}

}  // namespace chamfer::importer
