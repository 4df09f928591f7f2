#pragma once

#include <map>

#include "assets/tile_map.hpp"
#include "import/tiled/element.hpp"
#include "import/tiled/missing_tiles.hpp"

namespace chamfer::importer::tiled {

/// Reads one map, and the tilesets, templates and images that it names.
class MapReader {
public:
    Result<TileMap> read(const Element& root);

private:
    Result<> read_layers(const Element& holder, int group);
    Result<> read_tile_layer(const Element& element, int index);
    Result<> read_tileset(const Element& reference, std::optional<int> first_id = {});
    Result<> read_tile(const Element& element, const Tileset& tileset);
    Result<MapObject> read_object(const Element& element, const TileLayout& layout);
    Result<TileCell> template_tile(const Element& root);

    /// The root of the file that `key` names, which must be a `kind`. Each file is read once.
    Result<Element> open(const Element& from, std::string_view key, std::string_view kind);
    Result<std::shared_ptr<Texture>> load_image(const Element& holder);

    TileMap map_;
    MissingTiles missing_;
    // A short file can name one image, tileset or template again and again, so what they unfold into is counted.
    std::int64_t cell_count_ = 0, tile_count_ = 0, pixel_count_ = 0;
    std::size_t object_bytes_ = 0;
    std::map<Path, Value> documents_;
    std::map<Path, int> first_ids_;  ///< Of the tilesets that have their own file.
    std::map<std::pair<Path, std::string>, std::shared_ptr<Texture>> images_;  ///< By file and colour key.
};

}  // namespace chamfer::importer::tiled
