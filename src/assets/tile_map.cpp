#include "assets/tile_map.hpp"

#include <algorithm>
#include <functional>
#include "core/bytes_of.hpp"

namespace chamfer {

std::pair<Vec2, Vec2> MapObject::bounds() const {
    if (points.empty()) return {position, position};
    const Vec2 along(std::cos(angle.radians), std::sin(angle.radians));
    Vec2 min(INFINITY);
    Vec2 max(-INFINITY);
    for (const Vec2 point : points) {
        // Rounded, so that quarter turns give whole pixels.
        const Vec2 turned = glm::round((along * point.x + Vec2(-along.y, along.x) * point.y) * 1024.0f) / 1024.0f;
        min = glm::min(min, position + turned);
        max = glm::max(max, position + turned);
    }
    return {min, max};
}

void TileMap::add_tiles(Tileset tileset, const std::shared_ptr<Texture>& image, const SheetLayout& cut) {
    const int first = tileset.first_id;
    tilesets.push_back(std::move(tileset));
    const IVec2 grid = cut.grid(image->size());
    for (int i = 0; i < grid.x * grid.y && first + i <= max_tile_id; ++i)
        add_tile(first + i, image, *cut.region(image->size(), i + 1));
}

void TileMap::add_tile(int id, std::shared_ptr<Texture> texture, Vec4 region) {
    if (id >= std::ssize(tiles)) tiles.resize(id + 1);
    // An image that has a source is the asset library's, and is counted there.
    if (texture && texture->source.empty())
        tile_image_bytes_ += static_cast<std::size_t>(region.z * region.w) * sizeof(Pixel);
    tiles[id] = {std::move(texture), region, static_cast<int>(tilesets.size() - 1)};
    largest_tile = glm::max(largest_tile, std::max(region.z, region.w) + glm::abs(tilesets.back().offset));
}

const Tile& TileMap::shown(int id, double seconds) const {
    const Tile& tile = tiles[id];
    if (!tile.details || tile.details->animation.empty()) return tile;
    double length = 0;
    for (const auto& frame : tile.details->animation) length += frame.milliseconds;
    double left = length > 0 ? std::fmod(std::max(seconds, 0.0) * 1000 + 1e-3, length) : -1;
    for (const auto& frame : tile.details->animation) {
        left -= frame.milliseconds;
        if (left < 0) return tiles[frame.id];
    }
    return tile;
}

LayerLook TileMap::look_of(const MapLayer& layer) const {
    if (layer.group < 0) return layer.look;
    const LayerLook outer = look_of(layers[layer.group]);
    const Vec4 tint = outer.tint.srgb() * layer.look.tint.srgb();
    return {outer.visible && layer.look.visible, outer.opacity * layer.look.opacity,   {tint.r, tint.g, tint.b, tint.a},
            outer.offset + layer.look.offset,    outer.parallax * layer.look.parallax, layer.look.mode};
}

CellRange TileMap::extent() const {
    CellRange used;
    for (const MapLayer& layer : layers) used = used.joined(layer.cells.extent());
    return infinite && !used.empty() ? used : CellRange{.max = layout.size};
}

std::pair<IVec2, IVec2> TileMap::picture() const {
    const auto [corner, size] = layout.picture_of(extent());
    Vec2 before(0);
    Vec2 after(0);
    for (const MapLayer& layer : layers) {
        if (layer.kind == LayerKind::group) continue;
        before = glm::max(before, glm::ceil(-look_of(layer).offset));
        after = glm::max(after, glm::ceil(look_of(layer).offset));
    }
    constexpr float limit = 1 << 30;
    return {glm::clamp(glm::floor(corner - before), -limit, limit), glm::clamp(size + before + after, 1.0f, limit)};
}

Result<int> TileMap::find_layer(std::string_view name) const {
    const auto found = name.empty() ? std::ranges::find(layers, LayerKind::tiles, &MapLayer::kind)
                                    : std::ranges::find(layers, name, &MapLayer::name);
    if (found != layers.end()) return static_cast<int>(found - layers.begin());
    if (name.empty()) return fail("the map has no layer of tiles");
    std::vector<std::string> names;
    names.reserve(layers.size());
    for (const MapLayer& layer : layers) names.push_back(layer.name);
    return fail(fmt::format("the map has no layer '{}'", name), suggest(name, names));
}

Result<> TileMap::set(int layer, IVec2 cell, TileCell value) {
    if (layers[layer].kind != LayerKind::tiles)
        return fail(fmt::format("'{}' is not a layer of tiles", layers[layer].name));
    const CellRange allowed = infinite ? CellRange{IVec2(-TileGrid::max_coordinate), IVec2(TileGrid::max_coordinate)}
                                       : CellRange{.max = layout.size};
    if (cell.x < allowed.min.x || cell.y < allowed.min.y || cell.x >= allowed.max.x || cell.y >= allowed.max.y)
        return fail(fmt::format("the cell ({}, {}) is outside the map", cell.x, cell.y),
                    fmt::format("cells run from ({}, {}) to ({}, {})", allowed.min.x, allowed.min.y, allowed.max.x - 1,
                                allowed.max.y - 1));
    if (value.id() != 0 && !has_tile(value.id()))
        return fail(fmt::format("the cell ({}, {}) has tile {}, which no tileset holds", cell.x, cell.y, value.id()));
    layers[layer].cells.set(cell, value);
    ++revision;
    return {};
}

void TileMap::remove_object(int id) {
    if (object_places_.empty()) {
        for (int layer = 0; layer < std::ssize(layers); ++layer)
            for (int index = 0; index < std::ssize(layers[layer].objects); ++index)
                object_places_.push_back({layers[layer].objects[index].id, layer, index});
        std::ranges::sort(object_places_, {}, &ObjectPlace::id);
    }
    ++revision;
    // A hand-edited file may give several objects one id.
    for (const ObjectPlace& place : std::ranges::equal_range(object_places_, id, {}, &ObjectPlace::id)) {
        MapObject& object = layers[place.layer].objects[place.index];
        if (object.is_removed) return;
        object = {.id = id, .visible = false, .is_removed = true};
        ++removed_objects_;
    }
    if (removed_objects_ * 2 <= object_places_.size()) return;
    for (MapLayer& layer : layers) std::erase_if(layer.objects, std::mem_fn(&MapObject::is_removed));
    object_places_.clear();
    removed_objects_ = 0;
}

std::size_t TileMap::memory_bytes() const {
    std::size_t bytes = bytes_of(tiles, layers) + tile_image_bytes_;
    for (const MapLayer& layer : layers)
        bytes += layer.cells.memory_bytes() + bytes_of(layer.objects) + (layer.image ? layer.image->memory_bytes() : 0);
    return bytes;
}

}  // namespace chamfer
