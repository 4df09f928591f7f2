#include "draw/collision.hpp"

#include "draw/shapes.hpp"
#include "draw/tile_map.hpp"

namespace chamfer::draw {
namespace {

using Exact = glm::dvec2;

/// A look at more cells than this finds none.
constexpr std::int64_t max_cells_gathered = 1 << 24;

std::optional<bool> flag_in(const Value& properties, std::string_view name) {
    const bool* flag = properties[name].get<bool>();
    return flag != nullptr ? std::optional(*flag) : std::nullopt;
}

/// What these properties say, or else what was said further out.
std::optional<Hold> hold_by(const Value& properties, std::optional<Hold> outer) {
    if (flag_in(properties, "ladder") == true) return Hold::ladder;
    if (flag_in(properties, "solid") == false) return Hold::none;
    if (flag_in(properties, "one_way") == true) return Hold::one_way;
    const bool stays_one_way = outer == Hold::one_way && flag_in(properties, "one_way") != false;
    if (flag_in(properties, "solid") == true && !stays_one_way) return Hold::solid;
    return outer;
}

/// In the space that the object's position is in.
std::vector<std::vector<Vec2>> parts_of(const MapObject& object) {
    std::vector<std::vector<Vec2>> parts;
    if (object.shape == ObjectShape::polyline)
        for (std::size_t i = 1; i < object.points.size(); ++i)
            parts.push_back({object.points[i - 1], object.points[i]});
    else if (object.shape != ObjectShape::text)
        parts = convex_parts(ring_of(object));
    const Affine placement = Affine::of(object.position, object.angle);
    for (Vec2& corner : parts | std::views::join) corner = placement(corner);
    return parts;
}

/// From the top left of the cell's box.
std::vector<Vec2> ring_of_cell(const TileLayout& layout) {
    const Vec2 size = layout.is_staggered() ? layout.tile_size & ~1 : layout.tile_size;
    if (layout.orientation == Orientation::orthogonal) return {{0, 0}, {size.x, 0}, size, {0, size.y}};
    if (layout.orientation == Orientation::oblique) {
        const Vec2 across(size.x, layout.skew.y), down(layout.skew.x, size.y), start(-layout.skew.x, 0);
        return {start, start + across, start + across + down, start + down};
    }
    const float side = layout.orientation == Orientation::hexagonal ? layout.hex_side : 0;
    const bool is_on_side = layout.orientation == Orientation::hexagonal && layout.stagger_x;
    const Vec2 box = is_on_side ? Vec2(size.y, size.x) : size;
    const float high = (box.y - side) / 2, low = box.y - high;
    std::vector<Vec2> ring{{box.x / 2, 0}, {box.x, high}, {box.x, low}, {box.x / 2, box.y}, {0, low}, {0, high}};
    if (is_on_side)
        for (Vec2& corner : ring) std::swap(corner.x, corner.y);
    return ring;
}

std::vector<Exact> placed_exactly(std::span<const Vec2> ring, const Affine& placement, Exact shift) {
    std::vector<Exact> corners;
    corners.reserve(ring.size());
    for (const Vec2 corner : ring)
        corners.push_back(Exact(placement.direction(corner)) + Exact(placement.origin) + shift);
    return corners;
}

bool touches_area(std::span<const Exact> corners, Exact min, Exact max) {
    Exact low = corners.front(), high = low;
    for (const Exact& corner : corners) low = glm::min(low, corner), high = glm::max(high, corner);
    return low.x <= max.x && low.y <= max.y && high.x >= min.x && high.y >= min.y;
}

}  // namespace

std::vector<Vec2> rounded_ring(Vec2 half, Vec2 radii) {
    constexpr float error_px = 0.05f;
    const float turn = 2 * std::acos(1 - error_px / std::max({radii.x, radii.y, 1.0f}));
    const int pieces = static_cast<int>(std::clamp(std::ceil(pi / 2 / std::max(turn, 1e-3f)), 2.0f, 32.0f));
    std::vector<Vec2> ring;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Vec2 centre = (half - radii) * Vec2(quarter % 3 == 0 ? 1 : -1, quarter < 2 ? 1 : -1);
        for (int i = 0; i <= pieces; ++i)
            ring.push_back(centre + Affine::of({}, degrees(90.0 * quarter + 90.0 * i / pieces)).x * radii);
    }
    ring.erase(std::ranges::unique(ring).begin(), ring.end());
    if (ring.front() == ring.back()) ring.pop_back();
    return ring;
}

std::vector<Vec2> ring_of(const MapObject& object) {
    const Vec2 half = glm::abs(object.size) / 2.0f;
    const bool is_round = object.shape == ObjectShape::ellipse || object.shape == ObjectShape::capsule;
    if (!is_round || object.points.size() != 4 || half.x * half.y == 0) return object.points;
    // Its four points are the box round it, which an isometric map skews.
    const Affine box{(object.points[1] - object.points[0]) / (2 * half.x),
                     (object.points[3] - object.points[0]) / (2 * half.y),
                     (object.points[0] + object.points[2]) / 2.0f};
    std::vector<Vec2> ring =
        rounded_ring(half, object.shape == ObjectShape::ellipse ? half : Vec2(std::min(half.x, half.y)));
    for (Vec2& corner : ring) corner = box(corner);
    return ring;
}

MapSolids::MapSolids(std::shared_ptr<const TileMap> map, std::vector<std::string> layers, ObjectChoice without,
                     bool wraps)
    : map_(std::move(map)), layers_(std::move(layers)), without_(std::move(without)), wraps_(wraps) {}

/// Nothing if the layer leaves it to its tiles.
std::optional<Hold> MapSolids::hold_of(const MapLayer& layer) const {
    std::optional<Hold> outer = layers_.empty() ? std::nullopt : std::optional(Hold::none);
    if (layer.group >= 0) outer = hold_of(map_->layers[layer.group]);
    if (std::ranges::contains(layers_, layer.name)) {
        const std::optional<Hold> own = hold_by(layer.properties, Hold::solid);
        return own == Hold::none ? Hold::solid : own;
    }
    if (outer == Hold::none && !layers_.empty()) return outer;
    // What scrolls at another rate is not where it is seen.
    return hold_by(layer.properties, !outer && layer.look.parallax != Vec2(1) ? Hold::none : outer);
}

const std::vector<MapSolids::TilePart>& MapSolids::parts_of_tile(int id) {
    const auto [entry, is_new] = tiles_.try_emplace(id);
    if (const std::shared_ptr<TileDetails>& details = map_->tiles[id].details; is_new && details)
        for (const MapObject& shape : details->shapes)
            for (std::vector<Vec2>& ring : parts_of(shape))
                entry->second.push_back({std::move(ring), &shape.properties});
    return entry->second;
}

void MapSolids::add_object(const MapObject& object, Hold hold, Exact offset) {
    const auto add = [&](std::span<const Vec2> ring, const Affine& placement) {
        objects_.push_back({placed_exactly(ring, placement, offset), hold});
    };
    if (object.shape != ObjectShape::tile || parts_of_tile(object.tile.id()).empty()) {
        for (const std::vector<Vec2>& ring : parts_of(object)) add(ring, {});
        return;
    }
    const Affine placement = object_placement(*map_, map_->tiles[object.tile.id()], object);
    for (const TilePart& part : parts_of_tile(object.tile.id())) add(part.ring, placement);
}

void MapSolids::refresh() {
    if (std::exchange(revision_, map_->revision) == map_->revision) return;
    tiles_.clear();
    objects_.clear();
    for (const MapLayer& layer : map_->layers) {
        const std::optional<Hold> of_layer = hold_of(layer);
        if (of_layer == Hold::none) continue;
        for (const MapObject& object : layer.objects) {
            const Hold hold = hold_by(object.properties, of_layer).value_or(Hold::none);
            if (hold != Hold::none && !object.is_removed && !is_among(object, without_))
                add_object(object, hold, map_->look_of(layer).offset);
        }
    }
}

void MapSolids::each_part(Exact min, Exact max, const Visit& visit) {
    refresh();
    const TileMap& map = *map_;
    const CellRange period = wraps_ ? map.extent() : CellRange{};
    const std::vector<Vec2> whole_cell = ring_of_cell(map.layout);
    for (const MapLayer& layer : map.layers) {
        const std::optional<Hold> of_layer = layer.cells.count() > 0 ? hold_of(layer) : Hold::none;
        if (of_layer == Hold::none) continue;
        const Exact offset = map.look_of(layer).offset;
        CellRange range = cells_reaching(map, {min - offset, max - offset});
        if (period.empty()) range = range.within(layer.cells.extent());
        if (std::int64_t{range.size().x} * range.size().y > max_cells_gathered) continue;
        const auto offer = [&](std::span<const Vec2> ring, const Affine& placement, std::optional<Hold> hold) {
            if (hold.value_or(Hold::none) == Hold::none) return;
            if (std::vector<Exact> corners = placed_exactly(ring, placement, offset); touches_area(corners, min, max))
                visit(std::move(corners), *hold);
        };
        for (int y = range.min.y; y < range.max.y; ++y) {
            for (int x = range.min.x; x < range.max.x; ++x) {
                const TileCell cell = layer.cells.get(wrapped_cell(period, {x, y}));
                if (cell.id() == 0) continue;
                const Tile& tile = map.tiles[cell.id()];
                const std::optional<Hold> of_tile =
                    tile.details ? hold_by(tile.details->properties, of_layer) : of_layer;
                const std::vector<TilePart>& parts = parts_of_tile(cell.id());
                if (parts.empty()) offer(whole_cell, Affine::moved(map.layout.corner_of({x, y})), of_tile);
                for (const TilePart& part : parts)
                    offer(part.ring, tile_placement(map, tile, cell, {x, y}),
                          hold_by(*part.properties, of_tile.value_or(Hold::solid)));
            }
        }
    }
    for (const ObjectPart& part : objects_)
        if (touches_area(part.corners, min, max)) visit(part.corners, part.hold);
}

}  // namespace chamfer::draw
