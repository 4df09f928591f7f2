#pragma once

#include "render/scene/scene_data.hpp"

namespace chamfer::render {

/// Where the meshes of the frame before stood, and how they were posed.
class EarlierPoses {
public:
    struct Pose {
        std::uint64_t entity;
        const Mesh* mesh;  ///< Only compared.
        Mat4 matrix;       ///< To that frame.
        std::uint32_t first_joint, joint_count, first_morph, morph_count;
    };

    /// For each of the frame's meshes, its pose before if that was another, or else null.
    [[nodiscard]] std::vector<const Pose*> changed_in(const draw::Frame& frame) const;
    void remember(const draw::Frame& frame);

    Point origin{0};
    Vec3 eye{0};
    std::vector<Mat4> joints;
    std::vector<float> morph_weights;

private:
    [[nodiscard]] bool differs(const Pose& pose, const draw::Frame& frame, const draw::MeshDraw& now) const;

    std::vector<Pose> poses_;
};

}  // namespace chamfer::render
