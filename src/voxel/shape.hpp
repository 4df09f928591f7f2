#pragma once

#include <array>
#include <span>
#include <vector>

#include "voxel/cell.hpp"

// The one table of cells' parts, from which meshes, collision, ray casts, light and paths all come.
// Points are measured from the cell's lowest corner.
namespace chamfer::voxel {

/// A direction is a plane in the cell and a way to face. 0-5 are the sides +X, -X, +Y, -Y, +Z, -Z; then come the twelve
/// diagonals, the middles in the order of the sides, and the planes that cut each corner off.
inline constexpr int side_count = 6;
inline constexpr int first_middle = 18, first_corner_cut = 24, direction_count = 40;
inline constexpr int top_side = 2, bottom_side = 3;
constexpr int opposite(int direction) {
    return direction ^ 1;
}

/// GLM has none for whole numbers.
inline int dot(const IVec3& a, const IVec3& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/// Corners and octants are numbered x + 2 y + 4 z.
inline IVec3 corner_at(int corner) {
    return {corner & 1, corner >> 1 & 1, corner >> 2};
}

/// A rectangle in a direction's plane: origin + s * u + t * v, with u x v along `toward`. That of a corner's cut
/// reaches out of the cell, and only its first quarter is inside.
struct FaceFrame {
    IVec3 toward;  ///< Not normalised.
    Vec3 origin;
    IVec3 u;
    IVec3 v;
};
const FaceFrame& face_frame(int direction);
/// The side or the diagonal that faces that way.
int direction_of(const IVec3& toward);

/// The diagonals and midlines cut a frame into eighths, and a mask has a bit for each, anticlockwise from its origin.
using Eighths = std::uint8_t;
inline constexpr Eighths whole_side = 255;

/// A convex run of eighths: one to four of them, or all.
struct Outline {
    std::uint8_t first = 0, count = 8;

    [[nodiscard]] bool whole() const { return count == 8; }
    /// Whether an edge of it runs along a diagonal.
    [[nodiscard]] bool has_slant() const { return !whole() && (first % 2 == 0 || count % 2 == 1); }
    /// For each of its four corners, the two corners of the frame that it is midway between. A triangle's last is
    /// repeated.
    [[nodiscard]] std::array<IVec2, 4> corners() const;
    [[nodiscard]] int corner_count() const { return count == 1 || (count <= 4 && (count | first) % 2 == 0) ? 3 : 4; }
};
/// The fewest that make up a mask.
std::span<const Outline> outlines_of(Eighths eighths);

/// The corners of a convex polygon, anticlockwise from outside.
struct Polygon {
    std::array<Vec3, 4> corners{};
    int count = 0;
};

struct Patch {
    int direction = 0;
    Outline outline;

    [[nodiscard]] Polygon polygon() const;
};

/// Where dot(point - centre, normal) >= least.
struct CutPlane {
    IVec3 normal;
    float least = 0;
};

/// A or B of one shape in one rotation.
struct Part {
    CellShape shape = CellShape::prism;
    int rotation = 0;
    Half half = Half::a;

    std::array<Eighths, side_count> covers{};  ///< Of each of its cell's sides.
    /// The same eighths as the neighbour on that side numbers them, so what shows is `covers & ~hides` of the other.
    std::array<Eighths, side_count> hides{};
    std::vector<Patch> cut;
    std::array<CutPlane, 4> planes;  ///< Those of its shape's row, turned.

    std::uint8_t corners = 0;  ///< A bit for each corner of the cell that it reaches.
    std::uint16_t fills = 0;   ///< Two bits for each corner: about how many halves of the space there it fills.
    /// In half cells, how high it reaches on each upright edge of the cell, numbered x + 2 z.
    std::array<std::uint8_t, 4> heights{};
    /// Whether it holds 64 points spread through the cell, a byte for each octant; and the same for an octant's 8.
    std::uint64_t samples = 0;
    std::uint8_t coarse_samples = 0;

    /// From a bit for each of `planes` that holds.
    [[nodiscard]] bool is_where(unsigned holding) const {
        return ((holding & 3) == 3 || (holding & 12) == 12) == (half == Half::a);
    }
    /// The cut itself is A's.
    [[nodiscard]] bool contains(const Vec3& point) const;
    /// It covers the floor of its cell and none of the ceiling, as a ramp or a slab does.
    [[nodiscard]] bool is_ground() const { return covers[bottom_side] == whole_side && covers[top_side] == 0; }
    /// Whether its cut is at a slant to the axes.
    [[nodiscard]] bool slants() const {
        return cut[0].direction < first_middle || cut[0].direction >= first_corner_cut;
    }
    /// The cut, and then the sides.
    [[nodiscard]] std::vector<Patch> surface() const;
};

/// By shape, then half, then rotation.
std::span<const Part> all_parts();
inline int part_number(CellShape shape, int rotation, Half half) {
    return (static_cast<int>(shape) * 2 + static_cast<int>(half)) * rotation_count + rotation;
}
inline const Part& part_of(CellShape shape, int rotation, Half half) {
    return all_parts()[part_number(shape, rotation, half)];
}
inline const Part& part_of(Cell cell, Half half) {
    return part_of(cell.shape(), cell.rotation(), half);
}
/// The part that holds a point of the cell.
Half half_at(Cell cell, const Vec3& point);
/// The cell in which this part is of one material, and the other of `rest`.
Cell cell_with(const Part& part, MaterialId material, MaterialId rest = air);

/// Takes a vector from the unrotated cell to the world.
IVec3 rotate(int rotation, const IVec3& vector);
/// `first`, and then `second`.
int compose_rotations(int first, int second);
/// Quarter turns anticlockwise about +X, +Y or +Z (axis 0, 1 or 2).
int rotation_about(int axis, int quarter_turns);
/// The cell as a mirror across an axis shows it.
Cell mirrored(Cell cell, int axis);
/// The first rotation in which a prism's A lies toward a diagonal such as (1, -1, 0).
int rotation_toward(const IVec3& inward);
/// The rotation in which a prism's A is a ramp that rises the way one faces.
int ramp_rotation(const Vec3& facing);

}  // namespace chamfer::voxel
