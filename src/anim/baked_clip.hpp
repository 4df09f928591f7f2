#pragma once

#include "anim/pose.hpp"
#include "assets/clip.hpp"

namespace chamfer::anim {

/// A clip laid out for playing on one skeleton. All its tracks share one timeline, dense enough that a straight
/// line between frames follows arcs and curves, so a sample is one search and one pass over two frames.
struct BakedClip {
    std::string name;
    float duration = 0;
    Pose first;                    ///< The pose at time 0. Joints without a track are at rest.
    std::vector<int> moving_rows;  ///< The rows of a pose that change.
    std::vector<float> times;      ///< At least two.
    std::vector<Lanes> frames;     ///< For each time, the moving rows.
};

BakedClip bake_clip(const Clip& clip, const Skeleton& skeleton);
/// A time outside the clip gives its nearer end.
void sample_clip(const BakedClip& clip, float time, Pose& out);
JointPose sample_joint(const BakedClip& clip, float time, int joint);

/// A clip made for `source`, with its tracks given to the joints of the same name in `target`.
/// The names that `target` lacks are added to `unmatched`.
Clip rebind_clip(const Clip& clip, const Skeleton& source, const Skeleton& target, std::vector<std::string>& unmatched);

}  // namespace chamfer::anim
