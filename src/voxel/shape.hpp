#pragma once

#include <array>

#include "voxel/cell.hpp"

// The one table of half shapes, from which meshes, collision, ray casts and light all come.
// Points are measured from the cell's lowest corner.
namespace chamfer::voxel {

/// Directions 0-5 are the sides +X, -X, +Y, -Y, +Z, -Z; 6-17 are the ways that a cut can face.
inline constexpr int side_count = 6;
inline constexpr int direction_count = 18;
constexpr int opposite(int direction) {
    return direction ^ 1;
}

/// GLM has none for whole numbers.
inline int dot(const IVec3& a, const IVec3& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/// The rectangle that faces one way in a cell: origin + s * u + t * v, with u x v along `toward`.
struct FaceFrame {
    IVec3 toward;  ///< Not normalised.
    IVec3 origin;
    IVec3 u;  ///< Diagonal for a cut.
    IVec3 v;
};
const FaceFrame& face_frame(int direction);
int direction_of(const IVec3& toward);

/// The diagonals cut a side into four quarters, and a mask has a bit for each: those that touch t = 0, s = 1, t = 1
/// and s = 0 of the side's frame.
using Quarters = std::uint8_t;
inline constexpr Quarters whole_side = 15;

/// The corners of a convex polygon, anticlockwise from outside.
struct Polygon {
    std::array<Vec3, 4> corners{};
    int count = 0;
};
/// What a mask covers: a square, half of it or a quarter. A cut is always whole.
Polygon polygon_of(int direction, Quarters quarters);

/// Inside is dot(normal, point) <= offset.
struct Plane {
    Vec3 normal;
    float offset = 0;
};

struct HalfShape {
    IVec3 inward;                               ///< The half is where dot(point - centre, inward) >= 0.
    int cut = 0;                                ///< The direction that its cut faces.
    std::array<Quarters, side_count> covers{};  ///< Of each of its cell's sides.
    /// The same quarters as the neighbour on that side numbers them, so what shows is `covers & ~hides` of the other.
    std::array<Quarters, side_count> hides{};
    std::array<Vec3, 6> corners;
    std::array<Plane, 5> planes;                   ///< The cut comes first.
    std::array<std::array<Vec3, 3>, 8> triangles;  ///< Anticlockwise from outside.

    [[nodiscard]] bool contains(const Vec3& point) const { return glm::dot(point - 0.5f, Vec3(inward)) >= 0; }
};
const HalfShape& half_shape(int rotation, Half half);
/// The half that holds a point of the cell.
Half half_at(int rotation, const Vec3& point);

/// Takes a vector from the unrotated cell to the world.
IVec3 rotate(int rotation, const IVec3& vector);
/// `first`, and then `second`.
int compose_rotations(int first, int second);
/// Quarter turns anticlockwise about +X, +Y or +Z (axis 0, 1 or 2).
int rotation_about(int axis, int quarter_turns);
/// The first rotation whose half A lies toward a diagonal such as (1, -1, 0).
int rotation_toward(const IVec3& inward);
/// The rotation whose half A is a ramp that rises the way one faces.
int ramp_rotation(const Vec3& facing);

}  // namespace chamfer::voxel
