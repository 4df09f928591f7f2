#include "import/tiled/cells.hpp"

#include <zlib.h>
#include <zstd.h>

#include <charconv>
#include <cstring>
#include "import/base64.hpp"

namespace chamfer::importer::tiled {
namespace {

using Cells = std::vector<std::uint32_t>;

Result<Cells> from_list(const Value::List& list) {
    Cells cells;
    for (const Value& item : list) {
        const double number = item.number_or(-1);
        if (number < 0 || number > UINT32_MAX) return fail(fmt::format("a cell cannot be {}", item.describe()));
        cells.push_back(static_cast<std::uint32_t>(number));
    }
    return cells;
}

Result<Cells> from_csv(std::string_view text) {
    constexpr std::string_view separators = ", \t\r\n";
    Cells cells;
    for (std::size_t at = 0; (at = text.find_first_not_of(separators, at)) != std::string_view::npos;) {
        const std::string_view word = text.substr(at, text.find_first_of(separators, at) - at);
        const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), cells.emplace_back());
        if (error != std::errc() || end != word.data() + word.size())
            return fail(fmt::format("cell {} is '{:.20}', which is not a tile's number", cells.size(), word));
        at += word.size();
    }
    return cells;
}

/// Never past `count`, whatever the data claims.
Result<Cells> decompress(const Bytes& packed, const std::string& method, std::size_t count) {
    const auto damaged = [&] { return fail(fmt::format("the {} data is damaged, or is not {} cells", method, count)); };
    // No memory is taken for more than the method could have squeezed into these bytes.
    const std::size_t size = count * 4, best_ratio = method == "zstd" ? ZSTD_BLOCKSIZE_MAX / 4 : 1032;
    if (size > packed.size() * best_ratio) return damaged();
    Cells cells(count);
    bool is_whole = false;
    if (method == "zstd") {
        is_whole = ZSTD_decompress(cells.data(), size, packed.data(), packed.size()) == size;
    } else if (method == "zlib" || method == "gzip") {
        z_stream stream{.next_in = const_cast<Bytef*>(packed.data()),
                        .avail_in = static_cast<uInt>(packed.size()),
                        .next_out = reinterpret_cast<Bytef*>(cells.data()),
                        .avail_out = static_cast<uInt>(size)};
        constexpr int either_header = MAX_WBITS + 32;
        is_whole = inflateInit2(&stream, either_header) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END &&
                   stream.total_out == size;
        inflateEnd(&stream);
    } else {
        return fail(fmt::format("the compression '{}' is unknown", method), "use zlib, gzip or zstd");
    }
    if (!is_whole) return damaged();
    return cells;
}

Result<Cells> decode(const Element& layer, const Value& data, std::size_t count) {
    const std::string& encoding = layer.text("encoding");
    if (data.get<Value::List>()) return from_list(data.list());
    if (encoding.empty() || encoding == "csv") return from_csv(data.text());
    if (encoding != "base64") return fail(fmt::format("the encoding '{}' is unknown", encoding), "use csv or base64");
    const Bytes bytes = TRY(from_base64(data.text()));
    if (!layer.text("compression").empty()) return decompress(bytes, layer.text("compression"), count);
    Cells cells(bytes.size() / 4);
    if (!cells.empty()) std::memcpy(cells.data(), bytes.data(), cells.size() * 4);
    return cells;
}

}  // namespace

Result<Cells> read_cells(const Element& layer, const Element& holder, std::size_t count) {
    Result<Cells> cells = decode(layer, holder["data"], count);
    if (!cells) return holder.refuse(cells.error().cause, cells.error().remedy);
    if (cells->size() != count)
        return holder.refuse(fmt::format("it has {} cells, but its width and height need {}", cells->size(), count));
    return cells;
}

}  // namespace chamfer::importer::tiled
