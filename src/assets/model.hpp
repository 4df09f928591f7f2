#pragma once

#include <map>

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
    /// Its surface in those of the model's variants that change it.
    std::map<int, std::shared_ptr<const Surface>> variants;
    /// If there are any, it is drawn at each of these places in its joint's space. Not with a skin.
    std::shared_ptr<const std::vector<Mat4>> copies;

    [[nodiscard]] std::span<const Mat4> places() const;
};

/// It shines along its joint's -Z.
struct ModelLight {
    enum class Kind { point, spot, directional };

    int joint = 0;
    Kind kind = Kind::point;
    Color color;
    float intensity = 1;  ///< In candela, or in lux if it is directional.
    std::optional<float> range_m;
    Angle inner, outer;  ///< From the middle of a spot light's beam to where it starts to fade, and to its edge.
};

/// It looks along its joint's -Z.
struct ModelCamera {
    int joint = 0;
    std::optional<Angle> fov;  ///< From top to bottom. Without it, it is orthographic.
    float height_m = 0;
    float near_m = 0;
    std::optional<float> far_m;
};

/// In metres, with Y up.
struct Model : Object {
    Skeleton skeleton;
    std::vector<ModelPart> parts;
    std::vector<Skin> skins;
    std::vector<Clip> clips;
    std::vector<ModelLight> lights;
    std::vector<ModelCamera> cameras;
    std::vector<std::string> variants;  ///< The names of other sets of surfaces.
    std::vector<int> hidden_joints;     ///< What is at or below these is not drawn, unless a game shows it.
    int skinned_joints = 0;             ///< How many joints the file's skins list.
    int textures = 0;                   ///< How many images its materials name.

    [[nodiscard]] std::size_t memory_bytes() const override;
    /// Three corners for each triangle, anticlockwise, given each joint in model space and each morph weight.
    [[nodiscard]] std::vector<Vec3> triangles(std::span<const Mat4> joints, std::span<const float> morphs) const;
    [[nodiscard]] std::vector<Vec3> rest_triangles() const;
    /// The box round all that it draws in that pose, lines and points too.
    [[nodiscard]] Bounds bounds(std::span<const Mat4> joints, std::span<const float> morphs) const;
    [[nodiscard]] Bounds rest_bounds() const;

    static constexpr std::string_view doc = "Meshes, a skeleton and clips, from a glTF, FBX or OBJ file.";
};

Bounds bounds_of(std::span<const Vec3> points);

}  // namespace chamfer
