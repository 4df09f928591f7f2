#pragma once

#include <span>
#include <vector>

#include "assets/skeleton.hpp"

namespace chamfer::anim {

inline constexpr int lane_count = 8;
/// One number of eight joints: one AVX register.
struct alignas(32) Lanes : std::array<float, lane_count> {};

/// Where each number of a block of eight joints is, among that block's rows.
inline constexpr int position_row = 0;
inline constexpr int rotation_row = 3;
inline constexpr int scale_row = 7;
inline constexpr int block_rows = 10;

/// Every joint's place in its parent, and every morph weight.
struct Pose {
    int blocks = 0;
    std::vector<Lanes> rows;  ///< The blocks of joints, and then the morph weights.

    [[nodiscard]] JointPose joint(int index) const;
    void set_joint(int index, const JointPose& pose);
    [[nodiscard]] float morph(int index) const;
    void set_morph(int index, float weight);
};

/// A weight for each joint: one row a block, and then the morph weights' rows. An empty mask is 1 everywhere.
using Mask = std::vector<Lanes>;

struct WeightedPose {
    const Pose* pose = nullptr;
    float weight = 1;
    std::span<const Lanes> mask;
};

Pose rest_pose(const Skeleton& skeleton);
/// From one weight for each joint. A morph weight goes with its joint.
Mask make_mask(const Skeleton& skeleton, std::span<const float> weights);
/// 1 for these joints and all below them.
Mask mask_below(const Skeleton& skeleton, std::span<const int> roots);

/// The weighted mean, joint by joint. A joint with no weight keeps its rest pose. `out` is none of the inputs.
void blend(std::span<const WeightedPose> inputs, const Pose& rest, Pose& out);
/// Moves the pose toward the layer by the layer's weight, 0 to 1.
void overlay(Pose& pose, const WeightedPose& layer);
/// Adds how the layer differs from `reference`.
void add_difference(Pose& pose, const WeightedPose& layer, const Pose& reference);
void normalize_rotations(Pose& pose);

/// One matrix for each joint. `parents` holds -1 for a root.
void to_model_space(const Pose& pose, std::span<const int> parents, std::span<Mat4> out);

}  // namespace chamfer::anim
