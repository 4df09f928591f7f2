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
    if (toward.y == 0)
        return {diagonal ? ImageRole::cut : toward.x != 0 ? ImageRole::side_x : ImageRole::side_z, {0, 1, 0}};
    if (!diagonal) return {toward.y > 0 ? ImageRole::top : ImageRole::bottom, {0, 0, -toward.y}};
    return {toward.y > 0 ? ImageRole::cut : ImageRole::bottom, {-toward.x * toward.y, 1, -toward.z * toward.y}};
}

Texturing texturing(const IVec3& toward, int rotation, bool upright) {
    if (upright) {
        const Texturing plain = unrotated_texturing(toward);
        return plain.role == ImageRole::cut && toward.y == 0 ? Texturing{ImageRole::side_x, plain.up} : plain;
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
            const auto [role, up] = texturing(frame.toward, rotation, rotation == rotation_count);
            std::uint32_t turn = 0;
            while (turn < 3 && image_up(frame, static_cast<int>(turn)) != up) ++turn;
            table[rotation][direction] = {static_cast<std::uint32_t>(direction) << 25 | turn << 30,
                                          static_cast<std::uint32_t>(role) << 12};
        }
    return table;
}

}  // namespace

Face make_face(int direction, Quarters quarters, MaterialId material, int rotation, bool upright) {
    static const Orientations orientations = make_orientations();
    // The first corner, and above it 1 for half of a side or 2 for a quarter.
    constexpr std::array<std::uint32_t, 16> outlines{0, 8, 9, 4, 10, 0, 5, 0, 11, 7, 0, 0, 6, 0, 0, 0};
    Face face = orientations[upright ? rotation_count : rotation][direction];
    // The gables that ramps leave would otherwise speckle every hillside with the side's image.
    if (upright && quarters != whole_side && face_frame(direction).toward.y == 0)
        face.look = static_cast<std::uint32_t>(ImageRole::cut) << 12;
    face.look |= material | outlines[quarters] << 15;
    return face;
}

Vec4 brightness_of(PackedLight light) {
    const Vec4 level = Vec4(light & 15, light >> 4 & 15, light >> 8 & 15, light >> 12) / 15.0f;
    return level * level;
}

FaceVertex face_vertex(Face face, int corner, const FaceLight& light) {
    const FaceFrame& frame = face_frame(face.direction());
    const int outline = static_cast<int>(face.look >> 17 & 3);
    const int step = outline == 0 ? corner : std::min(corner, 2);
    const int index = (static_cast<int>(face.look >> 15) + step) & 3;
    // A quarter's tip is the middle of the side, and is shaded as the middle of the diagonal through its first corner.
    const int across = outline == 2 && step == 2 ? index ^ 2 : index;
    const Vec2 at = (frame_corners[index] + frame_corners[across]) * 0.5f * Vec2(face.size());
    const auto occlusion = [&](int i) { return static_cast<float>(face.look >> (20 + 3 * i) & 7); };
    const int turn = static_cast<int>(face.place >> 30);
    const Vec2 turned = (turn & 1 ? Vec2(at.y, at.x) : Vec2(at.x, -at.y)) * (turn & 2 ? -1.0f : 1.0f);
    return {.position = Vec3(face.cell() + frame.origin) + at.x * Vec3(frame.u) + at.y * Vec3(frame.v),
            .normal = glm::normalize(Vec3(frame.toward)),
            .tangent = glm::normalize(Vec3(image_up(frame, turn + 3))),
            .uv = turned,
            .ambient = 1 - (occlusion(index) + occlusion(across)) * 0.055f,
            .light = (brightness_of(light[index]) + brightness_of(light[across])) * 0.5f};
}

Bounds ChunkMesh::bounds() const {
    const FaceFrame* frames = &face_frame(0);
    IVec3 least(INT32_MAX), most(INT32_MIN);
    for (const Face face : faces) {
        const FaceFrame& frame = frames[face.direction()];
        const IVec3 start = face.cell() + frame.origin, end = start + frame.u * face.size().x + frame.v * face.size().y;
        least = glm::min(least, glm::min(start, end));
        most = glm::max(most, glm::max(start, end));
    }
    return faces.empty() ? Bounds() : Bounds{least, most};
}

bool may_face(int direction, const Bounds& bounds, const Vec3& eye) {
    const Vec3 toward = face_frame(direction).toward;
    return glm::dot(toward, eye - bounds.centre()) + glm::dot(glm::abs(toward), bounds.size() * 0.5f) > 0;
}

}  // namespace chamfer::voxel
