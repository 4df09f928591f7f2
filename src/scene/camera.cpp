#include "scene/camera.hpp"

#include "scene/scene.hpp"

namespace chamfer::scene {

EntityId active_camera(const Scene& scene) {
    EntityId newest;
    for (auto [entity, lens] : scene.all<Camera>())
        if (lens.active) newest = entity;
    return newest;
}

draw::Camera camera_of(const Scene& scene, EntityId entity, float blend) {
    const Camera* own = scene.get<Camera>(entity);
    const Camera lens = own != nullptr ? *own : Camera();
    const Mat4 matrix = scene.world_matrix(entity, blend);
    const bool has_size = std::abs(glm::determinant(Mat3(matrix))) > 1e-20f;
    return draw::Camera{
        .position = scene.world_position(entity, blend),
        .rotation = has_size ? glm::quatLookAt(-glm::normalize(Vec3(matrix[2])), glm::normalize(Vec3(matrix[1])))
                             : Quat(1, 0, 0, 0),
        .orthographic = lens.orthographic,
        .fov = lens.fov,
        .height_m = lens.height_m,
        .near_m = lens.near_m,
        .far_m = lens.far_m};
}

}  // namespace chamfer::scene
