#include "voxel/surface.hpp"

#include "voxel/models.hpp"

namespace chamfer::voxel {
namespace {

bool lies_on(const Polygon& polygon, const Vec3& point, const Vec3& normal) {
    if (glm::dot(normal_of(polygon), normal) < 0.999f || std::abs(glm::dot(point - polygon.corners[0], normal)) > 1e-4f)
        return false;
    for (int i = 0; i < polygon.count; ++i) {
        const Vec3 from = polygon.corners[i], to = polygon.corners[(i + 1) % polygon.count];
        if (glm::dot(glm::cross(to - from, point - from), normal) < -1e-6f) return false;
    }
    return true;
}

bool lies_along(const Segment& edge, const Vec3& point) {
    return glm::distance(edge[0], point) + glm::distance(point, edge[1]) < glm::distance(edge[0], edge[1]) + 1e-6f;
}

}  // namespace

std::vector<Polygon> surface_at(const World& world, const IVec3& position, Half half) {
    const std::shared_ptr<const Materials> materials = world.materials();
    const Cell cell = world.get(position), bare = materials->without_models(cell);
    std::vector<Polygon> surface;
    if (materials->traits(cell.material(half)).model) {
        for (const PlacedBox& box : model_boxes(world, position))
            for (int side = 0; side < side_count && box.material == cell.material(half); ++side)
                surface.push_back(box.side(side));
    } else if (cell.material(half) != air && bare.split()) {
        for (const Patch& patch : part_of(cell, half).surface()) surface.push_back(patch.polygon());
    } else if (cell.material(half) != air) {
        for (int side = 0; side < side_count; ++side) surface.push_back(Patch{side}.polygon());
    }
    return surface;
}

Vec3 normal_of(const Polygon& polygon) {
    return glm::normalize(glm::cross(polygon.corners[1] - polygon.corners[0], polygon.corners[2] - polygon.corners[0]));
}

std::vector<Segment> edges_of(std::span<const Polygon> surface) {
    std::vector<Segment> found;
    for (const Polygon& polygon : surface) {
        const Vec3 normal = normal_of(polygon);
        for (int i = 0; i < polygon.count; ++i) {
            const Vec3 from = polygon.corners[i], to = polygon.corners[(i + 1) % polygon.count];
            const Vec3 middle = (from + to) / 2.0f, out = glm::normalize(glm::cross(to - from, normal)) * 1e-3f;
            // In halves, since the face may go on beside only one of them.
            for (const Vec3& end : {from, to}) {
                const Vec3 beyond = (end + middle) / 2.0f + out;
                if (std::ranges::none_of(surface, [&](const Polygon& next) { return lies_on(next, beyond, normal); }))
                    found.push_back({end, middle});
            }
        }
    }
    std::ranges::stable_sort(found, {}, [](const Segment& edge) { return -glm::distance(edge[0], edge[1]); });
    std::vector<Segment> edges;
    for (const Segment& edge : found)
        if (std::ranges::none_of(edges, [&](const Segment& longer) {
                return lies_along(longer, edge[0]) && lies_along(longer, edge[1]);
            }))
            edges.push_back(edge);
    return edges;
}

}  // namespace chamfer::voxel
