#include "anim/feet.hpp"

#include "anim/limbs.hpp"

namespace chamfer::anim {
namespace {

void plant(const Limbs& limbs, const Footing& foot, float lift) {
    const Quat sole = arc({0, 1, 0}, foot.normal) * limbs.turn_of(foot.ankle);
    limbs.reach(foot.ankle, limbs.at(foot.ankle) + Vec3(0, lift, 0));
    limbs.turn(foot.ankle, sole * glm::conjugate(limbs.turn_of(foot.ankle)));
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
    for (const Footing& foot : feet) plant({rig, pose, matrices}, foot, std::max(foot.height - lowest, 0.0f));
    to_model_space(pose, rig.parents, matrices);
}

}  // namespace chamfer::anim
