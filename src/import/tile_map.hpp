#pragma once

#include "assets/tile_map.hpp"
#include "core/files.hpp"

namespace chamfer::importer {

/// A Tiled map in TMX or JSON, with its tilesets, templates and images.
Result<TileMap> read_tile_map(const Path& path);

}  // namespace chamfer::importer
