#include "import/tiled/map_reader.hpp"

namespace chamfer::importer::tiled {
namespace {

Vec2 object_anchor(const Element& tileset, Orientation orientation) {
    constexpr std::array names{"unspecified", "topleft", "top",        "topright", "left",
                               "center",      "right",   "bottomleft", "bottom",   "bottomright"};
    const int choice = tileset.choice("objectalignment", names);
    if (choice == 0) return {orientation == Orientation::isometric ? 0.5f : 0, 1};
    return Vec2(IVec2((choice - 1) % 3, (choice - 1) / 3)) / 2.0f;
}

int tile_id(const Element& element, std::string_view key, const Tileset& tileset) {
    return tileset.first_id + element.integer(key, {}, 0, TileMap::max_tile_id - tileset.first_id);
}

bool is_image_missing(const Element& holder) {
    return !holder.text("image").empty() && !is_file(holder.path("image"));
}

}  // namespace

Result<> MapReader::read_tileset(const Element& reference, std::optional<int> first_id) {
    if (!first_id) first_id = reference.integer("firstgid", {}, 1, TileMap::max_tile_id);
    const auto too_many = [&] {
        return reference.refuse(fmt::format("the map's tilesets have more than {} tiles", TileMap::max_tile_id),
                                "check their tile sizes");
    };
    if (*first_id > TileMap::max_tile_id) return too_many();
    const bool is_external = reference.has("source");
    if (is_external) first_ids_.try_emplace(reference.path("source"), *first_id);
    const Result<Element> opened = is_external ? open(reference, "source", "tileset") : reference;
    if (!opened && !is_file(reference.path("source"))) {
        missing_.start_tileset(*first_id, opened.error());
        return reference.status();
    }
    const Element element = TRY(opened);
    if (const auto image = is_image_missing(element) ? load_image(element) : nullptr; !image) {
        missing_.start_tileset(*first_id, image.error());
        return element.status();
    }
    missing_.start_tileset(*first_id);

    const Tileset tileset{.name = element.text("name"),
                          .first_id = *first_id,
                          .offset = element.child("tileoffset").vector("x", "y"),
                          .object_anchor = object_anchor(element, map_.layout.orientation),
                          .fills_cell = element.text("tilerendersize") == "grid",
                          .keeps_aspect = element.text("fillmode") == "preserve-aspect-fit"};
    if (element.has("image")) {
        const SheetLayout cut{.tile = {element.integer("tilewidth", {}, 1, max_image_side),
                                       element.integer("tileheight", {}, 1, max_image_side)},
                              .margin = element.integer("margin", 0, 0, max_image_side),
                              .spacing = element.integer("spacing", 0, 0, max_image_side)};
        TRY(element.status());
        const std::shared_ptr<Texture> image = TRY(load_image(element));
        const IVec2 grid = cut.grid(image->size());
        if (tile_count_ += grid.x* grid.y; tile_count_ > TileMap::max_tile_id) return too_many();
        map_.add_tiles(tileset, image, cut);
    } else {
        map_.tilesets.push_back(tileset);
    }

    // Images first, since an animation may show a tile that is listed later.
    const std::vector<Element> tiles = element.children("tiles", "tile");
    if (!element.has("image")) tile_count_ += std::ssize(tiles);
    if (tile_count_ > TileMap::max_tile_id) return too_many();
    for (const Element& tile : tiles) {
        if (!tile.has("image")) continue;
        const Result<std::shared_ptr<Texture>> loaded = load_image(tile);
        if (!loaded && is_image_missing(tile)) {
            missing_.add_tile(tile_id(tile, "id", tileset), loaded.error());
            continue;
        }
        const std::shared_ptr<Texture> image = TRY(loaded);
        map_.add_tile(tile_id(tile, "id", tileset), image,
                      Vec4(tile.vector("x", "y"), tile.integer("width", image->width, 1, max_image_side),
                           tile.integer("height", image->height, 1, max_image_side)));
    }
    for (const Element& tile : tiles) TRY(read_tile(tile, tileset));
    return element.status();
}

Result<> MapReader::read_tile(const Element& element, const Tileset& tileset) {
    const int id = tile_id(element, "id", tileset);
    if (!map_.has_tile(id)) return {};  // Tiled keeps what it knew of tiles that a smaller image has lost.
    TileDetails details{.type = element.type(), .properties = element.properties()};
    for (const Element& frame : element.children("animation", "frame")) {
        details.animation.push_back({tile_id(frame, "tileid", tileset), frame.integer("duration", {}, 0, INT32_MAX)});
        if (map_.has_tile(details.animation.back().id)) continue;
        const Result<> there = missing_.check(details.animation.back().id);
        if (there) return frame.refuse("it shows a tile that the tileset lacks");
        missing_.add_tile(id, there.error());
        details.animation.clear();
        break;
    }
    for (const Element& shape : element.child("objectgroup").children("objects", "shape")) {
        // A template could name this very tileset.
        if (!shape.has("template")) details.shapes.push_back(TRY(read_object(shape, {})));
    }
    map_.tiles[id].details = std::make_shared<TileDetails>(std::move(details));
    return {};
}

}  // namespace chamfer::importer::tiled
