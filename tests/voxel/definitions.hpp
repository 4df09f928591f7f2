#pragma once

#include "voxel/shape.hpp"

// The shapes as the manual defines them, with no use of the engine's table.
namespace chamfer::test {

/// `point` is from the cell's lowest corner.
inline voxel::Half defined_half(voxel::Cell cell, const glm::dvec3& point) {
    const auto local = [&](const IVec3& axis) {
        return glm::dot(point - 0.5, glm::dvec3(voxel::rotate(cell.rotation(), axis)));
    };
    const double x = local({1, 0, 0}), y = local({0, 1, 0}), z = local({0, 0, 1});
    const std::array<bool, voxel::shape_count> in_a{
        x + z >= 0, y <= std::min(x, z), y <= std::max(std::min(x, z), std::min(-x, -z)), x + y + z >= 0.5,
        y <= 0,     y <= 0 || x >= 0};
    return in_a[static_cast<int>(cell.shape())] ? voxel::Half::a : voxel::Half::b;
}

inline voxel::MaterialId matter_at(voxel::Cell cell, const glm::dvec3& point) {
    return cell.material(defined_half(cell, point));
}

/// Of what is not air.
inline double defined_volume(voxel::Cell cell) {
    const double a = std::array{1 / 2.0, 1 / 3.0, 1 / 2.0, 1 / 6.0, 1 / 2.0, 3 / 4.0}[static_cast<int>(cell.shape())];
    return (cell.a() != voxel::air ? a : 0) + (cell.b() != voxel::air ? 1 - a : 0);
}

inline double defined_cut_area(voxel::CellShape shape) {
    using std::numbers::sqrt2, std::numbers::sqrt3;
    return std::array{sqrt2, sqrt2, sqrt2, sqrt3 / 2, 1.0, 1.0}[static_cast<int>(shape)];
}

/// A point in each eighth of a side of the cell at the origin.
inline std::array<Vec3, 8> eighth_middles(const IVec3& toward) {
    const Vec3 u(toward.y, toward.z, toward.x), v(toward.z, toward.x, toward.y);
    std::array<Vec3, 8> points;
    for (int i = 0; i < 8; ++i)
        points[i] = 0.5f + Vec3(toward) * 0.5f + (i & 4 ? u : v) * (i & 1 ? 0.35f : -0.35f) +
                    (i & 4 ? v : u) * (i & 2 ? 0.15f : -0.15f);
    return points;
}

}  // namespace chamfer::test
