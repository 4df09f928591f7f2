#include "assets/skeleton.hpp"

namespace chamfer {

JointPose JointPose::from_matrix(const Mat4& matrix) {
    Mat3 axes(matrix);
    JointPose pose{.position = matrix[3], .scale = {glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])}};
    if (glm::determinant(axes) < 0) pose.scale.x = -pose.scale.x;
    if (pose.scale.x == 0 || pose.scale.y == 0 || pose.scale.z == 0) return pose;
    for (int axis = 0; axis < 3; ++axis) axes[axis] /= pose.scale[axis];
    pose.rotation = glm::normalize(glm::quat_cast(axes));
    return pose;
}

std::optional<int> Skeleton::find(std::string_view name) const {
    const auto found = std::ranges::find(joints, name, &Joint::name);
    if (found == joints.end()) return std::nullopt;
    return static_cast<int>(found - joints.begin());
}

std::vector<std::string> Skeleton::names() const {
    std::vector<std::string> all;
    all.reserve(joints.size());
    for (const Joint& joint : joints) all.push_back(joint.name);
    return all;
}

std::vector<Mat4> Skeleton::rest_matrices() const {
    std::vector<Mat4> matrices;
    matrices.reserve(joints.size());
    for (const Joint& joint : joints)
        matrices.push_back(joint.parent < 0 ? joint.rest.matrix() : matrices[joint.parent] * joint.rest.matrix());
    return matrices;
}

}  // namespace chamfer
