#pragma once

#include "assets/tile_map.hpp"
#include "draw/sprite.hpp"

namespace chamfer::draw {

struct TileMapOptions : Style {
    Vec2 scroll{0};
    bool wrap = false;
    float scale = 1;
    std::optional<Vec2> size;
    std::vector<std::string> layers;
    bool objects = true;
    ObjectChoice without;
    bool parallax = true;
    std::optional<Filter> filter;
    std::optional<double> time;
    std::shared_ptr<Shader> shader;

    static constexpr std::string_view doc = "How a tile map is drawn.";
    static constexpr auto fields() {
        using T = TileMapOptions;
        return std::tuple_cat(
            Style::fields(),
            std::tuple{Field{"scroll", &T::scroll, "The map's pixel that lands on x, y.", {.unit = "px"}},
                       Field{"wrap", &T::wrap, "Repeats the map without end."},
                       Field{"scale", &T::scale, "Enlarges it.", {.min = 1e-3, .max = 1e3}},
                       Field{"size", &T::size, "Keeps it inside a box of this size at x, y.", {.unit = "px"}},
                       Field{"layers", &T::layers, "Only these layers and groups, even if hidden."},
                       Field{"objects", &T::objects, "Whether tile and text objects are drawn."},
                       Field{"without", &T::without, "The objects that are left out, by class or by id."},
                       Field{"parallax", &T::parallax, "Whether layers move at their own rates."},
                       Field{"filter", &T::filter, "In place of the tiles' own."},
                       Field{"time", &T::time, "For animated tiles; by default the game's clock."},
                       Field{"shader", &T::shader, "A game's shader to draw it through."}});
    }
};

/// Visits only the cells that can be seen.
Result<> tile_map(Painter& painter, const TileMap& map, Vec2 position, const TileMapOptions& options = {});

/// From a tile's own pixels to the map's, with the cell's flips and turns.
Affine tile_placement(const TileMap& map, const Tile& tile, TileCell cell, IVec2 at);
/// The same for the tile that an object shows.
Affine object_placement(const TileMap& map, const Tile& tile, const MapObject& object, Vec2 shift = {});
/// At least the cells whose tiles can reach into a box.
CellRange cells_reaching(const TileMap& map, const Rect& box);
/// The cell that a map which repeats these cells shows here. An empty range does not repeat.
IVec2 wrapped_cell(const CellRange& period, IVec2 at);

}  // namespace chamfer::draw
