#include "assets/model.hpp"

namespace chamfer {

std::vector<Vec3> Model::triangles(std::span<const Mat4> joints, std::span<const float> morphs) const {
    std::vector<Vec3> corners, posed;
    std::vector<Mat4> palette;
    for (const ModelPart& part : parts) {
        const Mesh& mesh = *part.mesh;
        palette.clear();
        if (part.skin < 0) palette.push_back(joints[part.joint]);
        for (std::size_t i = 0; part.skin >= 0 && i < skins[part.skin].joints.size(); ++i)
            palette.push_back(joints[skins[part.skin].joints[i]] * skins[part.skin].inverse_binds[i]);

        posed.assign(mesh.vertices.size(), {});
        for (std::size_t i = 0; i < posed.size(); ++i) {
            Vec3 position = mesh.vertices[i].position;
            for (std::size_t k = 0; k < mesh.morphs.size(); ++k)
                position += mesh.morphs[k].positions[i] * morphs[part.first_morph + k];
            const VertexSkin skin = part.skin < 0 ? VertexSkin() : mesh.skin[i];
            for (int k = 0; k < 4; ++k) posed[i] += Vec3(palette[skin.joints[k]] * Vec4(position, 1)) * skin.weights[k];
        }
        const std::size_t first = corners.size();
        for (const std::uint32_t index : mesh.indices) corners.push_back(posed[index]);
        if (glm::determinant(palette[0]) < 0) std::ranges::reverse(std::span(corners).subspan(first));
    }
    return corners;
}

std::vector<Vec3> Model::rest_triangles() const {
    std::vector<float> weights;
    weights.reserve(skeleton.morphs.size());
    for (const MorphWeight& morph : skeleton.morphs) weights.push_back(morph.rest);
    return triangles(skeleton.rest_matrices(), weights);
}

Bounds bounds_of(std::span<const Vec3> points) {
    Bounds box;
    for (const Vec3& point : points) box.add(point);
    return box;
}

}  // namespace chamfer
