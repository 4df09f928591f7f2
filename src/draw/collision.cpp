#include "draw/collision.hpp"

#include "draw/tile_map.hpp"

namespace chamfer::draw {
namespace {

constexpr std::int64_t max_cells_swept = 1 << 22;

struct Solid {
    Rect box;
    bool one_way = false;  ///< Stops only what comes down on it.
};

bool is_set(const Value& properties, std::string_view name) {
    return properties[name] == Value(true);
}

void add_solids(const TileMap& map, const MapLayer& layer, IVec2 at, bool all_solid, std::vector<Solid>& solids) {
    const TileCell cell = layer.cells.get(at);
    if (cell.id() == 0) return;
    const Tile& tile = map.tiles[cell.id()];
    const TileDetails plain;
    const TileDetails& details = tile.details ? *tile.details : plain;
    const bool one_way = is_set(details.properties, "one_way") || is_set(layer.properties, "one_way");
    const Affine shift = Affine::moved(map.look_of(layer).offset);
    if (details.properties["solid"] == Value(false)) return;
    for (const MapObject& shape : details.shapes) {
        const auto [min, max] = shape.bounds();
        solids.push_back({(shift * tile_placement(map, tile, cell, at)).bounds({min, max}), one_way});
    }
    if (details.shapes.empty() && (all_solid || one_way || is_set(details.properties, "solid")))
        solids.push_back({Rect::sized(shift(map.layout.corner_of(at)), map.layout.tile_size), one_way});
}

Result<std::vector<Solid>> solids_near(const TileMap& map, const Rect& area, std::string_view only) {
    if (map.layout.orientation != Orientation::orthogonal) return fail("boxes collide with orthogonal maps only");
    if (!only.empty()) TRY(map.find_layer(only));
    std::vector<Solid> solids;
    for (const MapLayer& layer : map.layers) {
        if (!only.empty() && layer.name != only) continue;
        const Vec2 offset = map.look_of(layer).offset;
        const CellRange range =
            cells_reaching(map, {area.min - offset, area.max - offset}).within(layer.cells.extent());
        if (std::int64_t{range.size().x} * range.size().y > max_cells_swept)
            return fail(fmt::format("the box covers more than {} cells", max_cells_swept), "move it in shorter steps");
        const bool all_solid = !only.empty() || is_set(layer.properties, "solid");
        for (int y = range.min.y; y < range.max.y; ++y)
            for (int x = range.min.x; x < range.max.x; ++x) add_solids(map, layer, {x, y}, all_solid, solids);
    }
    return solids;
}

/// A box that rests against a wall can be a rounding error inside it.
float slack_for(const Rect& box) {
    const Vec2 reach = glm::max(glm::abs(box.min), glm::abs(box.max));
    return 1e-3f + std::max(reach.x, reach.y) * 4e-7f;
}

}  // namespace

bool overlap(const Hitbox& a, const Hitbox& b) {
    const float reach = a.radius + b.radius;
    if (reach > 0) return glm::length(glm::max(glm::max(a.box.min - b.box.max, b.box.min - a.box.max), 0.0f)) < reach;
    const bool a_is_point = a.box.min == a.box.max;
    const bool b_is_point = b.box.min == b.box.max;
    if (a_is_point && b_is_point) return a.box.min == b.box.min;
    if (a_is_point || b_is_point) return a_is_point ? b.box.contains(a.box.min) : a.box.contains(b.box.min);
    return a.box.overlaps(b.box);
}

Result<BoxMove> move_box(const TileMap& map, const Rect& box, Vec2 step, std::string_view layer) {
    const Rect swept{glm::min(box.min, box.min + step), glm::max(box.max, box.max + step)};
    const std::vector<Solid> solids = TRY(solids_near(map, swept, layer));
    const Vec2 size = box.size();
    const float slack = slack_for(box);
    BoxMove move{box.min};
    for (int axis = 0; axis < 2; ++axis) {
        if (step[axis] == 0) continue;
        const int other = 1 - axis;
        const int sign = step[axis] > 0 ? 1 : -1;
        const Vec2 start = move.corner;
        move.corner[axis] += step[axis];
        for (const auto& [wall, one_way] : solids) {
            if (one_way && (axis == 0 || sign < 0)) continue;
            if (start[other] + slack >= wall.max[other] || start[other] + size[other] - slack <= wall.min[other])
                continue;
            const float stop = sign > 0 ? wall.min[axis] - size[axis] : wall.max[axis];
            // What it is already inside does not hold it, so that it can walk out.
            if ((stop - start[axis]) * sign < -slack || (move.corner[axis] - stop) * sign < 0) continue;
            move.corner[axis] = stop;
            move.blocked[axis] = sign;
        }
    }
    return move;
}

Result<bool> touches_solid(const TileMap& map, const Rect& area, std::string_view layer) {
    const float slack = area.min == area.max ? 0 : slack_for(area);
    return std::ranges::any_of(TRY(solids_near(map, area, layer)), [&](const Solid& solid) {
        return !solid.one_way && overlap({solid.box}, {{area.min + slack, area.max - slack}});
    });
}

}  // namespace chamfer::draw
