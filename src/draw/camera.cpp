#include "draw/camera.hpp"

namespace chamfer::draw {

Camera Camera::looking_at(const Point& position, const Point& target) {
    if (position == target) return {.position = position};
    const Vec3 forward = glm::normalize(Vec3(target - position));
    const Vec3 up = std::abs(forward.y) > 0.9999f ? Vec3(0, 0, forward.y) : Vec3(0, 1, 0);
    return {.position = position, .rotation = glm::quatLookAt(forward, up)};
}

Mat4 Camera::projection(float aspect) const {
    const float zoom = orthographic ? 2 / height_m : 1 / std::tan(fov.radians / 2);
    const float depth = far_m - near_m;
    Mat4 matrix(0);
    matrix[0][0] = zoom / aspect;
    matrix[1][1] = -zoom;
    matrix[2][2] = (orthographic ? 1 : near_m) / depth;
    matrix[3][2] = far_m * matrix[2][2];
    matrix[2][3] = orthographic ? 0 : -1;
    matrix[3][3] = orthographic ? 1 : 0;
    return matrix;
}

Mat4 Camera::clip_from_offset(float aspect) const {
    return projection(aspect) * glm::mat4_cast(glm::conjugate(rotation));
}

std::optional<Vec2> Camera::to_screen(const Point& point, float aspect) const {
    if (glm::dot(offset_to(point), forward()) < near_m) return std::nullopt;
    const Vec4 clip = clip_from_offset(aspect) * Vec4(offset_to(point), 1);
    return Vec2(clip) / clip.w * 0.5f + 0.5f;
}

Camera::Ray Camera::ray_through(const Vec2& screen, float aspect) const {
    const Vec3 across = rotation * Vec3((screen.x * 2 - 1) * aspect, 1 - screen.y * 2, 0);
    if (orthographic) return {position + Point(across * (height_m / 2)), forward()};
    return {position, glm::normalize(forward() + across * std::tan(fov.radians / 2))};
}

Frustum::Frustum(const Mat4& clip) {
    const Mat4 row = glm::transpose(clip);
    planes_ = {row[3] + row[0], row[3] - row[0], row[3] + row[1], row[3] - row[1], row[2], row[3] - row[2]};
}

bool Frustum::touches(const Bounds& box) const {
    const Vec3 centre = box.centre(), half = box.size() * 0.5f;
    for (const Vec4& plane : planes_) {
        const Vec3 normal(plane);
        if (!(glm::dot(normal, centre) + glm::dot(glm::abs(normal), half) + plane.w >= 0)) return false;
    }
    return true;
}

}  // namespace chamfer::draw
