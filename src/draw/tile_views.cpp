#include "draw/tile_views.hpp"

#include "draw/tile_map.hpp"

namespace chamfer::draw {
namespace {

Value as_table(const Value& properties) {
    return properties.table();
}

PlacedView placed(int id, const std::string& type, const Value& properties, const Rect& box) {
    return {id, type, as_table(properties), box.min.x, box.min.y, box.size().x, box.size().y};
}

}  // namespace

TileCell TileFlips::applied_to(int id) const {
    return {static_cast<std::uint32_t>(id) | (flip_x ? TileCell::flip_x : 0) | (flip_y ? TileCell::flip_y : 0) |
            (flip_diagonal ? TileCell::flip_diagonal : 0)};
}

TileView TileView::of(const TileMap& map, TileCell cell, IVec2 at) {
    const Tile& tile = map.tiles[cell.id()];
    const Tileset& tileset = map.tilesets[tile.tileset];
    const TileDetails details = tile.details ? *tile.details : TileDetails{};
    const Rect box = tile_placement(map, tile, cell, at).bounds({.max = {tile.region.z, tile.region.w}});
    return {placed(cell.id(), details.type, details.properties, box),
            {cell.has(TileCell::flip_x), cell.has(TileCell::flip_y), cell.has(TileCell::flip_diagonal)},
            tileset.name,
            cell.id() - tileset.first_id};
}

ObjectView ObjectView::of(const TileMap& map, const MapLayer& layer, const MapObject& object) {
    const Vec2 offset = map.look_of(layer).offset;
    const auto [min, max] = object.bounds();
    ObjectView view{placed(object.id, object.type, object.properties, {min + offset, max + offset}),
                    object.name,
                    layer.name,
                    object.shape,
                    object.position + offset,
                    object.angle,
                    object.visible};
    if (object.tile.id() != 0) view.tile = object.tile.id();
    for (const Vec2 point : object.points) view.points.push_back(Affine::of(view.position, object.angle)(point));
    view.text = object.text;
    view.opacity = object.opacity;
    return view;
}

LayerView LayerView::of(const TileMap& map, const MapLayer& layer) {
    return {layer.look,
            layer.name,
            layer.type,
            layer.kind,
            layer.group < 0 ? std::nullopt : std::optional(map.layers[layer.group].name),
            as_table(layer.properties)};
}

Result<TileCell> cell_in(const TileMap& map, IVec2 at, const std::optional<std::string>& layer) {
    if (layer) return map.layers[TRY(map.find_layer(*layer))].cells.get(at);
    for (const MapLayer& each : std::views::reverse(map.layers))
        if (const TileCell cell = each.cells.get(at); cell.id() != 0) return cell;
    return TileCell{};
}

std::vector<ObjectView> objects_called(const TileMap& map, const std::optional<std::string>& name) {
    std::vector<ObjectView> found;
    for (const MapLayer& layer : map.layers)
        for (const MapObject& object : layer.objects)
            if (!object.is_removed && (!name || layer.name == name || object.type == name || object.name == name))
                found.push_back(ObjectView::of(map, layer, object));
    return found;
}

}  // namespace chamfer::draw
