#include "anim/feet.hpp"

namespace chamfer::anim {
namespace {

constexpr float tiny = 1e-6f;

struct Limbs {
    const Rig& rig;
    Pose& pose;
    std::span<Mat4> matrices;

    [[nodiscard]] Vec3 at(int joint) const { return matrices[joint][3]; }
    [[nodiscard]] Quat turn_of(int joint) const { return JointPose::from_matrix(matrices[joint]).rotation; }
    [[nodiscard]] Mat4 above(int joint) const {
        return rig.parents[joint] < 0 ? Mat4(1) : matrices[rig.parents[joint]];
    }

    /// Turns a joint about itself, in model space. The matrices below it are stale until refreshed.
    void turn(int joint, const Quat& by) const {
        const Mat3 axes(above(joint));
        if (glm::determinant(axes) == 0) return;
        const Quat local_turn = glm::quat_cast(glm::inverse(axes) * glm::mat3_cast(by) * axes);
        JointPose local = pose.joint(joint);
        local.rotation = glm::normalize(local_turn * local.rotation);
        pose.set_joint(joint, local);
        refresh(joint);
    }
    void refresh(int joint) const { matrices[joint] = above(joint) * pose.joint(joint).matrix(); }
};

Quat arc(const Vec3& from, const Vec3& to) {
    if (glm::length(from) < tiny || glm::length(to) < tiny) return {1, 0, 0, 0};
    return {glm::normalize(from), glm::normalize(to)};
}

/// Where the knee must be for the ankle to reach `target`, bent the way that it is now.
Vec3 knee_for(const Vec3& hip, const Vec3& knee, const Vec3& ankle, const Vec3& target) {
    const float thigh = glm::distance(hip, knee), shin = glm::distance(knee, ankle);
    const float reach = glm::distance(hip, target);
    if (reach < tiny || glm::distance(hip, ankle) < tiny) return knee;
    const Vec3 line = glm::normalize(ankle - hip);
    // Models face +Z, which settles the way for a leg that is quite straight.
    Vec3 bend = knee - hip + Vec3(0, 0, thigh * 0.01f);
    bend -= line * glm::dot(bend, line);
    if (glm::length(bend) < tiny) return knee;
    const float along = std::clamp((reach * reach + thigh * thigh - shin * shin) / (2 * reach), -thigh, thigh);
    const Vec3 bent = line * along + glm::normalize(bend) * std::sqrt(thigh * thigh - along * along);
    return hip + arc(line, target - hip) * bent;
}

void reach(const Limbs& limbs, const Footing& foot, float lift) {
    const int ankle = foot.ankle, knee = limbs.rig.parents[ankle], hip = limbs.rig.parents[knee];
    const Vec3 target = limbs.at(ankle) + Vec3(0, lift, 0);
    const Quat sole = arc({0, 1, 0}, foot.normal) * limbs.turn_of(ankle);
    const Vec3 new_knee = knee_for(limbs.at(hip), limbs.at(knee), limbs.at(ankle), target);
    limbs.turn(hip, arc(limbs.at(knee) - limbs.at(hip), new_knee - limbs.at(hip)));
    limbs.refresh(knee);
    limbs.refresh(ankle);
    limbs.turn(knee, arc(limbs.at(ankle) - limbs.at(knee), target - limbs.at(knee)));
    limbs.refresh(ankle);
    limbs.turn(ankle, sole * glm::conjugate(limbs.turn_of(ankle)));
}

}  // namespace

void place_feet(const Rig& rig, std::span<const Footing> feet, Pose& pose, std::span<Mat4> matrices) {
    // The higher the clip has lifted a foot, the less the ground under it matters.
    constexpr float lift_weight = 3;
    float lowest = 0;
    for (const Footing& foot : feet)
        lowest =
            std::min(lowest, foot.height + lift_weight * std::max(matrices[foot.ankle][3].y - foot.ankle_height, 0.0f));
    for (int joint = 0; joint < std::ssize(rig.parents); ++joint) {
        if (rig.parents[joint] >= 0) continue;
        JointPose root = pose.joint(joint);
        root.position.y += lowest;
        pose.set_joint(joint, root);
    }
    for (Mat4& matrix : matrices) matrix[3].y += lowest;
    for (const Footing& foot : feet) reach({rig, pose, matrices}, foot, std::max(foot.height - lowest, 0.0f));
    to_model_space(pose, rig.parents, matrices);
}

}  // namespace chamfer::anim
