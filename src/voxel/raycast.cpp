#include "voxel/raycast.hpp"

#include "voxel/models.hpp"

namespace chamfer::voxel {
namespace {

/// Steps through the cells along a ray. Every crossing is measured from the origin, so errors do not add up.
struct Walk {
    Walk(const Point& origin, const Point& direction)
        : origin(origin), direction(direction), cell(glm::floor(origin)), normal(-direction) {
        // A ray that starts on a side is in the cell that it heads into.
        for (int axis = 0; axis < 3; ++axis) {
            if (origin[axis] != cell[axis] || direction[axis] == 0) continue;
            if (direction[axis] < 0) --cell[axis];
            normal = Vec3(0);
            normal[axis] = direction[axis] < 0 ? 1 : -1;
        }
        find_exit();
    }

    void find_exit() {
        leaves = std::numeric_limits<double>::infinity();
        for (int axis = 0; axis < 3; ++axis) {
            if (direction[axis] == 0) continue;
            const double distance = (cell[axis] + (direction[axis] > 0 ? 1 : 0) - origin[axis]) / direction[axis];
            if (distance < leaves) std::tie(leaves, exit_axis) = std::pair(distance, axis);
        }
    }

    void advance() {
        const int step = direction[exit_axis] > 0 ? 1 : -1;
        cell[exit_axis] += step;
        normal = Vec3(0);
        normal[exit_axis] = static_cast<float>(-step);
        enters = leaves;
        find_exit();
    }

    Point origin, direction;
    IVec3 cell;
    Vec3 normal;  ///< Of the side that it came in by.
    double enters = 0, leaves = 0;
    int exit_axis = 0;
};

/// The part that a ray is in on entering a cell, and where it first crosses into the other, if it does.
struct Passage {
    Half first = Half::a;
    std::optional<double> crossing;
    IVec3 normal;  ///< Of the other part's face there.
};

Passage pass_through(const Walk& walk, Cell cell) {
    const Part& part = part_of(cell, Half::a);
    constexpr double never = std::numeric_limits<double>::infinity();
    std::array<double, 4> crossings{};
    unsigned holding = 0, ahead = 0;
    for (int i = 0; i < 4; ++i) {
        const Point inward = part.planes[i].normal;
        const double rate = glm::dot(walk.direction, inward),
                     depth = glm::dot(walk.origin - Point(walk.cell) - 0.5, inward) - part.planes[i].least;
        crossings[i] = rate == 0 ? -never : -depth / rate;
        const bool is_ahead = crossings[i] > walk.enters;
        holding |= unsigned{(rate == 0 ? depth >= 0 : rate > 0) != is_ahead} << i;
        ahead |= unsigned{is_ahead} << i;
    }
    const auto half_where = [&](unsigned planes) { return part.is_where(planes) ? Half::a : Half::b; };
    Passage passage{half_where(holding)};
    // At a sharp edge, rounding must not let the ray in by a side that the part has none of.
    if (walk.enters > 0 && part_of(cell, passage.first).covers[direction_of(walk.normal)] == 0) {
        std::array order{0, 1, 2, 3};
        std::ranges::stable_sort(order, {}, [&](int i) { return std::abs(crossings[i] - walk.enters); });
        for (const int i : order) {
            if (half_where(holding) != passage.first || crossings[i] == -never) break;
            holding ^= 1 << i;
            ahead ^= 1 << i;
        }
        passage.first = other(passage.first);
    }
    while (ahead != 0) {
        int next = std::countr_zero(ahead);
        for (int i = next + 1; i < 4; ++i)
            if (ahead >> i & 1 && crossings[i] < crossings[next]) next = i;
        if (crossings[next] >= walk.leaves) break;
        ahead ^= 1 << next;
        holding ^= 1 << next;
        if (half_where(holding) == passage.first) continue;
        passage.crossing = std::max(crossings[next], walk.enters);
        passage.normal = part.planes[next].normal * (passage.first == Half::a ? 1 : -1);
        break;
    }
    return passage;
}

/// The nearest box of the cell's models that stops the ray, if it is nearer than `reach`.
std::optional<CellHit> hit_on_models(const World& world, const Walk& walk, double reach, const auto& stopped_by) {
    std::optional<CellHit> nearest;
    const Point from = walk.origin - Point(walk.cell);
    for (const auto& [box, half, material] : model_boxes(world, walk.cell)) {
        double enters = 0, leaves = std::numeric_limits<double>::infinity();
        Vec3 normal = walk.normal;
        for (int axis = 0; axis < 3; ++axis) {
            const double rate = walk.direction[axis], low = box.min[axis] - from[axis],
                         high = box.max[axis] - from[axis];
            if (rate == 0) {
                if (low > 0 || high < 0) leaves = -1;
                continue;
            }
            leaves = std::min(leaves, std::max(low / rate, high / rate));
            if (std::min(low / rate, high / rate) < enters) continue;
            enters = std::min(low / rate, high / rate);
            normal = Vec3(0);
            normal[axis] = rate > 0 ? -1 : 1;
        }
        if (enters >= leaves || enters > reach || !stopped_by(material)) continue;
        reach = enters;
        const IVec3 before = walk.cell + IVec3(glm::round(normal));
        const Point position = walk.origin + walk.direction * enters;
        const Half free = half_at(world.get(before), glm::clamp(Vec3(position - Point(before)), 0.01f, 0.99f));
        nearest = CellHit{walk.cell, half, material, position, normal, static_cast<float>(enters), before, free};
    }
    return nearest;
}

}  // namespace

std::optional<CellHit> raycast(const World& world, const Point& origin, const Vec3& direction, float reach,
                               RayStops stops) {
    const double length = glm::length(Point(direction));
    if (!is_addressable(origin) || !std::isfinite(length) || length == 0 || std::isnan(reach)) return std::nullopt;
    reach = std::min(reach, max_ray_reach);
    const std::shared_ptr<const Materials> materials = world.materials();
    const auto stopped_by = [&](MaterialId id) {
        const MaterialTraits& traits = materials->traits(id);
        return id != air &&
               (stops == RayStops::anything || (stops == RayStops::colliding ? traits.collides : !traits.liquid));
    };

    Walk walk(origin, Point(direction) / length);
    const auto hit = [&](Cell cell, Half half, double distance, const Vec3& normal, const IVec3& place,
                         Half place_half) {
        return CellHit{walk.cell,
                       half,
                       cell.material(half),
                       walk.origin + walk.direction * distance,
                       normal,
                       static_cast<float>(distance),
                       place,
                       place_half};
    };
    IVec3 in_chunk = chunk_of(walk.cell);
    for (ChunkPtr chunk = world.chunk(in_chunk); walk.enters <= reach; walk.advance()) {
        if (chunk_of(walk.cell) != in_chunk) chunk = world.chunk(in_chunk = chunk_of(walk.cell));
        const Cell whole = chunk->at(within_chunk(walk.cell));
        if (whole.empty()) continue;
        const bool has_model = materials->has_model(whole);
        const Cell cell = has_model ? materials->without_models(whole) : whole;
        const auto [first, crossing, normal] = pass_through(walk, cell);
        if (stopped_by(cell.material(first))) {
            const IVec3 before = walk.cell + IVec3(glm::round(walk.normal));
            const Vec3 point = walk.origin + walk.direction * walk.enters - Point(before);
            const Vec3 inside = glm::mix(point, Vec3(0.5f), 0.01f * glm::abs(walk.normal));
            // A liquid beside a model reaches into the model's part.
            const Half half = whole.material(first) == cell.material(first) ? first : other(first);
            return hit(whole, half, walk.enters, walk.normal, before, half_at(world.get(before), inside));
        }
        const bool meets_cut = crossing && *crossing <= reach && stopped_by(cell.material(other(first)));
        if (has_model)
            if (auto found = hit_on_models(world, walk, meets_cut ? *crossing : reach, stopped_by)) return found;
        if (meets_cut) return hit(cell, other(first), *crossing, glm::normalize(Vec3(normal)), walk.cell, first);
    }
    return std::nullopt;
}

MaterialId material_at(const World& world, const Point& point) {
    if (!is_addressable(point)) return air;
    Cell cell = world.get(glm::floor(point));
    if (const auto materials = world.materials(); materials->has_model(cell)) {
        for (const PlacedBox& box : model_boxes(world, glm::floor(point)))
            if (box.contains(point - glm::floor(point))) return box.material;
        cell = materials->without_models(cell);
    }
    return cell.material(half_at(cell, point - glm::floor(point)));
}

std::optional<std::pair<int, MaterialId>> top_of_column(const World& world, const IVec2& column) {
    const std::shared_ptr<const Materials> materials = world.materials();
    const int period = world.wrap().y / chunk_size;
    const IVec2 extent = period > 0 ? IVec2(0, period - 1) : world.column_extent(column >> 5);
    for (int layer = extent.y; layer >= extent.x; --layer) {
        const ChunkPtr chunk = world.chunk({column.x >> 5, layer, column.y >> 5});
        for (int y = chunk_size - 1; y >= 0; --y)
            for (const Half half : both_halves) {
                const MaterialId id = chunk->at({column.x & 31, y, column.y & 31}).material(half);
                if (materials->traits(id).collides || materials->traits(id).liquid)
                    return std::pair(layer * chunk_size + y + 1, id);
            }
    }
    return std::nullopt;
}

}  // namespace chamfer::voxel
