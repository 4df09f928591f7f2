#include "assets/tile_table.hpp"

#include <charconv>

namespace chamfer {
namespace {

using Row = std::vector<std::pair<int, int>>;  ///< Columns and their tiles.

Result<int> tile_in(const Value& cell) {
    if (cell.is_null() || cell == Value(false)) return 0;
    const double id = cell.number_or(-1);
    if (id >= 0 && id <= TileMap::max_tile_id && id == std::floor(id)) return static_cast<int>(id);
    return fail(fmt::format("a cell cannot be {}", cell.describe()), "give a tile's number, or 0 for none");
}

Result<Row> read_row(const Value& given, const std::map<std::string, int>& legend) {
    Row row;
    for (const Value& cell : given.list()) row.emplace_back(static_cast<int>(row.size()), TRY(tile_in(cell)));
    // A Lua list with holes arrives as a table with keys such as "[3]".
    for (const auto& [key, cell] : given.table()) {
        int column = 0;
        if (key.starts_with('[')) std::from_chars(key.data() + 1, key.data() + key.size(), column);
        if (column < 1) return fail(fmt::format("a row cannot have the key {}", key));
        row.emplace_back(column - 1, TRY(tile_in(cell)));
    }
    const auto same_letter = [](char /*before*/, char byte) { return (byte & 0xc0) == 0x80; };
    for (const auto bytes : std::views::chunk_by(given.text(), same_letter)) {
        const std::string letter(bytes.begin(), bytes.end());
        const auto found = legend.find(letter);
        if (found == legend.end() && letter != " " && letter != ".")
            return fail(fmt::format("'{}' is not in the legend", letter));
        row.emplace_back(static_cast<int>(row.size()), found == legend.end() ? 0 : TRY(tile_in(found->second)));
    }
    if (given.number()) return fail("it is a number", "give each row as a list of its own");
    return row;
}

Result<> add_tileset(TileMap& map, const TileTable& table) {
    if (table.sheet && table.sheet->image) {
        map.layout.tile_size = table.sheet->layout.tile;
        map.add_tiles({}, table.sheet->image, table.sheet->layout);
        return {};
    }
    if (table.images.empty() || std::ranges::contains(table.images, nullptr))
        return fail("the map has no tiles", "give a sheet, or a list of images");
    map.layout.tile_size = table.images.front()->size();
    map.tilesets.emplace_back();
    for (int id = 1; const auto& image : table.images) map.add_tile(id++, image, Vec4(0, 0, image->size()));
    return {};
}

Result<TileDetails*> details_of(TileMap& map, int id) {
    if (id < 1 || !map.has_tile(id))
        return fail(fmt::format("there is no tile {}", id),
                    fmt::format("tiles run from 1 to {}", map.tiles.size() - 1));
    std::shared_ptr<TileDetails>& details = map.tiles[id].details;
    if (!details) details = std::make_shared<TileDetails>();
    return details.get();
}

Result<> add_details(TileMap& map, const TileTable& table) {
    if (const bool* all = std::get_if<bool>(&table.solid)) {
        map.layers.front().properties.entry("solid") = *all;
    } else {
        for (const int id : std::get<1>(table.solid)) TRY(details_of(map, id))->properties.entry("solid") = true;
    }
    for (const int id : table.one_way) TRY(details_of(map, id))->properties.entry("one_way") = true;
    for (const FrameAnimation& animation : table.animations)
        for (const int id : animation.frames) {
            TRY(details_of(map, id));
            const auto milliseconds = static_cast<int>(std::round(1000 / std::max(animation.fps, 1e-3f)));
            TRY(details_of(map, animation.frames.front()))->animation.push_back({id, milliseconds});
        }
    return {};
}

}  // namespace

Result<TileMap> build_tile_map(const TileTable& table) {
    TileMap map;
    map.layers.push_back({.name = "tiles"});
    TRY(add_tileset(map, table));
    TRY(add_details(map, table));

    map.layout.size = table.size.value_or(IVec2(TileGrid::max_coordinate));
    IVec2 used(1, std::max(static_cast<int>(table.rows.size()), 1));
    for (int y = 0; y < std::ssize(table.rows); ++y) {
        const Result<Row> row = read_row(table.rows[y], table.legend);
        if (!row) return fail(fmt::format("row {}: {}", y + 1, row.error().cause), row.error().remedy);
        for (const auto [x, id] : *row) {
            TRY(map.set(0, {x, y}, {static_cast<std::uint32_t>(id)}));
            used.x = std::max(used.x, x + 1);
        }
    }
    map.layout.size = table.size.value_or(used);
    return map;
}

}  // namespace chamfer
