// Tile maps, and `collide`.
#include "assets/tile_table.hpp"
#include "draw/collision.hpp"
#include "draw/tile_map.hpp"
#include "draw/tile_views.hpp"
#include "scene/asset_library.hpp"
#include "scene/scene.hpp"
#include "script/api/drawing.hpp"

namespace chamfer::script {
namespace {

using draw::cell_in;
using draw::LayerView;
using draw::objects_called;
using draw::ObjectView;
using draw::Rect;
using draw::TileFlips;
using draw::TileView;
using Name = std::optional<std::string>;

struct Shape {
    float x = 0;
    float y = 0;
    std::optional<float> width;
    std::optional<float> height;
    std::optional<float> radius;

    static constexpr bool is_open = true;
    static constexpr std::string_view doc = "A box, circle or point. The table may hold anything else besides.";
    static constexpr auto fields() {
        return std::tuple{Field{"x", &Shape::x, "A box's left, or a circle's middle.", {.required = true}},
                          Field{"y", &Shape::y, "A box's top, or a circle's middle.", {.required = true}},
                          Field{"width", &Shape::width, "Of a box."}, Field{"height", &Shape::height, "Of a box."},
                          Field{"radius", &Shape::radius, "Of a circle.", {.min = 0}}};
    }
};

void bind_cells(Module& methods) {
    methods
        .function("size", "self", "Its columns and rows.",
                  [](TileMap& map) { return std::tuple(map.layout.size.x, map.layout.size.y); })
        .function("tile_size", "self", "A cell's width and height.",
                  [](TileMap& map) { return std::tuple(map.layout.tile_size.x, map.layout.tile_size.y); })
        .function("bounds", "self", "The x, y, width and height of its picture.",
                  [](TileMap& map) {
                      const auto [corner, size] = map.picture();
                      return std::tuple(corner.x, corner.y, size.x, size.y);
                  })
        .function("cell_at", "self, x, y", "The column and row, from 0, under one of its pixels.",
                  [](TileMap& map, float x, float y) {
                      const IVec2 cell = map.layout.cell_at({x, y});
                      return std::tuple(cell.x, cell.y);
                  })
        .function("position", "self, column, row", "The pixel at a cell's top left.",
                  [](TileMap& map, int column, int row) {
                      const Vec2 corner = map.layout.corner_of(glm::clamp(IVec2(column, row), -(1 << 28), 1 << 28));
                      return std::tuple(corner.x, corner.y);
                  })
        .function("get", "self, column, row, layer", "A tile's id without its flips, or nil. By default the front one.",
                  [](TileMap& map, int column, int row, const Name& layer) -> Result<std::optional<int>> {
                      const int id = TRY(cell_in(map, {column, row}, layer)).id();
                      return id == 0 ? std::nullopt : std::optional(id);
                  })
        .function("tile", "self, column, row, layer", "All that is known of the tile there, or nil.",
                  [](TileMap& map, int column, int row, const Name& layer) -> Result<std::optional<TileView>> {
                      const TileCell cell = TRY(cell_in(map, {column, row}, layer));
                      return cell.id() == 0 ? std::nullopt : std::optional(TileView::of(map, cell, {column, row}));
                  })
        .function("set", "self, column, row, id, layer, flips", "Nil or 0 empties it. By default in the first layer.",
                  [](TileMap& map, int column, int row, std::optional<int> id, const Name& layer,
                     const TileFlips& flips) -> Result<> {
                      if (id.value_or(0) < 0 || id > TileMap::max_tile_id)
                          return fail(fmt::format("there is no tile {}", *id));
                      return map.set(TRY(map.find_layer(layer.value_or(""))), {column, row},
                                     flips.applied_to(id.value_or(0)));
                  });
}

void bind_contents(Module& methods) {
    methods
        .function("copy", "self", "A map that can be changed apart from this one.",
                  [](TileMap& map) { return std::make_shared<TileMap>(map); })
        .function("objects", "self, name", "Its objects; or those with this name, type or layer.",
                  [](TileMap& map, const Name& name) { return objects_called(map, name); })
        .function("object", "self, name", "The first of those, or nil.",
                  [](TileMap& map, const std::string& name) {
                      const std::vector<ObjectView> found = objects_called(map, name);
                      return found.empty() ? std::nullopt : std::optional(found.front());
                  })
        .function("remove_object", "self, id", "Takes an object off it, such as a coin that was picked up.",
                  [](TileMap& map, int id) { map.remove_object(id); })
        .function("layers", "self", "Its layers and groups, from the back.",
                  [](TileMap& map) {
                      std::vector<LayerView> views;
                      views.reserve(map.layers.size());
                      for (const MapLayer& layer : map.layers) views.push_back(LayerView::of(map, layer));
                      return views;
                  })
        .function("set_layer", "self, name, changes",
                  "Changes any of visible, opacity, tint, offset, parallax and mode.",
                  [](TileMap& map, const std::string& name, const Value& changes) -> Result<> {
                      ++map.revision;
                      return read_into(map.layers[TRY(map.find_layer(name))].look, changes);
                  });
}

Result<draw::Hitbox> hitbox_of(const Shape& shape) {
    const bool has_size = shape.width || shape.height;
    if (has_size && shape.radius) return fail("a shape has a radius or a size, not both");
    const Vec2 corner(shape.x, shape.y);
    const Vec2 opposite = corner + Vec2(shape.width.value_or(0), shape.height.value_or(0));
    return draw::Hitbox{{glm::min(corner, opposite), glm::max(corner, opposite)}, shape.radius.value_or(0)};
}

void bind_collision(Api& api) {
    api.methods_of<TileMap>()
        .function("move", "self, box, dx, dy, layer",
                  "Slides a box until solid tiles stop it. Gives its new x and y, then for each axis the way it was "
                  "stopped (-1 or 1) or 0. With a layer, all of its tiles are solid.",
                  [](TileMap& map, const Shape& box, float dx, float dy,
                     const Name& layer) -> Result<std::tuple<float, float, int, int>> {
                      const Rect start = TRY(hitbox_of(box)).box;
                      const draw::BoxMove move = TRY(draw::move_box(map, start, {dx, dy}, layer.value_or("")));
                      return std::tuple(move.corner.x, move.corner.y, move.blocked.x, move.blocked.y);
                  })
        .function("touches", "self, box, layer", "Whether a box or point overlaps a solid tile.",
                  [](TileMap& map, const Shape& box, const Name& layer) -> Result<bool> {
                      return draw::touches_solid(map, TRY(hitbox_of(box)).box, layer.value_or(""));
                  });
    api.module("collide", "Overlap in 2D, between any tables that have a box's, a circle's or a point's fields.")
        .function("overlap", "a, b", "Whether they overlap. Touching is not enough.",
                  [](const Shape& a, const Shape& b) -> Result<bool> {
                      return draw::overlap(TRY(hitbox_of(a)), TRY(hitbox_of(b)));
                  });
}

}  // namespace

void bind_tile_maps(Api& api, const Parts& parts) {
    api.module("assets").function(
        "tilemap", "source", "A Tiled map (.tmx, .tmj or .json), or a new map from a table.",
        [parts](const std::variant<std::string, TileTable>& source) -> Result<std::shared_ptr<TileMap>> {
            if (const auto* path = std::get_if<std::string>(&source)) return parts.scene.assets.load<TileMap>(*path);
            return std::make_shared<TileMap>(TRY(build_tile_map(std::get<TileTable>(source))));
        });
    api.module("draw").function(
        "tilemap", "map, x, y, options", "The part of a tile map that is in view.",
        [parts](TileMap& map, std::optional<float> x, std::optional<float> y, const draw::TileMapOptions& options) {
            return draw::tile_map(parts.painter, map, {x.value_or(0), y.value_or(0)}, options);
        });
    bind_cells(api.methods_of<TileMap>());
    bind_contents(api.methods_of<TileMap>());
    bind_collision(api);
}

}  // namespace chamfer::script
