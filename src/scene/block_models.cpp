#include "scene/block_models.hpp"

namespace chamfer::scene {
namespace {

voxel::FilePiece piece_for(const Surface& surface, int part) {
    voxel::FilePiece piece{.surface = {.color = surface.color, .roughness = surface.roughness}};
    // Blocks have no maps for these, and without its map a factor of 1 would hold all over.
    if (!surface.metallic_roughness_texture) piece.surface.metallic = surface.metallic;
    if (!surface.emissive_texture) piece.surface.emissive = surface.emissive;
    piece.surface.transparency = surface.alpha == AlphaMode::blend    ? voxel::Transparency::blend
                                 : surface.alpha == AlphaMode::cutout ? voxel::Transparency::cutout
                                                                      : voxel::Transparency::opaque;
    if (!surface.texture) return piece;
    piece.part = part;
    if (surface.texture->sampling.filter == Filter::linear) piece.surface.filter = voxel::TextureFilter::linear;
    return piece;
}

/// `posed` has the corners of each of the part's copies, in the order of its indices.
void add_quads(const Mesh& mesh, const Surface& surface, const Mat4& matrix, std::span<const Vec3> posed,
               std::vector<voxel::ModelQuad>& quads) {
    const bool mirrors = glm::determinant(matrix) < 0;
    const glm::mat3 for_normals = glm::transpose(glm::inverse(glm::mat3(matrix)));
    const TexturePlace place = surface.places ? surface.places->color : TexturePlace();
    for (std::size_t first = 0; first < posed.size(); first += 3) {
        const Vec3 flat = glm::cross(posed[first + 1] - posed[first], posed[first + 2] - posed[first]);
        if (!std::isnormal(glm::length(flat))) continue;
        voxel::ModelQuad quad{.two_sided = surface.double_sided};
        for (std::size_t i = 0; i < 4; ++i) {
            const std::size_t at = first + std::min(i, 2UZ);
            const Vertex& vertex = mesh.vertices[mesh.indices[mirrors ? posed.size() - 1 - at : at]];
            const Vec3 normal = for_normals * vertex.normal;
            const Vec2 uv = place.matrix * Vec3(place.on_second_uv ? vertex.second_uv : vertex.uv, 1);
            quad.corners[i] = {posed[at], glm::normalize(std::isnormal(glm::length(normal)) ? normal : flat),
                               uv * surface.uv_scale + surface.uv_offset, vertex.color};
        }
        const Vec3 one = posed[first + 1] - posed[first], another = posed[first + 2] - posed[first];
        const Vec2 along_one = quad.corners[1].uv - quad.corners[0].uv,
                   along_another = quad.corners[2].uv - quad.corners[0].uv;
        const Vec3 right = (one * along_another.y - another * along_one.y) /
                           (along_one.x * along_another.y - along_another.x * along_one.y);
        quad.tangent = glm::normalize(std::isnormal(glm::length(right)) ? right : one);
        quads.push_back(quad);
    }
}

bool is_hidden_joint(const Model& model, int joint) {
    while (joint >= 0 && !std::ranges::contains(model.hidden_joints, joint))
        joint = model.skeleton.joints[joint].parent;
    return joint >= 0;
}

void fit_into_cell(voxel::ModelFile& file) {
    Bounds all;
    for (const voxel::FilePiece& piece : file.pieces)
        for (const voxel::ModelQuad& quad : piece.quads)
            for (const voxel::ModelCorner& corner : quad.corners) all.add(corner.position);
    const float scale = 1 / std::max({1.0f, all.size().x, all.size().y, all.size().z});
    const Vec3 shift = glm::min(glm::max(Vec3(0.5f, 0, 0.5f), -all.min * scale), 1.0f - all.max * scale);
    for (voxel::FilePiece& piece : file.pieces)
        for (voxel::ModelQuad& quad : piece.quads)
            for (voxel::ModelCorner& corner : quad.corners)
                corner.position = glm::clamp(corner.position * scale + shift, 0.0f, 1.0f);
}

}  // namespace

Result<voxel::ModelFile> block_model_of(const Model& model) {
    std::size_t triangles = 0;
    for (const ModelPart& part : model.parts) triangles += part.mesh->indices.size() / 3 * part.places().size();
    if (triangles > voxel::max_model_quads)
        return fail(fmt::format("{} triangles are too many for a block", triangles),
                    fmt::format("keep to {}, or spawn it as an entity", voxel::max_model_quads));

    const std::vector<Mat4> joints = model.skeleton.rest_matrices();
    const std::vector<Vec3> posed = model.rest_triangles();
    const Surface plain;
    voxel::ModelFile file;
    std::vector<const Surface*> surfaces;
    for (std::size_t index = 0, done = 0; index < model.parts.size(); ++index) {
        const ModelPart& part = model.parts[index];
        const Surface& surface = part.surface ? *part.surface : plain;
        const std::size_t piece = std::ranges::find(surfaces, &surface) - surfaces.begin();
        if (piece == surfaces.size()) {
            surfaces.push_back(&surface);
            file.pieces.push_back(piece_for(surface, static_cast<int>(index)));
        }
        for (const Mat4& place : part.places()) {
            const std::span corners = std::span(posed).subspan(done, part.mesh->indices.size());
            done += corners.size();
            const Skin* skin = part.skin < 0 ? nullptr : &model.skins[part.skin];
            const Mat4 matrix = skin ? joints[skin->joints[0]] * skin->inverse_binds[0] : joints[part.joint] * place;
            if (!is_hidden_joint(model, part.joint))
                add_quads(*part.mesh, surface, matrix, corners, file.pieces[piece].quads);
        }
    }
    std::erase_if(file.pieces, [](const voxel::FilePiece& piece) { return piece.quads.empty(); });
    if (file.pieces.empty()) return fail("this model has no triangles", "give a file that has a mesh");
    fit_into_cell(file);
    return file;
}

}  // namespace chamfer::scene
