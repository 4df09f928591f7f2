#include "physics/yard.hpp"

namespace chamfer::test {
namespace {

float distance_to_edge(const Vec3& point, const Vec3& from, const Vec3& to) {
    const float share = std::clamp(glm::dot(point - from, to - from) / glm::dot(to - from, to - from), 0.0f, 1.0f);
    return glm::distance(point, from + (to - from) * share);
}

float distance_to_half(const Vec3& point, const voxel::HalfShape& half) {
    float outside = -1;
    for (const voxel::Plane& plane : half.planes)
        outside = std::max(outside, (glm::dot(plane.normal, point) - plane.offset) / glm::length(plane.normal));
    if (outside <= 0 || outside > 0.4f) return outside;
    float least = 1e9f;
    for (const auto& [a, b, c] : half.triangles) {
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

}  // namespace

double Yard::clearance() const {
    constexpr int points = 4;
    float least = 0.4f;
    for (int i = 0; i < points; ++i) {
        const Point point = character.feet + up * (0.3 + 1.2 * i / (points - 1));
        voxel::CellBox{glm::floor(point - 0.4), glm::floor(point + 0.4)}.each([&](const IVec3& at) {
            const Cell cell = world->get(at);
            for (const voxel::Half half : voxel::both_halves)
                if (cell.material(half) == stone)
                    least =
                        std::min(least, distance_to_half(point - Point(at), voxel::half_shape(cell.rotation(), half)));
        });
    }
    return least - 0.3;
}

}  // namespace chamfer::test
