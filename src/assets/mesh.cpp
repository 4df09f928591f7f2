#include "assets/mesh.hpp"

#include <numeric>
#include "core/bytes_of.hpp"

namespace chamfer {
namespace {

void add_square(Mesh& mesh, const Vec3& centre, const Vec3& right, const Vec3& up) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const Vec2 uv : {Vec2(0, 1), Vec2(1, 1), Vec2(1, 0), Vec2(0, 0)})
        mesh.vertices.push_back({.position = centre + right * (uv.x - 0.5f) + up * (0.5f - uv.y),
                                 .normal = glm::cross(right, up),
                                 .tangent = Vec4(right, 1),
                                 .uv = uv});
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(first + corner);
}

}  // namespace

void Mesh::finish() {
    if (indices.empty()) {
        indices.resize(vertices.size() / 3 * 3);
        std::iota(indices.begin(), indices.end(), 0u);
    }
    bounds = {};
    for (const Vertex& vertex : vertices) bounds.add(vertex.position);

    joint_bounds.clear();
    for (std::size_t i = 0; i < skin_sets() * vertices.size(); ++i) {
        for (int slot = 0; slot < 4; ++slot) {
            if (skin[i].weights[slot] == 0) continue;
            const std::size_t joint = skin[i].joints[slot];
            if (joint >= joint_bounds.size()) joint_bounds.resize(joint + 1);
            joint_bounds[joint].add(vertices[i % vertices.size()].position);
        }
    }

    morph_reach.clear();
    for (const MorphTarget& target : morphs) {
        float& reach = morph_reach.emplace_back(0.0f);
        for (const Vec3& offset : target.positions) reach = std::max(reach, glm::length(offset));
    }
    ++revision;
}

Bounds Mesh::posed_bounds(std::span<const Mat4> joints, std::span<const float> morph_weights) const {
    float margin = 0;
    for (std::size_t i = 0; i < std::min(morph_weights.size(), morph_reach.size()); ++i)
        margin += std::abs(morph_weights[i]) * morph_reach[i];
    const auto grown = [&](const Bounds& box) { return Bounds{box.min - margin, box.max + margin}; };
    if (joints.empty() || joint_bounds.empty()) return grown(bounds);

    // A skinned vertex is a weighted mean of its places under each joint, so it is inside the box round them all.
    Bounds posed;
    for (std::size_t joint = 0; joint < joint_bounds.size(); ++joint) {
        if (joint_bounds[joint].empty()) continue;
        const Bounds moved = grown(joint_bounds[joint]).transformed(joints[std::min(joint, joints.size() - 1)]);
        posed.add(moved.min);
        posed.add(moved.max);
    }
    return posed;
}

Mesh make_quad() {
    Mesh mesh;
    add_square(mesh, Vec3(0), {1, 0, 0}, {0, 1, 0});
    mesh.finish();
    return mesh;
}

Mesh make_cube() {
    Mesh mesh;
    for (const Vec3 normal :
         {Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 1, 0), Vec3(0, -1, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)}) {
        const Vec3 up = normal.y == 0 ? Vec3(0, 1, 0) : Vec3(0, 0, -normal.y);
        add_square(mesh, normal * 0.5f, glm::cross(up, normal), up);
    }
    mesh.finish();
    return mesh;
}

Mesh make_sphere(int rings) {
    Mesh mesh;
    const int columns = 2 * rings;
    for (int ring = 0; ring <= rings; ++ring) {
        for (int column = 0; column <= columns; ++column) {
            const Vec2 uv = Vec2(column, ring) / Vec2(columns, rings);
            const float round = 2 * pi * uv.x, down = pi * uv.y;
            const Vec3 normal(std::sin(round) * std::sin(down), std::cos(down), std::cos(round) * std::sin(down));
            mesh.vertices.push_back({normal * 0.5f, normal, {std::cos(round), 0, -std::sin(round), 1}, uv});
            if (ring == rings || column == columns) continue;
            for (const int step : {0, columns + 1, columns + 2, 0, columns + 2, 1})
                mesh.indices.push_back(ring * (columns + 1) + column + step);
        }
    }
    mesh.finish();
    return mesh;
}

std::size_t Mesh::memory_bytes() const {
    std::size_t bytes = bytes_of(vertices, indices, skin);
    for (const MorphTarget& morph : morphs) bytes += bytes_of(morph.positions, morph.normals, morph.tangents);
    return bytes;
}

}  // namespace chamfer
