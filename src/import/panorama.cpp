#include "import/panorama.hpp"

#include <charconv>

#include "core/progress.hpp"
#include "core/text.hpp"
#include "import/byte_view.hpp"
#include "import/image.hpp"

namespace chamfer::importer {
namespace {

using Rgbe = std::array<std::uint8_t, 4>;
/// Half floats, in which the device holds a sky, end a little above this.
constexpr float brightest = 60000;

struct Header {
    IVec2 size{0};
    bool bottom_up = false;
    std::int64_t length = 0;
};

Result<Header> read_header(std::string_view text) {
    Header header;
    for (bool sizes_next = false;;) {
        const std::size_t end = text.find('\n', header.length);
        if (end == std::string_view::npos) return fail("it ends inside its header", "copy or export it again");
        const std::string_view line = trim(text.substr(header.length, end - header.length));
        header.length = static_cast<std::int64_t>(end) + 1;
        if (line.starts_with("FORMAT=") && !line.ends_with("rgbe"))
            return fail("its colours are not RGBE", "export it as RGBE");
        if (!std::exchange(sizes_next, line.empty()) || line.empty()) continue;

        const std::size_t across = line.find(" +X ");
        header.bottom_up = line.starts_with("+Y ");
        if ((!header.bottom_up && !line.starts_with("-Y ")) || across == std::string_view::npos)
            return fail("its size is not given as '-Y height +X width'");
        std::from_chars(line.data() + 3, line.data() + line.size(), header.size.y);
        std::from_chars(line.data() + across + 4, line.data() + line.size(), header.size.x);
        if (glm::clamp(header.size, IVec2(1), IVec2(max_image_side, max_image_side / 2)) != header.size)
            return fail(fmt::format("its size is '{:.40}'", line),
                        fmt::format("a panorama is at most {} by {}", max_image_side, max_image_side / 2));
        return header;
    }
}

/// False if the row is damaged.
bool read_row(const ByteView& file, std::int64_t& at, std::span<Rgbe> row) {
    const std::int64_t width = std::ssize(row);
    if (width < 8 || file.big(at, 2) != 0x202 || file.big(at + 2, 2) != width) {
        for (Rgbe& texel : row)
            for (std::uint8_t& part : texel) part = file[at++];
        return at <= file.size();
    }
    at += 4;
    for (int part = 0; part < 4; ++part) {
        for (std::int64_t x = 0; x < width;) {
            const bool repeats = file[at] > 128;
            const std::int64_t count = file[at++] - (repeats ? 128 : 0);
            if (count == 0 || x + count > width) return false;
            for (std::int64_t i = 0; i < count; ++i) row[x++][part] = file[repeats ? at : at + i];
            at += repeats ? 1 : count;
        }
    }
    return at <= file.size();
}

Result<SkyImage> decode_sky(std::span<const std::uint8_t> bytes) {
    if (ByteView{bytes}.has(0, "#?")) return decode_radiance(bytes);
    const Image image = TRY(decode_image(bytes));
    std::array<float, 256> linear{};
    for (std::size_t level = 0; level < linear.size(); ++level)
        linear[level] = srgb_to_linear(static_cast<float>(level) / 255);
    SkyImage sky{image.size(), {}};
    for (const Pixel pixel : image.pixels) sky.texels.emplace_back(linear[pixel.r], linear[pixel.g], linear[pixel.b]);
    return sky;
}

}  // namespace

Result<SkyImage> decode_radiance(std::span<const std::uint8_t> bytes) {
    const Header header = TRY(read_header({reinterpret_cast<const char*>(bytes.data()), bytes.size()}));
    SkyImage sky{header.size, {}};
    std::vector<Rgbe> row(header.size.x);
    std::int64_t at = header.length;
    for (int y = 0; y < header.size.y; ++y) {
        if (!read_row({bytes}, at, row))
            return fail(fmt::format("it is damaged or cut short in row {} of {}", y + 1, header.size.y),
                        "copy or export it again");
        if (header.bottom_up) std::ranges::reverse(row);
        for (const Rgbe& texel : row)
            sky.texels.push_back(
                glm::min(Vec3(texel[0], texel[1], texel[2]) * std::ldexp(1.0f, texel[3] - 136), brightest));
    }
    if (header.bottom_up) std::ranges::reverse(sky.texels);
    return sky;
}

Result<Panorama> read_panorama(const Path& path) {
    const Progress progress("Preparing the panorama");
    return Panorama::of(TRY(in_file(path.string(), decode_sky(TRY(read_bytes(path))))));
}

}  // namespace chamfer::importer
