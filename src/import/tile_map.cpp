#include "import/tile_map.hpp"

#include "import/tiled/map_reader.hpp"

namespace chamfer::importer {

Result<TileMap> read_tile_map(const Path& path) {
    const Value document = TRY(tiled::read_document(path));
    std::optional<Error> fault;
    return tiled::MapReader().read({document, path, fault});
}

}  // namespace chamfer::importer
