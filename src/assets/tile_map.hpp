#pragma once

#include <algorithm>
#include <variant>
#include "assets/sheet.hpp"
#include "assets/tile_layout.hpp"

namespace chamfer {

enum class ObjectShape { rectangle, ellipse, point, polygon, polyline, tile, text, capsule };
constexpr auto choices(ObjectShape) {
    return std::array{"rectangle", "ellipse", "point", "polygon", "polyline", "tile", "text", "capsule"};
}

/// Something placed freely on a map, or one of a tile's collision shapes. All of it is in the map's pixels.
struct MapObject {
    int id = 0;
    std::string name;
    std::string type;
    ObjectShape shape = ObjectShape::rectangle;
    Vec2 position{0};  ///< What it turns about.
    Vec2 size{0};
    Vec2 corner{0};  ///< From the position to its top left, before turning.
    Angle angle;
    bool visible = true;
    TileCell tile;
    std::vector<Vec2> points;  ///< Its outline, from the position and before turning. A point has none.
    std::string text;
    float text_size = 16;
    Color text_color{0, 0, 0};
    int text_align = 0;  ///< Left, centre or right.
    bool text_wraps = false;
    Value properties;
    std::vector<std::string> references;  ///< The properties that hold the id of another object.
    bool is_removed = false;  ///< An invisible blank that keeps the others' places: see `TileMap::remove_object`.
    float opacity = 1;

    /// The top left and bottom right of the upright box round it.
    [[nodiscard]] std::pair<Vec2, Vec2> bounds() const;
};

/// Some of a map's objects: each item is a class, or one object's id.
using ObjectChoice = std::vector<std::variant<int, std::string>>;
[[nodiscard]] inline bool is_among(const MapObject& object, const ObjectChoice& choice) {
    return std::ranges::any_of(choice, [&](const auto& item) {
        return item.index() == 0 ? std::get<0>(item) == object.id : std::get<1>(item) == object.type;
    });
}

/// What few tiles have.
struct TileDetails {
    struct Frame {
        int id = 0;
        int milliseconds = 0;
    };
    std::string type;
    Value properties;
    std::vector<Frame> animation;
    std::vector<MapObject> shapes;
};

struct Tile {
    std::shared_ptr<Texture> texture;  ///< Null where no tileset has this id.
    Vec4 region{0};                    ///< Left, top, width and height in the texture.
    int tileset = 0;
    std::shared_ptr<TileDetails> details;
};

struct Tileset {
    std::string name;
    int first_id = 1;
    Vec2 offset{0};
    Vec2 object_anchor{0, 1};  ///< The share of a tile object's size that is left of and above its position.
    bool fills_cell = false;   ///< Tiles are scaled to the map's grid.
    bool keeps_aspect = false;
};

enum class LayerKind { tiles, objects, image, group };
constexpr auto choices(LayerKind) {
    return std::array{"tiles", "objects", "image", "group"};
}

/// How a layer combines with what is behind it, by the formulas of the W3C's Compositing and Blending.
enum class LayerMode {
    normal,
    add,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    color_dodge,
    color_burn,
    hard_light,
    soft_light,
    difference,
    exclusion
};
constexpr auto choices(LayerMode) {
    return std::array{"normal",      "add",        "multiply",   "screen",     "overlay",    "darken",   "lighten",
                      "color-dodge", "color-burn", "hard-light", "soft-light", "difference", "exclusion"};
}

struct LayerLook {
    bool visible = true;
    float opacity = 1;
    Color tint;
    Vec2 offset{0};
    Vec2 parallax{1};
    LayerMode mode = LayerMode::normal;

    static constexpr auto fields() {
        return std::tuple{Field{"visible", &LayerLook::visible, "Whether it is drawn."},
                          Field{"opacity", &LayerLook::opacity, "0 is invisible.", {.min = 0, .max = 1}},
                          Field{"tint", &LayerLook::tint, "What it is multiplied by."},
                          Field{"offset", &LayerLook::offset, "Moves it.", {.unit = "px"}},
                          Field{"parallax", &LayerLook::parallax, "Its share of the scroll on each axis."},
                          Field{"mode", &LayerLook::mode, "Its blend mode. That of a group does nothing."}};
    }
};

struct MapLayer {
    std::string name;
    std::string type;
    LayerKind kind = LayerKind::tiles;
    int group = -1;  ///< The index of the layer that holds it.
    LayerLook look;
    Value properties;

    TileGrid cells;
    std::vector<MapObject> objects;
    bool sorts_objects = true;  ///< Lower ones are drawn in front.
    std::shared_ptr<Texture> image;
    glm::bvec2 repeats{false};
};

struct TileMap : Object {
    static constexpr int max_tile_id = 1 << 21;
    static constexpr std::int64_t max_cells = 1 << 27;

    TileLayout layout;
    bool infinite = false;
    bool draws_leftwards = false;
    bool draws_upwards = false;
    std::optional<Color> background;
    Vec2 parallax_origin{0};
    Value properties = Value::Table{};
    std::vector<Tileset> tilesets;
    std::vector<Tile> tiles;       ///< By id; the first is the empty one.
    Vec2 largest_tile{0};          ///< With its tileset's offset: how far a tile can reach from its cell.
    std::vector<MapLayer> layers;  ///< Depth first, back to front.

    /// Cuts an image into the tiles of a new tileset.
    void add_tiles(Tileset tileset, const std::shared_ptr<Texture>& image, const SheetLayout& cut);
    /// For the latest tileset.
    void add_tile(int id, std::shared_ptr<Texture> texture, Vec4 region);

    [[nodiscard]] std::size_t memory_bytes() const override;
    [[nodiscard]] bool has_tile(int id) const { return id < std::ssize(tiles) && tiles[id].texture; }
    /// The tile that an animated one shows at this time.
    [[nodiscard]] const Tile& shown(int id, double seconds) const;
    /// With what its groups add.
    [[nodiscard]] LayerLook look_of(const MapLayer& layer) const;
    /// The whole of a finite map; the used blocks of an infinite one.
    [[nodiscard]] CellRange extent() const;
    /// The top left and size of a picture that holds the extent under every layer's offset.
    [[nodiscard]] std::pair<IVec2, IVec2> picture() const;
    /// With no name, the first layer of tiles.
    [[nodiscard]] Result<int> find_layer(std::string_view name) const;
    Result<> set(int layer, IVec2 cell, TileCell value);
    /// Leaves a blank in its layer until half of the objects are blanks. No object may be added afterwards.
    void remove_object(int id);

    static constexpr std::string_view doc = "Layers of tiles and objects, from assets.tilemap.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"properties", &TileMap::properties, "Its custom properties.", {.read_only = true}},
            Field{"background", &TileMap::background, "Its colour in Tiled, which is not drawn.", {.read_only = true}}};
    }

private:
    struct ObjectPlace {
        int id, layer, index;
    };
    std::vector<ObjectPlace> object_places_;  ///< By id; made at the first removal.
    std::size_t removed_objects_ = 0;
    std::size_t tile_image_bytes_ = 0;
};

}  // namespace chamfer
