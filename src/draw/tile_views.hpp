#pragma once

#include "assets/tile_map.hpp"

// What a game is told of a map's tiles, objects and layers. All are copies.
namespace chamfer::draw {

struct TileFlips {
    bool flip_x = false;
    bool flip_y = false;
    bool flip_diagonal = false;

    [[nodiscard]] TileCell applied_to(int id) const;

    static constexpr auto fields() {
        return std::tuple{
            Field{"flip_x", &TileFlips::flip_x, "Mirrored left to right."},
            Field{"flip_y", &TileFlips::flip_y, "Mirrored top to bottom."},
            Field{"flip_diagonal", &TileFlips::flip_diagonal, "With x and y swapped, before the others."}};
    }
};

struct PlacedView {
    int id = 0;
    std::string type;
    Value properties;
    float x = 0;
    float y = 0;
    float width = 0;
    float height = 0;

    static constexpr auto fields() {
        using V = PlacedView;
        return std::tuple{Field{"id", &V::id, "Its number in the map."},
                          Field{"type", &V::type, "Its class in Tiled."},
                          Field{"properties", &V::properties, "Its custom properties."},
                          Field{"x", &V::x, "The left of the upright box that it covers."},
                          Field{"y", &V::y, "The top of that box."},
                          Field{"width", &V::width, "Of that box."},
                          Field{"height", &V::height, "Of that box."}};
    }
};

struct TileView : PlacedView, TileFlips {
    std::string tileset;
    int local_id = 0;

    static TileView of(const TileMap& map, TileCell cell, IVec2 at);

    static constexpr std::string_view type_name = "MapTile";
    static constexpr std::string_view doc = "A tile in a cell.";
    static constexpr auto fields() {
        return std::tuple_cat(PlacedView::fields(), TileFlips::fields(),
                              std::tuple{Field{"tileset", &TileView::tileset, "Its tileset's name."},
                                         Field{"local_id", &TileView::local_id, "Its id there, as Tiled shows it."}});
    }
};

struct ObjectView : PlacedView {
    std::string name;
    std::string layer;
    ObjectShape shape = ObjectShape::rectangle;
    Vec2 position{0};
    Angle angle;
    bool visible = true;
    std::optional<int> tile;
    std::vector<Vec2> points;
    std::string text;
    float opacity = 1;

    static ObjectView of(const TileMap& map, const MapLayer& layer, const MapObject& object);

    static constexpr std::string_view type_name = "MapObject";
    static constexpr std::string_view doc = "An object on a map, in the map's pixels.";
    static constexpr auto fields() {
        using V = ObjectView;
        return std::tuple_cat(
            PlacedView::fields(),
            std::tuple{Field{"name", &V::name, "As in Tiled."}, Field{"layer", &V::layer, "Its layer's name."},
                       Field{"shape", &V::shape, "What kind of object it is."},
                       Field{"position", &V::position, "The point that it is placed and turned by."},
                       Field{"angle", &V::angle, "Clockwise."}, Field{"visible", &V::visible, "As in Tiled."},
                       Field{"tile", &V::tile, "The id of the tile that it shows."},
                       Field{"points", &V::points, "Its corners on the map."},
                       Field{"text", &V::text, "What a text object says."},
                       Field{"opacity", &V::opacity, "As in Tiled."}});
    }
};

struct LayerView : LayerLook {
    std::string name;
    std::string type;
    LayerKind kind = LayerKind::tiles;
    std::optional<std::string> group;
    Value properties;

    static LayerView of(const TileMap& map, const MapLayer& layer);

    static constexpr std::string_view type_name = "MapLayer";
    static constexpr std::string_view doc = "A layer of a map.";
    static constexpr auto fields() {
        using V = LayerView;
        return std::tuple_cat(
            std::tuple{Field{"name", &V::name, "As in Tiled."}, Field{"type", &V::type, "Its class in Tiled."},
                       Field{"kind", &V::kind, "What it holds."},
                       Field{"group", &V::group, "The name of the group that it is in."},
                       Field{"properties", &V::properties, "Its custom properties."}},
            LayerLook::fields());
    }
};

/// In that layer, or else in the front one that has a tile there.
Result<TileCell> cell_in(const TileMap& map, IVec2 at, const std::optional<std::string>& layer);
/// Those with this name, type or layer; without one, all.
std::vector<ObjectView> objects_called(const TileMap& map, const std::optional<std::string>& name);

}  // namespace chamfer::draw
