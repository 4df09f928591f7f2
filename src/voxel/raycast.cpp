#include "voxel/raycast.hpp"

#include "voxel/shape.hpp"

namespace chamfer::voxel {
namespace {

using Point = glm::dvec3;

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

/// The half that a ray is in on entering a cell, and where it crosses into the other, if it does.
std::pair<Half, std::optional<double>> halves_along(const Walk& walk, int rotation) {
    const Point inward = half_shape(rotation, Half::a).inward;
    const double rate = glm::dot(walk.direction, inward),
                 depth = glm::dot(walk.origin - Point(walk.cell) - 0.5, inward);
    const double crossing = rate == 0 ? -1 : -depth / rate;
    const Half later = (rate == 0 ? depth >= 0 : rate > 0) ? Half::a : Half::b;
    Half first = crossing <= walk.enters ? later : other(later);
    // At a prism's sharp edge, rounding must not let the ray in by a side that the prism has none of.
    if (walk.enters > 0 && half_shape(rotation, first).covers[direction_of(walk.normal)] == 0) first = other(first);
    const bool crosses = rate != 0 && first != later && crossing < walk.leaves;
    return {first, crosses ? std::optional(std::max(crossing, walk.enters)) : std::nullopt};
}

}  // namespace

std::optional<CellHit> raycast(const World& world, const Vec3& origin, const Vec3& direction, float reach,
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
        const Cell cell = chunk->at(within_chunk(walk.cell));
        if (cell.empty()) continue;
        const auto [first, crossing] = halves_along(walk, cell.rotation());
        if (stopped_by(cell.material(first))) {
            const IVec3 before = walk.cell + IVec3(glm::round(walk.normal));
            const Vec3 point = walk.origin + walk.direction * walk.enters - Point(before);
            const Vec3 inside = glm::mix(point, Vec3(0.5f), 0.01f * glm::abs(walk.normal));
            return hit(cell, first, walk.enters, walk.normal, before, half_at(world.get(before).rotation(), inside));
        }
        if (crossing && *crossing <= reach && stopped_by(cell.material(other(first))))
            return hit(cell, other(first), *crossing, half_shape(cell.rotation(), other(first)).planes[0].normal,
                       walk.cell, first);
    }
    return std::nullopt;
}

MaterialId material_at(const World& world, const Vec3& point) {
    if (!is_addressable(point)) return air;
    const Cell cell = world.get(glm::floor(point));
    return cell.material(half_at(cell.rotation(), point - glm::floor(point)));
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
