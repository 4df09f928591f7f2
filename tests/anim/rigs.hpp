#pragma once

#include "anim/machine_run.hpp"
#include "support/folders.hpp"

namespace chamfer::test {

using namespace anim;

/// Joints "0", "1", ... each a metre above the one before.
inline Skeleton chain(int count) {
    Skeleton skeleton;
    for (int i = 0; i < count; ++i) skeleton.joints.push_back({std::to_string(i), i - 1, {.position = {0, i > 0, 0}}});
    return skeleton;
}

inline Quat about_z(double angle) {
    return glm::angleAxis(degrees(angle).radians, Vec3(0, 0, 1));
}

inline double degrees_between(const Quat& a, const Quat& b) {
    const Quat turn = glm::conjugate(a) * b;
    return glm::degrees(2 * std::atan2(glm::length(Vec3(turn.x, turn.y, turn.z)), std::abs(turn.w)));
}

/// Moves a joint along x.
inline Clip slide(std::string name, float from, float to, float duration = 1, int joint = 0) {
    return {std::move(name),
            duration,
            {{.joint = joint, .times = {0, duration}, .values = {{from, 0, 0, 0}, {to, 0, 0, 0}}}}};
}

inline Clip hold_turned(std::string name, double angle, int joint = 0) {
    return {std::move(name),
            1,
            {{.joint = joint, .channel = Channel::rotation, .times = {0}, .values = {to_vec4(about_z(angle))}}}};
}

inline Pose pose_of(const Mixer& mixer) {
    Workspace workspace;
    Pose pose;
    mixer.evaluate(workspace, pose);
    return pose;
}

}  // namespace chamfer::test
