#include "present/framing.hpp"

#include "assets/mesh.hpp"
#include "voxel/world.hpp"

namespace chamfer::present {

Bounds bounds_of_contents(const draw::Frame& frame) {
    Bounds box;
    const auto add = [&](const Bounds& part) {
        if (part.empty()) return;
        box.add(part.min);
        box.add(part.max);
    };
    for (const draw::MeshDraw& draw : frame.meshes) {
        const auto joints = std::span(frame.joints).subspan(draw.first_joint, draw.joint_count);
        const auto weights = std::span(frame.morph_weights).subspan(draw.first_morph, draw.morph_count);
        add(draw.mesh->posed_bounds(joints, weights).transformed(draw.matrix));
    }
    if (!frame.terrain.world) return box;
    const voxel::World& world = *frame.terrain.world;
    if (const voxel::CellBox cells = world.edited_cells(); !cells.empty())
        add({Point(cells.min) - frame.origin, Point(cells.max + 1) - frame.origin});
    if (const IVec2 column = world.column_extent({0, 0}); box.empty() && column.x <= column.y)
        add({Vec3(-16, column.y * 32 - 16, -16), Vec3(16, column.y * 32 + 16, 16)});
    return box;
}

draw::Camera camera_framing(const Bounds& box) {
    constexpr Angle fov = degrees(45);
    const float radius = std::max(glm::length(box.size()) / 2, 1e-3f);
    const Vec3 eye = box.centre() + glm::normalize(Vec3(0.6f, 0.55f, 1)) * (radius / std::sin(fov.radians / 2));
    draw::Camera camera = draw::Camera::looking_at(eye, box.centre());
    camera.fov = fov;
    camera.near_m = std::min(camera.near_m, radius / 10);
    camera.far_m = std::max(camera.far_m, radius * 4);
    return camera;
}

}  // namespace chamfer::present
