#pragma once

#include <span>

#include "voxel/layers.hpp"
#include "voxel/shape.hpp"

// The packed faces that the mesher writes. shaders/terrain/faces.glsl reads them.
namespace chamfer::voxel {

inline constexpr int flow_direction = 62, model_direction = 63;

/// A rectangle, or an outline within one, in eight bytes. From the lowest bit:
///     place: x 5, z 5, y 5, cells along u less one 5, along v less one 5, direction 6, partial 1
///     look:  material 12, role 3, texture turn 2, unused 2, the renderer's 1, occlusion 3 for each corner of the frame
/// A partial face has its outline where the first size would be: first eighth 3, eighths less one 2. The second is then
/// its length, along u if it is a half that spans u.
///
/// A quad of a model has `model_direction`, with its rotation for the first size, its lift for the texture turn, and
/// its number for the occlusion. A face with a connected image has its seams there.
///
/// A face of a liquid that runs has `flow_direction`, with the side of its cell for the first size. Its corners are a
/// `FlowQuad`.
struct Face {
    std::uint32_t place;
    std::uint32_t look;

    [[nodiscard]] IVec3 cell() const { return {place & 31, place >> 10 & 31, place >> 5 & 31}; }
    [[nodiscard]] int direction() const { return static_cast<int>(place >> 25 & 63); }
    [[nodiscard]] bool partial() const { return place >> 31 != 0; }
    [[nodiscard]] Outline outline() const {
        return partial() ? Outline(place >> 15 & 7, (place >> 18 & 3) + 1) : Outline();
    }
    [[nodiscard]] bool runs_along_u() const { return (place & 0x800d8000) == 0x800d8000; }
    [[nodiscard]] int length() const { return static_cast<int>(place >> 20 & 31) + 1; }
    [[nodiscard]] IVec2 size() const {
        return runs_along_u() ? IVec2(length(), 1) : IVec2(partial() ? 1 : (place >> 15 & 31) + 1, length());
    }
    [[nodiscard]] bool is_model() const { return direction() == model_direction; }
    [[nodiscard]] bool is_flow() const { return direction() == flow_direction; }
    [[nodiscard]] int flow_side() const { return static_cast<int>(place >> 15 & 7); }
    [[nodiscard]] int rotation() const { return static_cast<int>(place >> 15 & 31); }
    [[nodiscard]] int lift() const { return static_cast<int>(look >> 15 & 3); }
    [[nodiscard]] std::uint32_t quad() const { return look >> 20; }
    /// Or another of that material's looks: see `Materials::looks`.
    [[nodiscard]] MaterialId material() const { return look & 0xfff; }
    [[nodiscard]] ImageRole role() const { return static_cast<ImageRole>(look >> 12 & 7); }
    /// 3 or 4.
    [[nodiscard]] int corner_count() const { return outline().corner_count(); }
    auto operator<=>(const Face&) const = default;
};

/// Four bits each of red, green and blue lamp light and of sky light, from the lowest.
using PackedLight = std::uint16_t;
inline constexpr PackedLight open_sky = 0xf000;
/// At the four corners of a face's frame.
using FaceLight = std::array<PackedLight, 4>;
inline constexpr FaceLight daylit_face{open_sky, open_sky, open_sky, open_sky};

/// Linear brightness from 0 to 1: the lamps' in rgb, and the share of the sky's in a.
Vec4 brightness_of(PackedLight light);

struct FaceVertex {
    Vec3 position;  ///< In cells, from the chunk's lowest corner.
    Vec3 normal;
    Vec3 tangent;       ///< Toward the image's right; cross(normal, tangent) is its up.
    Vec2 uv;            ///< Repeats once a cell.
    float ambient = 1;  ///< 1 in the open, less in a crease.
    Vec4 light;         ///< As `brightness_of` gives it.
};
/// Corners 0 to 3 run anticlockwise, as the triangles 0 1 2 and 0 2 3. A triangle's corner 3 is its corner 2 again.
FaceVertex face_vertex(Face face, int corner, const FaceLight& light = daylit_face);

struct FlowCorner {
    Vec3 position{0};  ///< From its cell's lowest corner.
    Vec3 normal{0};
    Vec3 current{0};
    float froth = 0;  ///< From 0 to 1.
    PackedLight light = open_sky;

    bool operator==(const FlowCorner&) const = default;
};
using FlowQuad = std::array<FlowCorner, 4>;

struct ChunkMesh {
    std::vector<Face> faces;        ///< By pass, then by direction. Models end the last direction, and then flows.
    std::vector<FlowQuad> flows;    ///< One for each of those.
    std::vector<FaceLight> lights;  ///< One for each face, or none if all are `daylit_face`.
    /// Where each pass's directions begin in `faces`, and after them its end.
    std::array<std::uint32_t, 3 * direction_count + 1> starts{};
    /// The biomes' linear tints over its corners, numbered x + 2 z.
    std::array<Vec3, 4> tints{Vec3(1), Vec3(1), Vec3(1), Vec3(1)};

    /// The first face of a pass and direction; with `direction_count`, the end of the pass.
    [[nodiscard]] std::uint32_t start(Transparency pass, int direction = 0) const {
        return starts[static_cast<int>(pass) * direction_count + direction];
    }
    [[nodiscard]] const FlowQuad& flow_of(std::size_t face) const { return flows[face + flows.size() - faces.size()]; }
    /// The box round its faces, in cells from the chunk's lowest corner.
    [[nodiscard]] Bounds bounds() const;
    bool operator==(const ChunkMesh&) const = default;
};

/// False if, from `eye`, only the backs of a direction's faces within `bounds` can be seen.
bool may_face(int direction, const Bounds& bounds, const Vec3& eye);

/// A face of one cell at the chunk's lowest corner, with the image that the cell's rotation gives it.
Face make_face(const Patch& patch, MaterialId material, int rotation, bool upright);
/// The bits of `Face::place` that make a whole face of one cell an outline.
inline std::uint32_t place_of(Outline outline) {
    return outline.whole() ? 0 : 1U << 31 | outline.first << 15 | (outline.count - 1) << 18;
}

}  // namespace chamfer::voxel
