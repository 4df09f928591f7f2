#include "import/font.hpp"

#include "import/byte_view.hpp"

namespace chamfer::importer {
namespace {

// FreeType passes over tables that are not all there, and would then draw blanks.
bool is_cut_short(const ByteView& file) {
    const std::int64_t start = file.has(0, "ttcf") ? file.big(12, 4) : 0;
    if (file.big(start, 4) != 0x10000 && !file.has(start, "OTTO") && !file.has(start, "true")) return false;
    for (std::int64_t table = 0; table < file.big(start + 4, 2); ++table) {
        const std::int64_t entry = start + 12 + table * 16;
        if (std::max(entry + 16, file.big(entry + 8, 4) + file.big(entry + 12, 4)) > file.size()) return true;
    }
    return false;
}

}  // namespace

Result<Font> read_font(const Path& path) {
    Bytes bytes = TRY(read_bytes(path));
    if (bytes.empty() || is_cut_short({bytes}))
        return fail({.file = path.string(),
                     .cause = bytes.empty() ? "the file is empty" : "the font is cut short",
                     .remedy = "copy it again"});
    Font font;
    font.typeface = TRY(in_file(path.string(), Typeface::open(std::move(bytes))));
    return font;
}

}  // namespace chamfer::importer
