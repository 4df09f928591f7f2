#include "voxel/face.hpp"

namespace chamfer::voxel {
namespace {

constexpr std::array<Vec2, 4> frame_corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

/// The image's up for a texture turn: v, then a quarter turn anticlockwise each.
IVec3 image_up(const FaceFrame& frame, int turn) {
    return (turn & 1 ? -frame.u : frame.v) * (turn & 2 ? -1 : 1);
}

struct Texturing {
    ImageRole role;
    IVec3 up;
};

Texturing unrotated_texturing(const IVec3& toward) {
    const bool diagonal = std::abs(toward.x) + std::abs(toward.y) + std::abs(toward.z) == 2;
    const ImageRole side = toward.x != 0 ? (toward.x > 0 ? ImageRole::side_x : ImageRole::left)
                                         : (toward.z > 0 ? ImageRole::side_z : ImageRole::front);
    if (toward.y == 0) return {diagonal ? ImageRole::cut : side, {0, 1, 0}};
    if (!diagonal) return {toward.y > 0 ? ImageRole::top : ImageRole::bottom, {0, 0, -toward.y}};
    return {ImageRole::cut, {-toward.x * toward.y, 1, -toward.z * toward.y}};
}

Texturing texturing(int direction, int rotation, bool upright) {
    const FaceFrame& frame = face_frame(direction);
    const IVec3 toward = frame.toward;
    // No quarter turn takes an image round a triangle, so that of a corner stays level.
    if (direction >= first_corner_cut)
        return {upright && toward.y < 0 ? ImageRole::bottom : ImageRole::cut, frame.v.y > 0 ? frame.v : -frame.v};
    if (upright) {
        const Texturing plain = unrotated_texturing(toward);
        if (plain.role != ImageRole::cut || toward.y > 0) return plain;
        return {toward.y == 0 ? ImageRole::side_x : ImageRole::bottom, plain.up};
    }
    const auto along = [&](const IVec3& axis) {
        return static_cast<int>(glm::dot(Vec3(toward), Vec3(rotate(rotation, axis))));
    };
    const Texturing local = unrotated_texturing({along({1, 0, 0}), along({0, 1, 0}), along({0, 0, 1})});
    return {local.role, rotate(rotation, local.up)};
}

/// The bits of a face that do not depend on its place or material, for each rotation and then for upright.
using Orientations = std::array<std::array<Face, direction_count>, rotation_count + 1>;

Orientations make_orientations() {
    Orientations table{};
    for (int rotation = 0; rotation <= rotation_count; ++rotation)
        for (int direction = 0; direction < direction_count; ++direction) {
            const FaceFrame& frame = face_frame(direction);
            const auto [role, up] = texturing(direction, rotation, rotation == rotation_count);
            std::uint32_t turn = 0;
            while (turn < 3 && image_up(frame, static_cast<int>(turn)) != up) ++turn;
            table[rotation][direction] = {static_cast<std::uint32_t>(direction) << 25,
                                          static_cast<std::uint32_t>(role) << 12 | turn << 15};
        }
    return table;
}

}  // namespace

Face make_face(const Patch& patch, MaterialId material, int rotation, bool upright) {
    static const Orientations orientations = make_orientations();
    const auto [direction, outline] = patch;
    Face face = orientations[upright ? rotation_count : rotation][direction];
    // The gables that ramps leave would otherwise speckle every hillside with the side's image.
    if (upright && outline.has_slant() && direction < side_count && direction / 2 != 1)
        face.look = (face.look & ~0x7000U) | static_cast<std::uint32_t>(ImageRole::cut) << 12;
    return {face.place | place_of(outline), face.look | material};
}

Vec4 brightness_of(PackedLight light) {
    const Vec4 level = Vec4(light & 15, light >> 4 & 15, light >> 8 & 15, light >> 12) / 15.0f;
    return level * level;
}

FaceVertex face_vertex(Face face, int corner, const FaceLight& light) {
    const FaceFrame& frame = face_frame(face.direction());
    const bool cuts_corner = face.direction() >= first_corner_cut;
    IVec2 between = face.outline().corners()[corner];
    const Vec2 at = (frame_corners[between.x] + frame_corners[between.y]) * 0.5f * Vec2(face.size());
    // A point is shaded as the mean of those two corners, but the tip of a corner's cut has a shade of its own.
    if (cuts_corner) between.x = between.y;
    const auto occlusion = [&](int i) { return static_cast<float>(face.look >> (20 + 3 * i) & 7); };
    const int turn = static_cast<int>(face.look >> 15 & 3);
    const Vec2 turned = (turn & 1 ? Vec2(at.y, at.x) : Vec2(at.x, cuts_corner ? -2 * at.y : -at.y));
    return {.position = Vec3(face.cell()) + frame.origin + at.x * Vec3(frame.u) + at.y * Vec3(frame.v),
            .normal = glm::normalize(Vec3(frame.toward)),
            .tangent = glm::normalize(Vec3(image_up(frame, turn + 3))),
            .uv = turned * (turn & 2 ? -1.0f : 1.0f),
            .ambient = 1 - (occlusion(between.x) + occlusion(between.y)) * 0.055f,
            .light = (brightness_of(light[between.x]) + brightness_of(light[between.y])) * 0.5f};
}

Bounds ChunkMesh::bounds() const {
    const FaceFrame* frames = &face_frame(0);
    IVec3 least(INT32_MAX), most(INT32_MIN);
    for (const Face face : faces) {
        // Plants are lifted, scattered and bent out of their cells, and liquids are stretched.
        if (face.direction() >= flow_direction) [[unlikely]] {
            least = glm::min(least, face.cell() - (face.is_flow() ? IVec3(0, 1, 0) : IVec3(1, 0, 1)));
            most = glm::max(most, face.cell() + 2);
            continue;
        }
        const FaceFrame& frame = frames[face.direction()];
        const IVec2 size = face.size();
        // That of a side is flat, and those of cuts are their cells.
        const IVec3 start = face.cell() + (face.direction() < side_count ? IVec3(frame.origin) : IVec3(0));
        const IVec3 reach = glm::abs(frame.u) * size.x + glm::abs(frame.v) * size.y;
        least = glm::min(least, start);
        most = glm::max(most, start + (face.direction() >= first_corner_cut ? IVec3(1)
                                       : face.direction() >= first_middle   ? glm::max(reach, 1)
                                                                            : reach));
    }
    return faces.empty() ? Bounds() : Bounds{least, most};
}

bool may_face(int direction, const Bounds& bounds, const Vec3& eye) {
    const Vec3 toward = face_frame(direction).toward;
    return glm::dot(toward, eye - bounds.centre()) + glm::dot(glm::abs(toward), bounds.size() * 0.5f) > 0;
}

}  // namespace chamfer::voxel
