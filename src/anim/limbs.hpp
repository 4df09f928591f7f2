#pragma once

#include "anim/rig.hpp"

namespace chamfer::anim {

/// The shortest turn from one direction to another.
Quat arc(const Vec3& from, const Vec3& to);

/// Bends a pose in model space. `matrices` are the pose's.
struct Limbs {
    const Rig& rig;
    Pose& pose;
    std::span<Mat4> matrices;

    [[nodiscard]] Vec3 at(int joint) const { return matrices[joint][3]; }
    [[nodiscard]] Quat turn_of(int joint) const { return JointPose::from_matrix(matrices[joint]).rotation; }

    /// Turns a joint about itself. The matrices below it are stale afterwards.
    void turn(int joint, const Quat& by) const;
    /// Brings a joint as near to `target` as the two above it can. The middle one keeps the way that it is bent, or
    /// goes `bend_share` of the way to pointing along `bend`. The matrices beside and below these three are stale.
    void reach(int end, const Vec3& target, const std::optional<Vec3>& bend = {}, float bend_share = 1) const;
    /// Turns a joint, which at rest faces `forward`, toward `target`. The turn is spread over `chain` joints.
    void look(int joint, const Vec3& target, const Vec3& forward, Angle limit, int chain, float weight) const;

private:
    [[nodiscard]] Mat4 above(int joint) const;
    void refresh(int joint) const { matrices[joint] = above(joint) * pose.joint(joint).matrix(); }
};

}  // namespace chamfer::anim
