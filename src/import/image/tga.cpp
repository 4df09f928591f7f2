#include "import/image/decoders.hpp"

namespace chamfer::importer {
namespace {

Pixel tga_colour(const ByteView& file, std::int64_t at, int bytes, bool is_grey) {
    const auto byte = [&](int i) { return static_cast<std::uint8_t>(file[at + i]); };
    if (is_grey) return {byte(0), byte(0), byte(0), bytes > 1 ? byte(1) : std::uint8_t{255}};
    if (bytes > 2) return {byte(2), byte(1), byte(0), bytes > 3 ? byte(3) : std::uint8_t{255}};
    const auto five_bits = [&](int shift) {
        return std::uint8_t(((file.little(at, 2) >> shift & 31) * 255 + 15) / 31);
    };
    return {five_bits(10), five_bits(5), five_bits(0), 255};
}

}  // namespace

Result<Image> decode_tga(const ByteView& file) {
    const bool is_indexed = (file[2] & 7) == 1;
    const bool is_grey = (file[2] & 7) == 3;
    const bool has_runs = (file[2] & 8) != 0;
    const int bytes = static_cast<int>(file[16] + 7) / 8;
    const int entry_bytes = static_cast<int>(file[7] + 7) / 8;
    const std::int64_t entries = file[1] * file.little(5, 2);
    if (is_indexed ? entries == 0 || entry_bytes < 2 || entry_bytes > 4 || bytes > 2 : is_grey ? bytes > 2 : bytes < 2)
        return fail("its kind of pixels is not known");

    const std::int64_t palette = 18 + file[0];
    const auto colour_at = [&](std::int64_t at) {
        if (!is_indexed) return tga_colour(file, at, bytes, is_grey);
        const std::int64_t entry = std::clamp<std::int64_t>(file.little(at, bytes) - file.little(3, 2), 0, entries - 1);
        // The fourth byte of an entry is often only filling, so it counts where the header speaks of alpha.
        return tga_colour(file, palette + entry * entry_bytes,
                          (file[17] & 15) != 0 ? entry_bytes : std::min(entry_bytes, 3), false);
    };
    Image image = Image::filled(IVec2(file.little(12, 2), file.little(14, 2)));
    const bool is_from_right = (file[17] & 0x10) != 0;
    const bool is_from_top = (file[17] & 0x20) != 0;
    std::int64_t at = palette + entries * entry_bytes;
    std::int64_t left_in_run = 0;
    bool repeats = false;
    for (int y = 0; y < image.height; ++y)
        for (int x = 0; x < image.width; ++x) {
            if (has_runs && left_in_run == 0) {
                repeats = (file[at] & 0x80) != 0;
                left_in_run = (file[at++] & 0x7f) + 1;
            }
            image.at(is_from_right ? image.width - 1 - x : x, is_from_top ? y : image.height - 1 - y) = colour_at(at);
            if (--left_in_run == 0 || !repeats) at += bytes;
        }
    return image;
}

}  // namespace chamfer::importer
