#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/math.hpp"

namespace chamfer {

/// A joint's place in its parent.
struct JointPose {
    Vec3 position{0};
    Quat rotation{1, 0, 0, 0};
    Vec3 scale{1};

    [[nodiscard]] Mat4 matrix() const { return compose(position, rotation, scale); }
    /// Shear is lost. A mirror becomes a negative scale along X.
    static JointPose from_matrix(const Mat4& matrix);
};

struct Joint {
    std::string name;
    int parent = -1;
    JointPose rest;
};

/// How far the mesh at a joint is moved toward one of its morph targets.
struct MorphWeight {
    std::string name;
    int joint = 0;
    float rest = 0;
};

/// Every node of a model, whether a skin uses it or not. Parents come before their children.
struct Skeleton {
    std::vector<Joint> joints;
    std::vector<MorphWeight> morphs;  ///< Those of one joint are neighbours.

    [[nodiscard]] std::optional<int> find(std::string_view name) const;
    [[nodiscard]] std::vector<std::string> names() const;
    /// Each joint's rest pose in model space.
    [[nodiscard]] std::vector<Mat4> rest_matrices() const;
};

}  // namespace chamfer
