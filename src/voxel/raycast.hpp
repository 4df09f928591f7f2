#pragma once

#include "voxel/world.hpp"

namespace chamfer::voxel {

/// False for NaN, and for a point so far out that sums of cell coordinates could overflow.
inline bool is_addressable(const Point& point) {
    return glm::all(glm::lessThan(glm::abs(point), Point(1 << 27)));
}

struct CellHit {
    IVec3 cell;
    Half half = Half::a;
    MaterialId material = air;
    Point position;
    Vec3 normal;
    float distance = 0;
    /// What the ray passed through last: where something would be placed against the face.
    IVec3 place_cell;
    Half place_half = Half::a;
};

enum class RayStops { not_liquid, colliding, anything };

/// A longer reach counts as this.
inline constexpr float max_ray_reach = 16384;

/// The first part that the ray enters. One that starts inside a part hits it at distance 0.
std::optional<CellHit> raycast(const World& world, const Point& origin, const Vec3& direction, float reach,
                               RayStops stops = RayStops::not_liquid);

/// The material of the part that holds a point.
MaterialId material_at(const World& world, const Point& point);

/// The y just over the highest cell at (x, z) that collides or is liquid, and that material.
std::optional<std::pair<int, MaterialId>> top_of_column(const World& world, const IVec2& column);

}  // namespace chamfer::voxel
