#pragma once

#include "assets/tile_map.hpp"

namespace chamfer {

/// A map as a game writes it in Lua.
struct TileTable {
    std::shared_ptr<Sheet> sheet;
    std::vector<std::shared_ptr<Texture>> images;
    std::vector<Value> rows;
    std::map<std::string, int> legend;
    std::optional<IVec2> size;
    std::variant<bool, std::vector<int>> solid = false;
    std::vector<int> one_way;
    std::vector<FrameAnimation> animations;

    static constexpr std::string_view doc = "A tile map written in Lua.";
    static constexpr auto fields() {
        using T = TileTable;
        return std::tuple{
            Field{"sheet", &T::sheet, "Its frames are the tiles."},
            Field{"images", &T::images, "Or, one image for each tile. The first gives the size of a cell."},
            Field{"rows", &T::rows, "From the top: lists of tiles, where 0, false and nil are empty; or strings."},
            Field{"legend", &T::legend, "The tile for each letter of a string. Spaces and dots are empty."},
            Field{"size",
                  &T::size,
                  "In cells; by default that of the rows.",
                  {.min = 1, .max = TileGrid::max_coordinate}},
            Field{"solid", &T::solid, "The tiles that stop a box, or true for all."},
            Field{"one_way", &T::one_way, "The tiles that stop only what lands on them."},
            Field{"animations", &T::animations, "Each plays wherever its first frame is placed."}};
    }
};

Result<TileMap> build_tile_map(const TileTable& table);

}  // namespace chamfer
