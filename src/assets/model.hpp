#pragma once

#include "assets/clip.hpp"
#include "assets/mesh.hpp"
#include "assets/skeleton.hpp"
#include "assets/surface.hpp"

namespace chamfer {

/// The joints that move a mesh's vertices.
struct Skin {
    std::vector<int> joints;
    std::vector<Mat4> inverse_binds;  ///< From the mesh's space to each joint's.

    bool operator==(const Skin&) const = default;
};

/// One mesh with one surface, at one joint.
struct ModelPart {
    std::shared_ptr<const Mesh> mesh;
    std::shared_ptr<const Surface> surface;
    int joint = 0;  ///< Places it, unless it has a skin.
    int skin = -1;
    int first_morph = 0;  ///< Where its mesh's weights begin among the skeleton's.
};

/// In metres, with Y up.
struct Model : Object {
    Skeleton skeleton;
    std::vector<ModelPart> parts;
    std::vector<Skin> skins;
    std::vector<Clip> clips;
    int skinned_joints = 0;  ///< How many joints the file's skins list.
    int textures = 0;        ///< How many images its materials name.

    /// Three corners for each triangle, anticlockwise, given each joint in model space and each morph weight.
    [[nodiscard]] std::vector<Vec3> triangles(std::span<const Mat4> joints, std::span<const float> morphs) const;
    [[nodiscard]] std::vector<Vec3> rest_triangles() const;

    static constexpr std::string_view doc = "Meshes, a skeleton and clips, from a glTF, FBX or OBJ file.";
};

Bounds bounds_of(std::span<const Vec3> points);

}  // namespace chamfer
