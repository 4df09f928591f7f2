#include "anim/limbs.hpp"

namespace chamfer::anim {
namespace {

constexpr float tiny = 1e-6f;

/// Where the knee must be for the ankle to reach `target`, bent the way that it is now.
Vec3 knee_for(const Vec3& hip, const Vec3& knee, const Vec3& ankle, const Vec3& target) {
    const float thigh = glm::distance(hip, knee), shin = glm::distance(knee, ankle);
    const float reach = glm::distance(hip, target);
    if (reach < tiny || glm::distance(hip, ankle) < tiny) return knee;
    const Vec3 line = glm::normalize(ankle - hip);
    // Models face +Z, which settles the way for a leg that is quite straight.
    Vec3 bend = knee - hip + Vec3(0, 0, thigh * 0.01f);
    bend -= line * glm::dot(bend, line);
    if (glm::length(bend) < tiny) bend = glm::cross(line, Vec3(1, 0, 0));
    if (glm::length(bend) < tiny) return knee;
    const float along = std::clamp((reach * reach + thigh * thigh - shin * shin) / (2 * reach), -thigh, thigh);
    const Vec3 bent = line * along + glm::normalize(bend) * std::sqrt(thigh * thigh - along * along);
    return hip + arc(line, target - hip) * bent;
}

Quat share_of_turn(const Quat& turn, float share) {
    return glm::angleAxis(glm::angle(turn) * share, glm::axis(turn));
}

}  // namespace

Quat arc(const Vec3& from, const Vec3& to) {
    if (glm::length(from) < tiny || glm::length(to) < tiny) return {1, 0, 0, 0};
    return {glm::normalize(from), glm::normalize(to)};
}

Mat4 Limbs::above(int joint) const {
    return rig.parents[joint] < 0 ? Mat4(1) : matrices[rig.parents[joint]];
}

void Limbs::turn(int joint, const Quat& by) const {
    const Mat3 axes(above(joint));
    if (glm::determinant(axes) == 0) return;
    const Quat local_turn = glm::quat_cast(glm::inverse(axes) * glm::mat3_cast(by) * axes);
    JointPose local = pose.joint(joint);
    local.rotation = glm::normalize(local_turn * local.rotation);
    pose.set_joint(joint, local);
    refresh(joint);
}

void Limbs::reach(int end, const Vec3& target, const std::optional<Vec3>& bend, float bend_share) const {
    const int middle = rig.parents[end], root = rig.parents[middle];
    const Vec3 knee = knee_for(at(root), at(middle), at(end), target) - at(root);
    Quat swing = arc(at(middle) - at(root), knee);
    if (bend && glm::distance(target, at(root)) > tiny) {
        const Vec3 line = glm::normalize(target - at(root)), aside = glm::cross(line, knee),
                   wanted = glm::cross(line, *bend);
        const float angle = std::atan2(glm::dot(glm::cross(aside, wanted), line), glm::dot(aside, wanted));
        swing = glm::angleAxis(angle * bend_share, line) * swing;
    }
    turn(root, swing);
    refresh(middle);
    refresh(end);
    turn(middle, arc(at(end) - at(middle), target - at(middle)));
    refresh(end);
}

void Limbs::look(int joint, const Vec3& target, const Vec3& forward, Angle limit, int chain, float weight) const {
    Mat3 at_rest(1);
    std::vector<int> joints;
    for (int up = joint; up >= 0; up = rig.parents[up]) {
        at_rest = Mat3(rig.skeleton.joints[up].rest.matrix()) * at_rest;
        if (std::ssize(joints) < chain) joints.push_back(up);
    }
    if (glm::determinant(at_rest) == 0) return;
    const Vec3 own_forward = glm::inverse(at_rest) * forward;
    const auto gaze = [&] { return Mat3(matrices[joint]) * own_forward; };
    const Vec3 start = gaze();
    // Each joint that turns moves those below it, so the way to the target is found afresh for the next.
    for (; !joints.empty(); joints.pop_back()) {
        const Quat whole = arc(start, target - at(joint));
        const float allowed = std::min(limit.radians / std::max(glm::angle(whole), tiny), 1.0f) * weight;
        const Vec3 wanted = share_of_turn(whole, allowed) * start;
        turn(joints.back(), share_of_turn(arc(gaze(), wanted), 1.0f / static_cast<float>(joints.size())));
        to_model_space(pose, rig.parents, matrices);
    }
}

}  // namespace chamfer::anim
