#include "voxel/shape.hpp"

#include <cassert>

namespace chamfer::voxel {
namespace {

IVec3 cross(const IVec3& a, const IVec3& b) {
    return glm::cross(Vec3(a), Vec3(b));
}

/// Where the unit X, Y and Z go.
using Axes = std::array<IVec3, 3>;

IVec3 apply(const Axes& axes, const IVec3& vector) {
    return axes[0] * vector.x + axes[1] * vector.y + axes[2] * vector.z;
}

/// Six ways for the top to point, each with four turns about it.
std::array<Axes, rotation_count> make_rotations() {
    const std::array<IVec3, 6> tops{{{0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}, {1, 0, 0}, {-1, 0, 0}}};
    const std::array<IVec3, 6> rights{{{1, 0, 0}, {1, 0, 0}, {-1, 0, 0}, {1, 0, 0}, {0, 0, 1}, {0, 0, -1}}};
    std::array<Axes, rotation_count> rotations;
    for (int rotation = 0; rotation < rotation_count; ++rotation) {
        const IVec3 top = tops[rotation / 4];
        IVec3 right = rights[rotation / 4];

        for (int turn = 0; turn < rotation % 4; ++turn) right = cross(top, right);
        rotations[rotation] = {right, top, cross(right, top)};
    }
    return rotations;
}

const std::array<Axes, rotation_count>& rotations() {
    static const auto table = make_rotations();
    return table;
}

int rotation_with(const Axes& axes) {
    return static_cast<int>(std::ranges::find(rotations(), axes) - rotations().begin());
}

std::array<FaceFrame, direction_count> make_frames() {
    std::array<FaceFrame, direction_count> frames;
    int count = 0;
    // Of each opposite pair, one swaps u and v or runs u backward; a merged face always grows toward +X, +Y and +Z.
    const auto add_sides = [&](const IVec3& u, const IVec3& v) {
        frames[count++] = {cross(u, v), cross(u, v), u, v};
        frames[count++] = {cross(v, u), IVec3(0), v, u};
    };
    const auto add_cuts = [&](const IVec3& diagonal, const IVec3& v) {
        for (const IVec3& u : {diagonal, -diagonal}) frames[count++] = {cross(u, v), glm::max(-u, 0), u, v};
    };
    const Axes unit = rotations()[0];
    for (int axis = 0; axis < 3; ++axis) add_sides(unit[(axis + 1) % 3], unit[(axis + 2) % 3]);
    for (int axis = 0; axis < 3; ++axis)
        for (const int sign : {1, -1}) add_cuts(unit[(axis + 1) % 3] + sign * unit[(axis + 2) % 3], unit[axis]);
    return frames;
}

Vec3 point_on(const FaceFrame& frame, const Vec2& at) {
    return Vec3(frame.origin) + at.x * Vec3(frame.u) + at.y * Vec3(frame.v);
}

Quarters quarters_inside(const HalfShape& shape, int side, const IVec3& shift) {
    const std::array<Vec2, 4> middles{{{0.5f, 0.25f}, {0.75f, 0.5f}, {0.5f, 0.75f}, {0.25f, 0.5f}}};
    Quarters quarters = 0;
    for (int i = 0; i < 4; ++i)
        if (shape.contains(point_on(face_frame(side), middles[i]) + Vec3(shift))) quarters |= 1 << i;
    return quarters;
}

HalfShape make_shape(const IVec3& inward) {
    HalfShape shape{.inward = inward, .cut = direction_of(-inward)};
    int planes = 0, triangles = 0, corners = 0;
    const auto add_face = [&](int direction, Quarters quarters) {
        const Polygon polygon = polygon_of(direction, quarters);
        const Vec3 normal = glm::normalize(Vec3(face_frame(direction).toward));
        shape.planes.at(planes++) = {normal, glm::dot(normal, polygon.corners[0])};
        for (int i = 2; i < polygon.count; ++i)
            shape.triangles.at(triangles++) = {polygon.corners[0], polygon.corners[i - 1], polygon.corners[i]};
        if (polygon.count == 3)
            for (int i = 0; i < 3; ++i) shape.corners.at(corners++) = polygon.corners[i];
    };
    add_face(shape.cut, whole_side);
    for (int side = 0; side < side_count; ++side) {
        shape.covers[side] = quarters_inside(shape, side, IVec3(0));
        shape.hides[side] = quarters_inside(shape, opposite(side), face_frame(side).toward);
        if (shape.covers[side]) add_face(side, shape.covers[side]);
    }
    return shape;
}

}  // namespace

const FaceFrame& face_frame(int direction) {
    static const auto frames = make_frames();
    return frames[direction];
}

int direction_of(const IVec3& toward) {
    int direction = 0;
    while (direction < direction_count && face_frame(direction).toward != toward) ++direction;
    assert(direction < direction_count);
    return direction;
}

Polygon polygon_of(int direction, Quarters quarters) {
    // Quarter i lies between the corners i and i + 1.
    const std::array<Vec2, 4> square{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    const int covered = std::popcount(quarters);
    int first = 0;
    while (covered % 4 != 0 && (!(quarters >> first & 1) || quarters >> (first + 3) % 4 & 1)) ++first;
    Polygon polygon{.count = covered == 4 ? 4 : covered == 0 ? 0 : 3};
    for (int i = 0; i < polygon.count; ++i)
        polygon.corners[i] = point_on(face_frame(direction), i > covered ? Vec2(0.5f) : square[(first + i) % 4]);
    return polygon;
}

const HalfShape& half_shape(int rotation, Half half) {
    static const auto shapes = [] {
        std::array<std::array<HalfShape, 2>, rotation_count> table;
        for (int i = 0; i < rotation_count; ++i)
            table[i] = {make_shape(rotate(i, {1, 0, 1})), make_shape(rotate(i, {-1, 0, -1}))};
        return table;
    }();
    return shapes[rotation][static_cast<int>(half)];
}

Half half_at(int rotation, const Vec3& point) {
    return half_shape(rotation, Half::a).contains(point) ? Half::a : Half::b;
}

IVec3 rotate(int rotation, const IVec3& vector) {
    return apply(rotations()[rotation], vector);
}

int compose_rotations(int first, int second) {
    const Axes& axes = rotations()[first];
    return rotation_with({rotate(second, axes[0]), rotate(second, axes[1]), rotate(second, axes[2])});
}

int rotation_about(int axis, int quarter_turns) {
    Axes axes = rotations()[0];
    const IVec3 pivot = axes[axis];
    for (int turn = 0; turn < (quarter_turns & 3); ++turn)
        for (IVec3& vector : axes) vector = cross(pivot, vector) + pivot * dot(pivot, vector);
    return rotation_with(axes);
}

int rotation_toward(const IVec3& inward) {
    const auto place = [](const IVec3& toward) { return dot(toward + 1, {1, 3, 9}); };
    static const auto table = [&] {
        std::array<int, 27> rotations;
        rotations.fill(-1);
        for (int i = rotation_count - 1; i >= 0; --i) rotations[place(half_shape(i, Half::a).inward)] = i;
        return rotations;
    }();
    assert(CellBox({IVec3(-1), IVec3(1)}).contains(inward) && table[place(inward)] >= 0);
    return table[place(inward)];
}

int ramp_rotation(const Vec3& facing) {
    if (std::abs(facing.x) > std::abs(facing.z)) return rotation_toward({facing.x > 0 ? 1 : -1, -1, 0});
    return rotation_toward({0, -1, facing.z > 0 ? 1 : -1});
}

}  // namespace chamfer::voxel
