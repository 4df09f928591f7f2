#pragma once

#include <assimp/scene.h>

#include "import/model.hpp"
#include "import/model/common.hpp"

// The steps from Assimp's scene to a Model. Only the files in this folder include this.
namespace chamfer::importer {

enum class ModelFormat { fbx, obj };

struct ModelSource {
    const aiScene& scene;
    Path path;
    ModelFormat format;
    float metres = 1;  ///< In one of the file's units.
    Mat4 axes{1};      ///< From the file's to ours.
};

/// The nodes that become joints.
struct NodeTree {
    Skeleton skeleton;
    /// For each joint: the helper nodes above it, such as FBX's pivots, which are folded into it; then its own.
    std::vector<std::vector<const aiNode*>> chains;
    std::map<std::string, int, std::less<>> joints;  ///< By Assimp's name.
};

Result<NodeTree> read_nodes(const ModelSource& source);
Result<std::vector<Clip>> read_clips(const ModelSource& source, const NodeTree& tree);

struct Material {
    std::shared_ptr<const Surface> surface;
    unsigned uv_set = 0;
    unsigned second_uv_set = 1;
    glm::mat3x2 uv_matrix{1, 0, 0, -1, 0, 1};  ///< From Assimp's coordinates, which start at the bottom left.
};

struct Materials {
    std::map<unsigned, Material> in_use;
    int images = 0;
};

Materials read_materials(const ModelSource& source);

inline Vec3 to_vec3(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

inline Mat4 to_matrix(const aiMatrix4x4& m, float metres) {
    return {m.a1, m.b1, m.c1, 0, m.a2,          m.b2,          m.c2,          0,
            m.a3, m.b3, m.c3, 0, m.a4 * metres, m.b4 * metres, m.c4 * metres, 1};
}

}  // namespace chamfer::importer
