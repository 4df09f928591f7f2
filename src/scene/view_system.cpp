#include "scene/view_system.hpp"

#include "assets/mesh.hpp"
#include "assets/texture.hpp"
#include "core/log.hpp"
#include "reflect/type_of.hpp"
#include "scene/asset_library.hpp"
#include "scene/camera.hpp"
#include "voxel/world.hpp"

namespace chamfer::scene {

EntityId ViewSystem::active_camera() const {
    EntityId newest;
    for (auto [entity, lens] : scene_.all<Camera>())
        if (lens.active) newest = entity;
    return newest;
}

draw::Camera ViewSystem::camera_of(EntityId entity, float blend) const {
    const Camera* own = scene_.get<Camera>(entity);
    const Camera lens = own != nullptr ? *own : Camera();
    const Mat4 matrix = scene_.world_matrix(entity, blend);
    const bool has_size = std::abs(glm::determinant(Mat3(matrix))) > 1e-20f;
    return draw::Camera{
        .position = matrix[3],
        .rotation = has_size ? glm::quatLookAt(-glm::normalize(Vec3(matrix[2])), glm::normalize(Vec3(matrix[1])))
                             : Quat(1, 0, 0, 0),
        .orthographic = lens.orthographic,
        .fov = lens.fov,
        .height_m = lens.height_m,
        .near_m = lens.near_m,
        .far_m = lens.far_m};
}

Result<> ViewSystem::keep_in_one_copy(EntityId player) {
    const voxel::World& world = scene_.world;
    while (const EntityId parent = scene_.info(player)->parent) player = parent;
    const Vec3& position = scene_.get<Transform>(player)->position;
    // The player stays between 0 and the period, unless that would reach past the edge of the world.
    const Vec3 period = world.wrap();
    const Vec3 middle = glm::min(period / 2.0f, Vec3(voxel::world_cells.max + 1) - period / 2.0f);
    if (const Vec3 offset = world.shift_toward(position, middle); offset != Vec3(0)) scene_.shift(offset);

    for (auto [entity, transform] : scene_.all<Transform>()) {
        const Vec3 offset = world.shift_toward(transform.position, position);
        if (offset == Vec3(0) || scene_.info(entity)->parent) continue;
        transform.position += offset;
        if (transform.before) transform.before->position += offset;
        TRY(scene_.announce_change(entity, *scene_.pools().front(), "position"));
    }
    return {};
}

Result<> ViewSystem::step() {
    EntityId player = active_camera();
    if (scene_.world.wrap() != IVec3(0)) {
        if (const std::vector<EntityId> all = scene_.entities(); !player && !all.empty()) player = all.front();
        if (player) TRY(keep_in_one_copy(player));
    }
    const Vec3 eye = scene_.world_matrix(player)[3];
    scene_.world.stream(std::span(&eye, player ? 1 : 0));
    return scene_.world.take_fault();
}

template <class T>
std::shared_ptr<T> ViewSystem::block_asset(const std::string& path) {
    if (reported_.contains(path) && !is_file(scene_.assets.path_of(path))) return nullptr;
    const auto asset = scene_.assets.load<T>(path);
    if (!asset && reported_.insert(path).second) log::error("{}", asset.error().message());
    return asset.value_or(nullptr);
}

void ViewSystem::extract(draw::Frame& frame, float blend) {
    frame.seconds =
        std::max(0.0, static_cast<double>(scene_.steps() - 1) + scene_.motion_blend(blend)) / steps_per_second;
    if (const EntityId eye = active_camera()) frame.camera = camera_of(eye, blend);
    frame.environment = environment;
    frame.terrain = {.world = scene_.shared_world,
                     .texture = [this](const std::string& path) { return block_asset<Texture>(path); },
                     .shader = [this](const std::string& path) { return block_asset<Shader>(path); }};
}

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
    if (const voxel::CellBox cells = world.edited_cells(); !cells.empty()) add({cells.min, cells.max + 1});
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

}  // namespace chamfer::scene
