#include "render/scene/earlier_poses.hpp"

namespace chamfer::render {
namespace {

template <class T>
bool ranges_differ(const std::vector<T>& a, std::size_t in_a, const std::vector<T>& b, std::size_t in_b,
                   std::size_t count) {
    if (count == 0 || in_a + count > a.size() || in_b + count > b.size()) return false;
    return !std::ranges::equal(std::span(a).subspan(in_a, count), std::span(b).subspan(in_b, count));
}

}  // namespace

bool EarlierPoses::differs(const Pose& pose, const draw::Frame& frame, const draw::MeshDraw& now) const {
    if (pose.joint_count != now.joint_count || pose.morph_count != now.morph_count) return false;
    Mat4 matrix = pose.matrix;
    matrix[3] += Vec4(origin - frame.origin, 0);
    // What is held has depths that say nothing of where it is.
    return now.is_held || matrix != now.matrix ||
           ranges_differ(joints, pose.first_joint, frame.joints, now.first_joint, now.joint_count) ||
           ranges_differ(morph_weights, pose.first_morph, frame.morph_weights, now.first_morph, now.morph_count);
}

std::vector<const EarlierPoses::Pose*> EarlierPoses::changed_in(const draw::Frame& frame) const {
    const auto is_pose_of = [](const Pose& pose, const draw::MeshDraw& one) {
        return pose.entity == one.entity && pose.mesh == one.mesh.get();
    };
    // Nearly always the list is as it was. From where it is not, an entity's draws of one mesh are paired in order.
    const std::size_t alike = std::ranges::mismatch(poses_, frame.meshes, is_pose_of).in1 - poses_.begin();
    std::multimap<std::pair<std::uint64_t, const Mesh*>, const Pose*> rest;
    for (const Pose& pose : std::span(poses_).subspan(alike)) rest.emplace(std::pair(pose.entity, pose.mesh), &pose);

    std::vector<const Pose*> changed(frame.meshes.size());
    for (std::size_t i = 0; i < changed.size(); ++i) {
        const draw::MeshDraw& now = frame.meshes[i];
        const Pose* pose = i < alike ? &poses_[i] : nullptr;
        if (pose == nullptr) {
            const auto found = rest.lower_bound({now.entity, now.mesh.get()});
            if (found != rest.end() && is_pose_of(*found->second, now)) pose = rest.extract(found).mapped();
        }
        if (pose != nullptr && differs(*pose, frame, now)) changed[i] = pose;
    }
    return changed;
}

void EarlierPoses::remember(const draw::Frame& frame) {
    origin = frame.origin;
    eye = frame.eye().position;
    joints = frame.joints;
    morph_weights = frame.morph_weights;
    poses_.clear();
    for (const draw::MeshDraw& one : frame.meshes)
        poses_.push_back({one.entity, one.mesh.get(), one.matrix, one.first_joint, one.joint_count, one.first_morph,
                          one.morph_count});
}

}  // namespace chamfer::render
