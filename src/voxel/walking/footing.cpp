#include "voxel/walking/footing.hpp"

#include "voxel/models.hpp"
#include "voxel/raycast.hpp"
#include "voxel/walking/straight_walk.hpp"

namespace chamfer::voxel::walking {
namespace {

/// How far under a point the ground may be.
constexpr int snap_depth = 16;
/// How far above or below the middle of its floor a walker's feet can be, as on a ramp.
constexpr float stride_m = 0.65f;
/// How far from the middle of a ledge's cell a walker is still held by its edge.
constexpr float ledge_reach_m = 0.9f;

/// Adds the colliding boxes of a cell's models. What is lower than a kerb is walked over.
void add_boxes(std::span<const PlacedBox> boxes, float spare_headroom, Space& space) {
    constexpr float kerb = 0.2f, lane = 0.19f;
    const auto crosses = [&](const Bounds& box, int axis) { return box.max[axis] > lane && box.min[axis] < 1 - lane; };
    float top = 0, floor = 0;
    bool in_the_way = false;
    for (const PlacedBox& placed : boxes) {
        const Bounds& box = placed.box;
        const bool is_shelf = box.max.y <= kerb && (crosses(box, 0) || crosses(box, 2));
        space.shelf |= is_shelf;
        space.lifts |= is_shelf && box.max.y > spare_headroom;
        if (box.max.y <= kerb) continue;
        top = std::max(top, box.max.y);
        if (std::max(box.min.x, box.min.z) <= lane && std::min(box.max.x, box.max.z) >= 1 - lane)
            floor = std::max(floor, box.max.y);
        in_the_way |= crosses(box, 0) && crosses(box, 2);
        for (const int axis : {0, 2})
            if (crosses(box, 2 - axis)) space.walls |= 1 << (2 * axis + (box.max[axis] > 0.5f ? 0 : 1));
    }
    if (!in_the_way) return;
    const bool is_slab = !space.solid && floor == top && std::abs(top - 0.5f) < 0.07f;
    space = {.solid = true,
             .liquid = space.liquid,
             .part = is_slab ? &part_of(CellShape::slab, 0, Half::a) : nullptr,
             .perch = !is_slab && (floor < top || top < 1 - kerb)};
}

}  // namespace

Footing::Footing(const World& world, const PathOptions& options)
    : world_(world), options_(options), materials_(world.materials()) {
    if (options.doors.empty() && options.avoid.empty() && !(options.climb && materials_->has_climbable())) return;
    roles_.resize(materials_->size());
    for (const auto& [names, role] : {std::pair(&options.doors, is_door), std::pair(&options.avoid, is_avoided)})
        for (const std::string& name : *names)
            if (const std::optional<MaterialId> id = materials_->id_of(name)) roles_[*id] |= role;
    for (std::size_t id = 1; id < roles_.size() && options.climb; ++id)
        if ((*materials_)[id].climb > 0) roles_[id] |= is_climbed;
}

Cell Footing::cell_at(const IVec3& position) {
    if (const IVec3 place = chunk_of(position); last_chunk_ == nullptr || place != last_place_) {
        ChunkPtr& chunk = chunks_[place];
        if (!chunk) chunk = world_.chunk(place);
        last_place_ = place;
        last_chunk_ = chunk.get();
    }
    return last_chunk_->at(within_chunk(position));
}

Space Footing::at(const IVec3& position) {
    Cell whole = cell_at(position);
    if (whole.empty()) return {};
    const int roles = roles_of(whole.a()) | roles_of(whole.b());
    const auto unless_door = [&](MaterialId id) { return (roles_of(id) & is_door) != 0 ? air : id; };
    if ((roles & is_door) != 0) whole = whole.with_materials(unless_door(whole.a()), unless_door(whole.b()));
    const Cell cell = materials_->without_models(whole);
    const MaterialTraits &a = materials_->traits(cell.a()), &b = materials_->traits(cell.b());
    Space space{a.collides || b.collides, a.liquid || b.liquid,
                a.collides == b.collides ? nullptr : &part_of(cell, a.collides ? Half::a : Half::b)};
    if (cell != whole && (materials_->traits(whole.a()).collides || materials_->traits(whole.b()).collides)) {
        std::vector<PlacedBox> boxes = model_boxes(world_, position);
        std::erase_if(boxes,
                      [&](const PlacedBox& box) { return !materials_->traits(unless_door(box.material)).collides; });
        // A walker is a tenth shorter than its cells.
        add_boxes(boxes, 0.1f * static_cast<float>(options_.height), space);
    }
    space.door = (roles & is_door) != 0;
    space.avoided = (roles & is_avoided) != 0;
    space.climbable = (roles & is_climbed) != 0;
    return space;
}

CellBox Footing::columns_of(const IVec3& cell) const {
    return {cell, cell + IVec3(options_.width - 1, 0, options_.width - 1)};
}

IVec3 Footing::cell_under(const Point& feet) const {
    return glm::floor(feet + Point(1 - options_.width, 0.2, 1 - options_.width) / 2.0);
}

SideSet Footing::walls_round(const Stand& stand, int level) {
    SideSet walls = 0;
    if (!materials_->has_models_or_seams()) return walls;
    for (IVec3 cell = stand.cell; 2 * cell.y < level + 2 * options_.height; ++cell.y) walls |= at(cell).walls;
    return walls;
}

bool Footing::has_room(const Stand& stand, int level) {
    for (int z = 0; z < options_.width; ++z)
        for (int x = 0; x < options_.width; ++x)
            for (IVec3 cell = stand.cell + IVec3(x, 1, z); 2 * cell.y < level + 2 * options_.height; ++cell.y) {
                const Space space = at(cell);
                if (space.solid || space.shelf || space.avoided || (options_.width > 1 && space.walls != 0))
                    return false;
            }
    return true;
}

std::optional<IVec3> Footing::door_at(const Stand& stand) {
    std::optional<IVec3> door;
    if (options_.doors.empty()) return door;
    CellBox taken = columns_of(stand.cell);
    taken.max.y = floor_div(stand.level() + 2 * options_.height - 1, 2);
    taken.each([&](const IVec3& cell) {
        if ((!door || cell.y < door->y) && at(cell).door) door = cell;
    });
    return door;
}

std::optional<Vec3> Footing::ladder_at(const IVec3& cell) {
    if (!options_.climb || roles_.empty()) return std::nullopt;
    const Space own = at(cell);
    if (own.solid) return std::nullopt;
    for (const IVec3& side : sides) {
        if (own.climbable && (own.walls >> direction_of(side) & 1) != 0) return Vec3(side) * 0.1f;
        if (const Space wall = at(cell + side); wall.climbable && wall.covers(direction_of(-side)) == whole_side)
            return Vec3(side) * 0.19f;
    }
    return own.climbable ? std::optional(Vec3(0)) : std::nullopt;
}

bool Footing::is_held_by(const Space& space) const {
    return space.liquid && (options_.swim || options_.dive);
}

std::optional<Stand> Footing::narrow_stand(const IVec3& cell) {
    Stand stand{cell, at(cell)};
    if ((stand.space.solid && !stand.space.slope()) || stand.space.avoided) return std::nullopt;
    if (stand.space.solid) return stand;
    const Space under = at(cell - up);
    const bool has_floor = std::popcount(under.covers(top_side)) >= 4;
    if (has_floor && under.avoided) return std::nullopt;
    if (is_held_by(stand.space)) {
        stand.floats = !has_floor;
    } else if (!has_floor) {
        const std::optional<Vec3> ladder = ladder_at(cell);
        if (!ladder) return std::nullopt;
        stand.hangs = true;
        stand.shift = *ladder;
    } else if (under.covers(top_side) != whole_side) {
        for (int edge = 0; edge < 4; ++edge)
            if (under.part->heights[edge] == 2) stand.corner += IVec3(edge % 2 * 2 - 1, 0, edge / 2 * 2 - 1);
        stand.corner = glm::sign(stand.corner);
        stand.tread = under.covers(bottom_side) == whole_side && std::ranges::count(under.part->heights, 1) == 2;
    }
    return stand;
}

/// It rests on the highest of its columns, as a box would.
std::optional<Stand> Footing::wide_stand(const IVec3& cell) {
    const float out = static_cast<float>(options_.width - 1) / 2;
    Stand stand{.cell = cell, .shift = {out, 0, out}};
    bool fits = true, has_floor = false, is_wet = true, lifts = false;
    columns_of(cell).each([&](const IVec3& column) {
        if (!fits) return;
        const Space space = at(column), under = at(column - up);
        const bool is_floor = !space.solid && std::popcount(under.covers(top_side)) >= 4;
        fits = (!space.solid || space.slope()) && !space.avoided && space.walls == 0 && !(is_floor && under.avoided);
        if (space.slope()) stand.space = space;
        lifts |= space.lifts;
        has_floor |= is_floor || space.slope();
        is_wet &= space.liquid;
    });
    stand.space.liquid = is_wet;
    stand.space.lifts = lifts;
    stand.floats = !has_floor;
    return fits && (has_floor || is_held_by(stand.space)) ? std::optional(stand) : std::nullopt;
}

std::optional<Stand> Footing::stand(const IVec3& cell) {
    std::optional<Stand> stand = options_.width == 1 ? narrow_stand(cell) : wide_stand(cell);
    if (!stand || !(options_.land || stand->space.liquid)) return std::nullopt;
    if (at(cell + up).liquid) {
        if (!options_.dive || !stand->space.liquid) return std::nullopt;
        stand->floats = true;
    }
    return has_room(*stand, stand->top_level()) ? stand : std::nullopt;
}

std::optional<Stand> Footing::stand_near(const Point& point) {
    const IVec3 cell = cell_under(point);
    std::optional<Stand> below;
    for (int depth = 0; depth <= snap_depth && !below; ++depth) {
        below = stand(cell - up * depth);
        if (at(cell - up * depth).solid) break;
    }
    if (below && point.y - below->middle().y < stride_m) return below;
    // It may be on the very edge of a ledge; or, with no ground below, by a cut corner or under an overhang.
    if (const auto beside = stand_beside(point, cell, below ? ledge_reach_m : 2)) return beside;
    return below ? below : stand(cell + up);
}

bool Footing::mend_start(const Point& point, Stand& start) {
    if (options_.width > 1 || start.hangs || start.space.liquid || glm::distance(point, start.middle()) < 0.2f)
        return true;
    const CellBox near = CellBox{glm::floor(point), glm::floor(point)}.grown(1);
    std::vector<Stand> stands;
    bool is_among_parts = false;
    near.each([&](const IVec3& cell) {
        is_among_parts |= at(cell).part != nullptr || at(cell).perch || at(cell + up).part != nullptr;
        if (const std::optional<Stand> found = stand(cell)) stands.push_back(*found);
    });
    const auto is_reached = [&](const Stand& one) { return can_walk_straight(world_, point, one.middle(), options_); };
    if (!is_among_parts || is_reached(start) || !is_standing(world_, point)) return true;
    std::ranges::stable_sort(stands, {}, [&](const Stand& one) { return glm::distance(point, one.middle()); });
    const auto reached = std::ranges::find_if(stands, is_reached);
    if (reached != stands.end()) start = *reached;
    return reached != stands.end();
}

std::optional<Stand> Footing::stand_beside(const Point& point, const IVec3& cell, float within) {
    std::optional<Stand> nearest;
    for (const IVec3& toward : sides)
        for (int rise = -1; rise <= 1; ++rise) {
            const std::optional<Stand> found = stand(cell + toward + up * rise);
            if (!found || !found->has_floor_toward(-toward)) continue;
            const Vec3 way = found->middle() - point;
            if (glm::length(way) >= within || way.y > stride_m || !is_clear(point, way)) continue;
            nearest = found;
            within = glm::length(way);
        }
    return nearest;
}

bool Footing::is_clear(const Point& feet, const Vec3& way) const {
    return std::ranges::none_of(std::array{0.4f, 0.85f * static_cast<float>(options_.height)}, [&](float above) {
        return raycast(world_, feet + Point(0, above, 0), way, glm::length(way), RayStops::colliding).has_value();
    });
}

}  // namespace chamfer::voxel::walking
