#include "assets/model.hpp"
#include <set>
#include "core/bytes_of.hpp"

namespace chamfer {
namespace {

void add_corners(const ModelPart& part, std::span<const Mat4> palette, std::span<const float> morphs,
                 std::vector<Vec3>& corners) {
    const Mesh& mesh = *part.mesh;
    std::vector<Vec3> posed(mesh.vertices.size());
    for (std::size_t i = 0; i < posed.size(); ++i) {
        Vec3 position = mesh.vertices[i].position;
        for (std::size_t k = 0; k < mesh.morphs.size(); ++k)
            position += mesh.morphs[k].positions[i] * morphs[part.first_morph + k];
        for (std::size_t set = 0; set < (part.skin < 0 ? 1 : mesh.skin_sets()); ++set) {
            const VertexSkin skin = part.skin < 0 ? VertexSkin() : mesh.skin[set * posed.size() + i];
            for (int k = 0; k < 4; ++k) posed[i] += Vec3(palette[skin.joints[k]] * Vec4(position, 1)) * skin.weights[k];
        }
    }
    const std::size_t first = corners.size();
    for (const std::uint32_t index : mesh.indices) corners.push_back(posed[index]);
    if (glm::determinant(palette[0]) < 0) std::ranges::reverse(std::span(corners).subspan(first));
}

std::vector<Vec3> corners_in(const Model& model, std::span<const Mat4> joints, std::span<const float> morphs,
                             bool only_triangles) {
    std::vector<Vec3> corners;
    std::vector<Mat4> palette;
    for (const ModelPart& part : model.parts) {
        if (only_triangles && part.mesh->topology != Topology::triangles) continue;
        for (const Mat4& place : part.places()) {
            palette.clear();
            if (part.skin < 0) palette.push_back(joints[part.joint] * place);
            for (std::size_t i = 0; part.skin >= 0 && i < model.skins[part.skin].joints.size(); ++i)
                palette.push_back(joints[model.skins[part.skin].joints[i]] * model.skins[part.skin].inverse_binds[i]);
            add_corners(part, palette, morphs, corners);
        }
    }
    return corners;
}

std::vector<float> rest_weights(const Skeleton& skeleton) {
    std::vector<float> weights;
    weights.reserve(skeleton.morphs.size());
    for (const MorphWeight& morph : skeleton.morphs) weights.push_back(morph.rest);
    return weights;
}

}  // namespace

std::span<const Mat4> ModelPart::places() const {
    static const Mat4 in_place(1);
    return copies ? std::span(*copies) : std::span(&in_place, 1);
}

std::vector<Vec3> Model::triangles(std::span<const Mat4> joints, std::span<const float> morphs) const {
    return corners_in(*this, joints, morphs, true);
}

std::vector<Vec3> Model::rest_triangles() const {
    return triangles(skeleton.rest_matrices(), rest_weights(skeleton));
}

Bounds Model::bounds(std::span<const Mat4> joints, std::span<const float> morphs) const {
    return bounds_of(corners_in(*this, joints, morphs, false));
}

Bounds Model::rest_bounds() const {
    return bounds(skeleton.rest_matrices(), rest_weights(skeleton));
}

std::size_t Model::memory_bytes() const {
    std::size_t bytes = bytes_of(parts, skeleton.joints);
    std::set<const Object*> shared;
    const auto add_textures = [&](const Surface& surface) {
        shared.insert({surface.texture.get(), surface.metallic_roughness_texture.get(), surface.normal_texture.get(),
                       surface.occlusion_texture.get(), surface.emissive_texture.get(),
                       surface.transmission_texture.get()});
    };
    for (const ModelPart& part : parts) {
        shared.insert(part.mesh.get());
        if (part.surface) add_textures(*part.surface);
        for (const auto& [variant, surface] : part.variants) add_textures(*surface);
    }
    for (const Object* object : shared) bytes += object != nullptr ? object->memory_bytes() : 0;
    for (const Clip& clip : clips)
        for (const Track& track : clip.tracks) bytes += bytes_of(track.times, track.values);
    return bytes;
}

Bounds bounds_of(std::span<const Vec3> points) {
    Bounds box;
    for (const Vec3& point : points) box.add(point);
    return box;
}

}  // namespace chamfer
