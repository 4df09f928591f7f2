#include "editor/view/picking.hpp"

#include "assets/mesh.hpp"
#include "scene/flat/flat_system.hpp"

namespace chamfer::editor {
namespace {

constexpr float miss = std::numeric_limits<float>::infinity();
constexpr float reach = 512;

/// Its direction is not normalised again, so distances along it are still the world's.
Ray into(const WorldMatrix& matrix, const Ray& ray) {
    const glm::dmat3 inverse = glm::inverse(glm::dmat3(matrix));
    return {inverse * (ray.origin - Point(matrix[3])), inverse * Point(ray.direction)};
}

float distance_to(const Bounds& box, const Ray& ray) {
    float enters = 0, leaves = miss;
    for (int axis = 0; axis < 3; ++axis) {
        const float one = (box.min[axis] - static_cast<float>(ray.origin[axis])) / ray.direction[axis];
        const float another = (box.max[axis] - static_cast<float>(ray.origin[axis])) / ray.direction[axis];
        enters = std::max(enters, std::min(one, another));
        leaves = std::min(leaves, std::max(one, another));
    }
    return enters <= leaves && leaves < miss ? enters : miss;
}

float distance_to(const Vec3& a, const Vec3& b, const Vec3& c, const Ray& ray) {
    const Vec3 normal = glm::cross(b - a, c - a), offset = Vec3(ray.origin) - a,
               across = glm::cross(offset, ray.direction);
    const float scale = 1 / glm::dot(ray.direction, normal);
    const float u = -glm::dot(across, c - a) * scale, v = glm::dot(across, b - a) * scale;
    const float distance = -glm::dot(normal, offset) * scale;
    return u >= 0 && v >= 0 && u + v <= 1 && distance >= 0 ? distance : miss;
}

Bounds posed_bounds(const draw::Frame& frame, const draw::MeshDraw& draw) {
    return draw.mesh->posed_bounds(std::span(frame.joints).subspan(draw.first_joint, draw.joint_count),
                                   std::span(frame.morph_weights).subspan(draw.first_morph, draw.morph_count));
}

float distance_to(const draw::Frame& frame, const draw::MeshDraw& draw, const Ray& world_ray) {
    const Ray ray = into(draw.matrix, {world_ray.origin - frame.origin, world_ray.direction});
    const float to_box = distance_to(posed_bounds(frame, draw), ray);
    if (to_box == miss || draw.joint_count > 0 || draw.mesh->topology != Topology::triangles) return to_box;
    const Mesh& mesh = *draw.mesh;
    const auto corner = [&](std::size_t index) { return mesh.vertices[mesh.indices[index]].position; };
    float nearest = miss;
    for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3)
        nearest = std::min(nearest, distance_to(corner(i), corner(i + 1), corner(i + 2), ray));
    return nearest;
}

}  // namespace

Bounds Outline::bounds_from(const Point& origin) const {
    return (box.empty() ? Bounds{Vec3(0), Vec3(0)} : box).transformed(measured_from(origin, matrix));
}

std::vector<Outline> outlines_of(const scene::Scene& scene, const draw::Frame& frame) {
    std::vector<Outline> outlines;
    for (const EntityId entity : scene.entities()) outlines.push_back({entity, scene.world_matrix(entity)});
    for (const draw::MeshDraw& draw : frame.meshes) {
        const auto owner = std::ranges::lower_bound(outlines, EntityId{draw.entity}, {}, &Outline::entity);
        if (owner == outlines.end() || owner->entity.value != draw.entity) continue;
        const Bounds part = posed_bounds(frame, draw)
                                .transformed(glm::inverse(measured_from(frame.origin, owner->matrix)) * draw.matrix);
        if (!std::isfinite(glm::length(part.size()))) continue;
        owner->box.add(part.min);
        owner->box.add(part.max);
    }
    return outlines;
}

std::vector<Outline> flat_outlines_of(const scene::Scene& scene, draw::Painter& painter) {
    const auto extents = scene::flat_extents(scene, painter);
    const std::map<EntityId, draw::Rect> drawn(extents.begin(), extents.end());
    std::vector<Outline> outlines = outlines_of(scene, {});
    std::erase_if(outlines, [&](const Outline& outline) { return drawn.contains(outline.entity); });
    for (const auto& [entity, extent] : extents)
        outlines.push_back({entity, scene.world_matrix(entity), {Vec3(extent.min, 0), Vec3(extent.max, 0)}});
    return outlines;
}

std::optional<voxel::CellHit> hit_ground(const voxel::World& world, const Ray& ray) {
    if (auto hit = voxel::raycast(world, ray.origin, ray.direction, reach)) return hit;
    const std::optional<Point> point = meet_plane(ray, Vec3(0), {0, 1, 0});
    if (!point || glm::distance(*point, ray.origin) > reach) return std::nullopt;
    const IVec3 cell(std::floor(point->x), 0, std::floor(point->z));
    return voxel::CellHit{.cell = cell,
                          .position = {point->x, 0, point->z},
                          .normal = {0, 1, 0},
                          .distance = glm::length(Vec3(*point - ray.origin)),
                          .place_cell = cell};
}

EntityId pick(const View& view, const Vec2& pixel, const draw::Frame& frame, std::span<const Outline> outlines,
              float marker_radius) {
    EntityId found;
    float nearest = marker_radius;
    const auto consider = [&](EntityId entity, float distance) {
        if (distance == miss || distance > nearest) return;
        nearest = distance;
        found = entity;
    };
    for (const Outline& outline : outlines)
        if (const auto marker = view.project(outline.origin()); marker && outline.box.empty())
            consider(outline.entity, glm::distance(*marker, pixel));
    if (found) return found;

    const Ray ray = view.ray_through(pixel);
    if (view.camera.orthographic) {
        for (const Outline& outline : outlines)
            if (!outline.box.empty() && distance_to(outline.box, into(outline.matrix, ray)) < miss)
                found = outline.entity;
        return found;
    }
    const auto terrain =
        frame.terrain.world ? voxel::raycast(*frame.terrain.world, ray.origin, ray.direction, reach) : std::nullopt;
    nearest = terrain ? terrain->distance : miss;
    for (const draw::MeshDraw& draw : frame.meshes)
        if (draw.entity != 0) consider({draw.entity}, distance_to(frame, draw, ray));
    return found;
}

std::vector<EntityId> pick_within(const View& view, const Vec2& one, const Vec2& another,
                                  std::span<const Outline> outlines) {
    std::vector<EntityId> found;
    for (const Outline& outline : outlines) {
        const auto middle = view.project(outline.origin() + Point(outline.bounds_from(outline.origin()).centre()));
        if (middle && glm::clamp(*middle, glm::min(one, another), glm::max(one, another)) == *middle)
            found.push_back(outline.entity);
    }
    return found;
}

}  // namespace chamfer::editor
