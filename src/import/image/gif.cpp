#include <array>

#include "import/image/decoders.hpp"

namespace chamfer::importer {
namespace {

/// Joins a chain of blocks, each after its length, and moves past them.
std::vector<std::uint8_t> take_gif_blocks(const ByteView& file, std::int64_t& at) {
    std::vector<std::uint8_t> joined;
    for (; file[at] != 0; at += 1 + file[at])
        for (std::int64_t i = 1; i <= file[at]; ++i) joined.push_back(file[at + i]);
    ++at;
    return joined;
}

/// LZW. Each code past the single values names a stretch of what has come out already.
Result<std::vector<std::uint8_t>> expand_gif_codes(const ByteView& codes, int value_bits, std::size_t count) {
    if (value_bits < 1 || value_bits > 8) return fail("its codes have a wrong size");
    struct Stretch {
        std::size_t start = 0;
        std::size_t size = 0;
    };
    const std::size_t clear = 1UZ << value_bits;
    std::vector<Stretch> table(clear + 2);
    std::vector<std::uint8_t> values;
    Stretch last;
    int width = value_bits + 1;
    for (std::int64_t bit = 0; values.size() < count && bit + width <= codes.size() * 8;) {
        const std::size_t code = codes.little(bit / 8, 3) >> (bit % 8) & ((1 << width) - 1);
        bit += width;
        if (code == clear + 1) break;
        if (code == clear) {
            table.resize(clear + 2);
            last = {};
            width = value_bits + 1;
            continue;
        }
        if (last.size > 0 && table.size() < 4096) table.push_back({last.start, last.size + 1});
        if (code >= table.size()) return fail("it uses a code that it has not defined");
        last = {values.size(), code < clear ? 1 : table[code].size};
        for (std::size_t i = 0; i < last.size; ++i) {
            const std::uint8_t value = code < clear ? code : values[table[code].start + i];
            values.push_back(value);
        }
        if (table.size() >= 1UZ << width && width < 12) ++width;
    }
    values.resize(count);
    return values;
}

}  // namespace

Result<Image> decode_gif(const ByteView& file) {
    std::array<Pixel, 256> palette;
    palette.fill({0, 0, 0, 255});
    std::int64_t at = 13;
    const auto take_palette = [&](std::int64_t flags) {
        for (int i = 0; (flags & 0x80) != 0 && i < 2 << (flags & 7); ++i, at += 3)
            palette[i] = {std::uint8_t(file[at]), std::uint8_t(file[at + 1]), std::uint8_t(file[at + 2]), 255};
    };
    take_palette(file[10]);
    std::int64_t clear_colour = -1;
    while (at < file.size() && file[at] != ',' && file[at] != ';') {
        if (file[at++] != '!') continue;  // Some programs leave stray bytes between the blocks.
        if (file[at] == 0xf9) clear_colour = (file[at + 2] & 1) != 0 ? file[at + 5] : -1;
        take_gif_blocks(file, ++at);
    }
    const IVec2 size(file.little(at + 5, 2), file.little(at + 7, 2));
    if (file[at] != ',' || size.x == 0 || size.y == 0) return fail("it has no picture");
    const std::int64_t flags = file[at + 9];
    at += 10;
    take_palette(flags);
    if (clear_colour >= 0) palette[clear_colour].a = 0;

    Image image = Image::filled(size);
    const int value_bits = static_cast<int>(file[at++]);
    const std::vector<std::uint8_t> codes = take_gif_blocks(file, at);
    const std::vector<std::uint8_t> values = TRY(expand_gif_codes({codes}, value_bits, image.pixels.size()));
    using Passes = std::vector<std::pair<int, int>>;
    auto value = values.begin();
    for (const auto& [first, step] : (flags & 0x40) != 0 ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}})
        for (int y = first; y < size.y; y += step)
            for (int x = 0; x < size.x; ++x) image.at(x, y) = palette[*value++];
    return image;
}

}  // namespace chamfer::importer
