#include "physics/yard.hpp"

#include "../voxel/definitions.hpp"

namespace chamfer::test {
namespace {

float distance_to_edge(const Vec3& point, const Vec3& from, const Vec3& to) {
    const float share = std::clamp(glm::dot(point - from, to - from) / glm::dot(to - from, to - from), 0.0f, 1.0f);
    return glm::distance(point, from + (to - from) * share);
}

float distance_to_part(const Vec3& point, const voxel::Part& part) {
    std::vector<std::array<Vec3, 3>> triangles;
    for (const voxel::Patch& patch : part.surface()) {
        const auto [corners, count] = patch.polygon();
        for (int i = 2; i < count; ++i) triangles.push_back({corners[0], corners[i - 1], corners[i]});
    }
    float least = 1e9f;
    for (const auto& [a, b, c] : triangles) {
        const Vec3 normal = glm::normalize(glm::cross(b - a, c - a));
        const auto inside = [&](const Vec3& from, const Vec3& to) {
            return glm::dot(glm::cross(to - from, point - from), normal) >= 0;
        };
        if (inside(a, b) && inside(b, c) && inside(c, a))
            least = std::min(least, std::abs(glm::dot(point - a, normal)));
        least = std::min(
            {least, distance_to_edge(point, a, b), distance_to_edge(point, b, c), distance_to_edge(point, c, a)});
    }
    return least;
}

float distance_to_cell(const Vec3& point, Cell cell, voxel::MaterialId solid) {
    const float to_cube = glm::distance(point, glm::clamp(point, 0.0f, 1.0f));
    if (!cell.split() || to_cube > 0.31f) return cell.a() == solid || cell.b() == solid ? to_cube : 1;
    if (to_cube == 0 && matter_at(cell, point) == solid) return 0;
    return distance_to_part(point, voxel::part_of(cell, cell.a() == solid ? voxel::Half::a : voxel::Half::b));
}

}  // namespace

double Yard::clearance() const {
    constexpr int points = 4;
    float least = 0.4f;
    for (int i = 0; i < points; ++i) {
        const Point point = character.feet + up * (0.3 + 1.2 * i / (points - 1));
        voxel::CellBox{glm::floor(point - 0.4), glm::floor(point + 0.4)}.each([&](const IVec3& at) {
            least = std::min(least, distance_to_cell(point - Point(at), world->get(at), stone));
        });
    }
    return least - 0.3;
}

}  // namespace chamfer::test
