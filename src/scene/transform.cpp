#include "scene/transform.hpp"

namespace chamfer::scene {
namespace {

WorldMatrix placed(const Point& position, const Quat& rotation, const Vec3& scale) {
    WorldMatrix matrix = compose(Vec3(0), rotation, scale);
    matrix[3] = {position, 1};
    return matrix;
}

}  // namespace

WorldMatrix Transform::matrix() const {
    return placed(position, rotation.quat(), scale);
}

WorldMatrix Transform::matrix_between_steps(float blend) const {
    // Nothing that is meant to be seen moving covers this much in a step.
    constexpr float jump_m = 8;
    if (!before || blend >= 1 || glm::distance(before->position, position) > jump_m) return matrix();
    return placed(before->position + (position - before->position) * double{blend},
                  glm::slerp(before->rotation, rotation.quat(), blend), glm::mix(before->scale, scale, blend));
}

void Transform::look_at(const Point& target) {
    const Vec3 way = target - position;
    if (way == Vec3(0)) return;
    const float pitch = std::atan2(way.y, std::hypot(way.x, way.z));
    rotation = Rotation::from_degrees(glm::degrees(Vec3(pitch, std::atan2(0 - way.x, 0 - way.z), 0)));
}

}  // namespace chamfer::scene
