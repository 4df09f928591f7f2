#include "draw/tile_map.hpp"

#include "draw/program.hpp"
#include "draw/text.hpp"

namespace chamfer::draw {
namespace {

constexpr std::int64_t max_cells_in_view = 1 << 24;

Vec2 size_of(const Tile& tile) {
    return {tile.region.z, tile.region.w};
}

Vec2 flips_of(TileCell cell) {
    return {cell.has(TileCell::flip_x) ? -1 : 1, cell.has(TileCell::flip_y) ? -1 : 1};
}

Vec2 fitted_scale(const Tileset& tileset, const Tile& tile, Vec2 room) {
    const Vec2 scale = room / size_of(tile);
    return tileset.keeps_aspect ? Vec2(std::min(scale.x, scale.y)) : scale;
}

Result<> check_count(const CellRange& range) {
    if (std::int64_t{range.size().x} * range.size().y <= max_cells_in_view) return {};
    return fail(fmt::format("more than {} cells of the map are in view", max_cells_in_view), "zoom in");
}

/// Draws one layer of a map.
class LayerPainter {
public:
    LayerPainter(Painter& painter, const TileMap& map, const TileMapOptions& options, Paint paint,
                 const Affine& placement, const Color& tint)
        : painter_(painter),
          map_(map),
          options_(options),
          paint_(std::move(paint)),
          placement_(placement),
          view_(painter.visible(placement)),
          tint_(tint),
          color_(premultiplied(tint)),
          seconds_(options.time.value_or(painter.seconds())),
          period_(options.wrap ? map.extent() : CellRange{}) {}

    Result<> draw(const MapLayer& layer) {
        if (layer.kind == LayerKind::tiles) return draw_cells(layer.cells);
        if (layer.image) return each_copy([&](Vec2 shift) { return draw_image(layer, shift); }, layer.repeats);
        if (!options_.objects || layer.objects.empty()) return {};
        return each_copy([&](Vec2 shift) { return draw_objects(layer, shift); }, glm::bvec2(false));
    }

private:
    void add(const Tile& tile, const Affine& in_map, float opacity = 1) {
        if (paint_.texture != tile.texture) {
            paint_.texture = tile.texture;
            if (options_.filter) paint_.sampling = Sampling{.filter = *options_.filter};
        }
        // Through the map's pixels first, so that neighbours' corners are the very same numbers and leave no crack.
        const Vec2 size = size_of(tile);
        const auto at = [&](float x, float y) { return placement_(in_map({x, y})); };
        painter_.add(paint_, options_.z,
                     {{at(0, 0), at(size.x, 0), at(0, size.y), at(size.x, size.y)},
                      texture_region(*tile.texture, tile.region),
                      color_ * opacity});
    }

    void draw_cell(const TileGrid& cells, IVec2 at) {
        const TileCell cell = cells.get(wrapped_cell(period_, at));
        if (cell.id() == 0) return;
        const Tile& tile = map_.shown(cell.id(), seconds_);
        const Affine in_map = tile_placement(map_, tile, cell, at);
        if (in_map.bounds({.max = size_of(tile)}).overlaps(view_)) add(tile, in_map);
    }

    Result<> draw_cells(const TileGrid& cells) {
        CellRange range = cells_reaching(map_, view_);
        if (period_.empty()) range = range.within(cells.extent());
        if (range.empty()) return {};
        TRY(check_count(range));
        const TileLayout& layout = map_.layout;
        if (layout.orientation == Orientation::isometric) {
            for (int sum = range.min.x + range.min.y; sum <= range.max.x + range.max.y - 2; ++sum)
                for (int x = std::max(range.min.x, sum - range.max.y + 1); x < range.max.x && sum - x >= range.min.y;
                     ++x)
                    draw_cell(cells, {x, sum - x});
            return {};
        }
        const bool follows_order = !layout.is_staggered();
        const bool interleaves = layout.is_staggered() && layout.stagger_x;  // Shifted columns lie lower, so in front.
        for (int row = 0; row < range.size().y; ++row) {
            const int y = follows_order && map_.draws_upwards ? range.max.y - 1 - row : range.min.y + row;
            for (int pass = 0; pass < (interleaves ? 2 : 1); ++pass)
                for (int column = 0; column < range.size().x; ++column) {
                    const int x =
                        follows_order && map_.draws_leftwards ? range.max.x - 1 - column : range.min.x + column;
                    if (!interleaves || layout.is_shifted(x) == (pass == 1)) draw_cell(cells, {x, y});
                }
        }
        return {};
    }

    /// Once; or for each copy of a wrapping map that is near the view, except along axes that repeat anyway.
    Result<> each_copy(const std::function<Result<>(Vec2 shift)>& draw_at, glm::bvec2 repeats) {
        if (period_.empty()) return draw_at({0, 0});
        const CellRange near = map_.layout.cells_near(view_.min, view_.max);
        CellRange copies{.max = IVec2(1)};
        for (int axis = 0; axis < 2; ++axis) {
            if (repeats[axis]) continue;
            copies.min[axis] = floor_div(near.min[axis] - period_.min[axis], period_.size()[axis]) - 1;
            copies.max[axis] = floor_div(near.max[axis] - period_.min[axis], period_.size()[axis]) + 2;
        }
        TRY(check_count(near));
        for (int y = copies.min.y; y < copies.max.y; ++y)
            for (int x = copies.min.x; x < copies.max.x; ++x)
                TRY(draw_at(map_.layout.corner_of(IVec2(x, y) * period_.size()) - map_.layout.corner_of({0, 0})));
        return {};
    }

    Result<> draw_image(const MapLayer& layer, Vec2 shift) {
        const Vec2 size = layer.image->size();
        const Rect box{glm::mix(shift, view_.min, layer.repeats), glm::mix(shift + size, view_.max, layer.repeats)};
        if (!box.overlaps(view_)) return {};
        Paint paint = paint_;
        paint.texture = layer.image;
        paint.fill = Fill::image;
        paint.sampling = Sampling{.filter = options_.filter.value_or(layer.image->sampling.filter),
                                  .mipmaps = false,
                                  .wrap_x = layer.repeats.x ? Wrap::repeat : Wrap::clamp,
                                  .wrap_y = layer.repeats.y ? Wrap::repeat : Wrap::clamp};
        const Vec2 start = glm::mod(box.min - shift, size) / size;
        painter_.add(paint, options_.z, placement_, box, Vec4(start, start + box.size() / size), color_);
        return {};
    }

    Result<> draw_objects(const MapLayer& layer, Vec2 shift) {
        std::vector<const MapObject*> shown;
        for (const MapObject& object : layer.objects) {
            if (!object.visible || (object.shape != ObjectShape::tile && object.shape != ObjectShape::text)) continue;
            if (is_among(object, options_.without)) continue;
            const auto [min, max] = object.bounds();
            if (Rect{min + shift, max + shift}.overlaps(view_)) shown.push_back(&object);
        }
        if (layer.sorts_objects)
            std::ranges::stable_sort(shown, {}, [](const MapObject* one) { return one->position.y; });
        for (const MapObject* object : shown) {
            const Affine frame = Affine::of(object->position + shift, object->angle);
            if (object->shape == ObjectShape::text) {
                TRY(painter_.transformed(painter_.transform().inverse() * placement_ * frame,
                                         [&] { return draw_text(*object); }));
                continue;
            }
            const Tile& tile = map_.shown(object->tile.id(), seconds_);
            add(tile, object_placement(map_, tile, *object, shift), object->opacity);
        }
        return {};
    }

    Result<> draw_text(const MapObject& object) {
        const Vec4 color = object.text_color.srgb() * tint_.srgb();
        TextOptions style{{{color.r, color.g, color.b, color.a * object.opacity}, options_.z, options_.blend}};
        style.size = object.text_size;
        style.align = static_cast<Align>(object.text_align);
        if (object.text_wraps) style.width = object.size.x;
        const float left = object.text_wraps ? 0 : object.size.x * static_cast<float>(object.text_align) / 2;
        return text(painter_, object.text, {left, 0}, style);
    }

    Painter& painter_;
    const TileMap& map_;
    const TileMapOptions& options_;
    Paint paint_;
    Affine placement_;
    Rect view_;
    Color tint_;
    Vec4 color_;
    double seconds_;
    CellRange period_;  ///< Empty unless it wraps.
};

bool is_chosen(const TileMap& map, const MapLayer& layer, const std::vector<std::string>& names) {
    if (std::ranges::contains(names, layer.name)) return true;
    if (!layer.look.visible) return false;
    return layer.group < 0 ? names.empty() : is_chosen(map, map.layers[layer.group], names);
}

Paint in_mode(Paint paint, LayerMode mode) {
    if (mode == LayerMode::add) paint.blend = Blend::add;
    if (mode == LayerMode::multiply) paint.blend = Blend::multiply;
    if (mode == LayerMode::screen) paint.blend = Blend::screen;
    if (mode >= LayerMode::overlay && !paint.program) {
        paint.program = std::make_shared<const Program>(BackdropValues{static_cast<std::uint32_t>(mode)});
        paint.blend = Blend::alpha;
    }
    return paint;
}

Result<> draw_layers(Painter& painter, const TileMap& map, Vec2 position, const TileMapOptions& options) {
    for (const std::string& name : options.layers) TRY(map.find_layer(name));
    const Paint paint{.program = TRY(program_for(options.shader)), .fill = Fill::tile, .blend = options.blend};
    const Affine placement =
        painter.transform() * Affine::of(position, {}, Vec2(options.scale)) * Affine::moved(-options.scroll);
    // As in Tiled, layers line up when the middle of the view is at the parallax origin.
    const Vec2 travelled = options.parallax ? painter.visible(placement).centre() - map.parallax_origin : Vec2(0);
    for (const MapLayer& layer : map.layers) {
        if (!is_chosen(map, layer, options.layers)) continue;
        const LayerLook look = map.look_of(layer);
        const Vec4 tint = look.tint.srgb() * options.color.srgb();
        const Affine shifted = placement * Affine::moved(look.offset + travelled * (1.0f - look.parallax));
        TRY(LayerPainter(painter, map, options, in_mode(paint, look.mode), shifted,
                         {tint.r, tint.g, tint.b, tint.a * look.opacity})
                .draw(layer));
    }
    return {};
}

}  // namespace

Affine tile_placement(const TileMap& map, const Tile& tile, TileCell cell, IVec2 at) {
    const Tileset& tileset = map.tilesets[tile.tileset];
    const Vec2 grid = map.layout.is_staggered() ? map.layout.tile_size & ~1 : map.layout.tile_size;
    const Vec2 scale = tileset.fills_cell ? fitted_scale(tileset, tile, grid) : Vec2(1);
    Vec2 covered = tileset.fills_cell ? grid : size_of(tile);
    Affine turn = Affine::of({0, 0}, {}, scale * flips_of(cell));
    if (map.layout.orientation == Orientation::hexagonal) {
        const int angle = (cell.has(TileCell::flip_diagonal) ? 60 : 0) + (cell.has(TileCell::turn_120) ? 120 : 0);
        turn = Affine::of({0, 0}, degrees(angle)) * turn;
    } else if (cell.has(TileCell::flip_diagonal)) {
        turn = {Vec2(0, scale.x) * flips_of(cell), Vec2(scale.y, 0) * flips_of(cell)};
        std::swap(covered.x, covered.y);
    }
    // A tile stands on the bottom left of its cell.
    const Vec2 foot = map.layout.corner_of(at) + Vec2(0, grid.y) + tileset.offset * scale;
    turn.origin = foot + Vec2(covered.x, -covered.y) / 2.0f - turn.direction(size_of(tile) / 2.0f);
    return turn;
}

Affine object_placement(const TileMap& map, const Tile& tile, const MapObject& object, Vec2 shift) {
    const Vec2 scale = fitted_scale(map.tilesets[tile.tileset], tile, object.size) * flips_of(object.tile);
    return Affine::of(object.position + shift, object.angle) *
           Affine::of(object.corner + object.size / 2.0f, {}, scale) * Affine::moved(-size_of(tile) / 2.0f);
}

CellRange cells_reaching(const TileMap& map, const Rect& box) {
    return map.layout.cells_near(box.min - map.largest_tile, box.max + map.largest_tile);
}

IVec2 wrapped_cell(const CellRange& period, IVec2 at) {
    if (period.empty()) return at;
    const IVec2 size = period.size(), from = at - period.min;
    return period.min + IVec2(floor_mod(from.x, size.x), floor_mod(from.y, size.y));
}

Result<> tile_map(Painter& painter, const TileMap& map, Vec2 position, const TileMapOptions& options) {
    const auto body = [&] { return draw_layers(painter, map, position, options); };
    return options.size ? painter.clipped(Rect::sized(position, *options.size), body) : body();
}

}  // namespace chamfer::draw
