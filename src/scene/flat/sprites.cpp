#include "scene/flat/sprites.hpp"

namespace chamfer::scene {

Result<> Sprite::paint(draw::Painter& painter) const {
    if (image) return draw::image(painter, image, {0, 0}, *this, sheet ? &*sheet : nullptr);
    if (!map || tile == 0) return {};
    if (!map->has_tile(tile)) return fail(fmt::format("the map has no tile {}", tile));
    const Tile& shown = map->shown(tile, time.value_or(painter.seconds()));
    SpriteOptions options = *this;
    options.region = shown.region;
    return draw::image(painter, shown.texture, {0, 0}, options);
}

std::optional<draw::Rect> Sprite::extent() const {
    if (!image && !(map && map->has_tile(tile))) return std::nullopt;
    const std::optional<Vec4> part = image ? region : map->tiles[tile].region;
    const Vec2 size = part ? Vec2(part->z, part->w) : Vec2(sheet ? sheet->tile : image->size());
    return draw::Affine::of({}, {}, scale.factors)
        .bounds(draw::Rect::sized(-origin - (centered ? size / 2.0f : Vec2(0)), size));
}

}  // namespace chamfer::scene
