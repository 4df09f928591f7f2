#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "reflect/value.hpp"

namespace chamfer {

struct Vertex {
    Vec3 position{0};
    Vec3 normal{0};   ///< Zero: each triangle is shaded flat.
    Vec4 tangent{0};  ///< Along u; w is ±1, and the bitangent is cross(normal, tangent) · w. Zero: derived when drawn.
    Vec2 uv{0};       ///< From the picture's top left.
    Vec2 second_uv{0};
    Vec4 color{1};  ///< Linear.
};

struct VertexSkin {
    std::array<std::uint16_t, 4> joints{};  ///< Indices into a draw's joint matrices.
    Vec4 weights{1, 0, 0, 0};               ///< Those of all a vertex's sets sum to 1.
};

/// What a morph target adds to each vertex at weight 1.
struct MorphTarget {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;   ///< May be empty.
    std::vector<Vec3> tangents;  ///< Likewise.
};

/// What a mesh's indices make: three, two or one of them each.
enum class Topology { triangles, lines, points };

/// Triangles, anticlockwise from outside; or a model's lines or points, one pixel wide. After changing one, call
/// `finish`.
struct Mesh : Object {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    /// None, or a set of one for each vertex. Further sets follow where more than four joints move a vertex.
    std::vector<VertexSkin> skin;
    std::vector<MorphTarget> morphs;
    Topology topology = Topology::triangles;

    Bounds bounds;                     ///< At rest.
    std::vector<Bounds> joint_bounds;  ///< At rest, of the vertices that each joint moves.
    std::vector<float> morph_reach;    ///< The furthest that each target moves a vertex.

    [[nodiscard]] std::size_t memory_bytes() const override;
    [[nodiscard]] std::size_t skin_sets() const { return vertices.empty() ? 0 : skin.size() / vertices.size(); }
    /// Works out the bounds and raises the revision. With no indices, every three vertices make a triangle.
    void finish();
    /// A box that holds every vertex in this pose, in the mesh's own space.
    [[nodiscard]] Bounds posed_bounds(std::span<const Mat4> joints, std::span<const float> morph_weights) const;

    static constexpr std::string_view doc = "Triangles to draw.";
};

/// One metre square in the XY plane, facing +Z. These shapes are centred on the origin.
Mesh make_quad();
/// One metre each way.
Mesh make_cube();
/// One metre across.
Mesh make_sphere(int rings = 24);

}  // namespace chamfer
