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
    const auto add_squares = [&](const IVec3& u, const IVec3& v, float inset) {
        frames[count++] = {cross(u, v), Vec3(cross(u, v)) * (1 - inset), u, v};
        frames[count++] = {cross(v, u), Vec3(cross(u, v)) * inset, v, u};
    };
    const auto add_diagonals = [&](const IVec3& diagonal, const IVec3& v) {
        for (const IVec3& u : {diagonal, -diagonal}) frames[count++] = {cross(u, v), glm::max(-u, 0), u, v};
    };
    const Axes unit = rotations()[0];
    for (int axis = 0; axis < 3; ++axis) add_squares(unit[(axis + 1) % 3], unit[(axis + 2) % 3], 0);
    for (int axis = 0; axis < 3; ++axis)
        for (const int sign : {1, -1}) add_diagonals(unit[(axis + 1) % 3] + sign * unit[(axis + 2) % 3], unit[axis]);
    for (int axis = 0; axis < 3; ++axis) add_squares(unit[(axis + 1) % 3], unit[(axis + 2) % 3], 0.5f);
    // From the triangle's level edge, through its tip at the middle of the frame.
    for (int corner = 0; corner < 8; ++corner)
        for (const int facing : {1, -1}) {
            const IVec3 out = corner_at(corner) * 2 - 1;
            const IVec3 u = IVec3(-out.z, 0, out.x) * out.y * facing;
            frames[count++] = {out * facing, glm::max(-u, 0) + IVec3(0, corner_at(corner).y, 0), u,
                               out * IVec3(1, -2, 1)};
        }
    return frames;
}

constexpr std::array<Vec2, 4> unit_square{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

Vec3 point_on(const FaceFrame& frame, const Vec2& at) {
    return frame.origin + at.x * Vec3(frame.u) + at.y * Vec3(frame.v);
}

/// The eighths of a direction's frame whose middles pass a test.
Eighths eighths_where(int direction, const auto& test) {
    Eighths eighths = 0;
    for (std::uint8_t eighth = 0; eighth < 8; ++eighth) {
        const auto [a, b, c, same] = Patch{direction, {eighth, 1}}.polygon().corners;
        if (test((a + b + c) / 3.0f)) eighths |= 1 << eighth;
    }
    return eighths;
}

void find_surface(Part& part) {
    for (int side = 0; side < side_count; ++side) {
        const Vec3 toward = face_frame(side).toward;
        part.covers[side] = eighths_where(side, [&](const Vec3& at) { return part.contains(at); });
        part.hides[side] = eighths_where(opposite(side), [&](const Vec3& at) { return part.contains(at + toward); });
    }
    for (int direction = side_count; direction < direction_count; ++direction) {
        const IVec3 toward = face_frame(direction).toward;
        const auto is_parallel = [&](const CutPlane& plane) {
            return plane.normal == toward || plane.normal == -toward;
        };
        if (std::ranges::none_of(part.planes, is_parallel)) continue;
        const Vec3 step = Vec3(toward) * 0.01f;
        const Eighths faces = eighths_where(direction, [&](const Vec3& at) {
            return at == glm::clamp(at, 0.0f, 1.0f) && part.contains(at - step) && !part.contains(at + step);
        });
        for (const Outline outline : outlines_of(faces)) part.cut.push_back({direction, outline});
    }
}

/// Of twelve ways into the cell from a corner, none of which lies in a cut, how many lead into the part.
int ways_into(const Part& part, int corner) {
    const Vec3 from = corner_at(corner), inward = (1.0f - 2.0f * from) * 0.01f;
    int ways = 0;
    for (std::array way : {std::array{1, 2, 4}, std::array{2, 3, 4}}) do
            ways += part.contains(from + Vec3(way[0], way[1], way[2]) * inward);
        while (std::ranges::next_permutation(way).found);
    return ways;
}

void find_bulk(Part& part) {
    constexpr Vec3 off_the_cuts(0.004f, 0.008f, 0.016f);
    for (int corner = 0; corner < 8; ++corner) {
        const int ways = ways_into(part, corner);
        part.corners |= (ways > 0) << corner;
        part.fills |= (ways + 3) / 6 << 2 * corner;
        const Vec3 octant = Vec3(corner_at(corner)) / 2.0f;
        part.coarse_samples |= part.contains(octant + 0.25f + 2.0f * off_the_cuts) << corner;
        for (int i = 0; i < 8; ++i) {
            const Vec3 at = octant + Vec3(corner_at(i)) / 4.0f + 0.125f + off_the_cuts;
            part.samples |= std::uint64_t{part.contains(at)} << (8 * corner + i);
        }
    }
    for (int edge = 0; edge < 4; ++edge) {
        const int foot = (edge & 1) + (edge & 2) * 2;
        const bool at_middle = part.contains(Vec3(corner_at(foot)) * 0.98f + Vec3(0.01f, 0.49f, 0.01f));
        part.heights[edge] = part.corners >> (foot + 2) & 1 ? 2 : at_middle;
    }
}

Part make_part(CellShape shape, int rotation, Half half) {
    Part part{shape, rotation, half};
    const ShapeRow& row = shape_rows[static_cast<int>(shape)];
    for (int i = 0; const HalfSpace& space : {row.first[0], row.first[1], row.second[0], row.second[1]})
        part.planes[i++] = {rotate(rotation, {space.x, space.y, space.z}), space.least};
    find_surface(part);
    find_bulk(part);
    return part;
}

/// Of the rotations that give a part's mirror image, the one that keeps its top, and then the rest of its axes.
int mirror_rotation(CellShape shape, int rotation, int axis, bool is_split) {
    IVec3 flip(1);
    flip[axis] = -1;
    const Part& part = part_of(shape, rotation, Half::a);
    const auto is_image = [&](const Part& image) {
        for (int i = 0; i < 64; ++i) {
            const Vec3 at = Vec3(i & 3, i >> 2 & 3, i >> 4) / 4.0f + Vec3(0.11f, 0.12f, 0.14f) - 0.5f;
            if (part.contains(at + 0.5f) != image.contains(at * Vec3(flip) + 0.5f)) return false;
        }
        return true;
    };
    return std::ranges::max(std::views::iota(0, rotation_count), {}, [&](int turned) {
        const Axes &from = rotations()[rotation], &to = rotations()[turned];
        return std::tuple(!is_split || is_image(part_of(shape, turned, Half::a)), dot(from[1] * flip, to[1]),
                          dot(from[0], to[0]) + dot(from[2], to[2]));
    });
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

std::array<IVec2, 4> Outline::corners() const {
    if (whole()) return {{{0, 0}, {1, 1}, {2, 2}, {3, 3}}};
    // The points of the frame's edge are counted in eighths, so that the even ones are its corners.
    const auto on_edge = [](int point) { return IVec2(point / 2 % 4, (point + 1) / 2 % 4); };
    const IVec2 centre(first / 2, first / 2 ^ 2);
    const int end = first + count, second = std::min((first + 2) & ~1, end);
    return {on_edge(first), on_edge(second), second == end ? centre : on_edge(std::min(second + 2, end)),
            count < 4 ? centre : on_edge(end)};
}

std::span<const Outline> outlines_of(Eighths eighths) {
    static const auto table = [] {
        std::array<std::vector<Outline>, 256> outlines;
        outlines[whole_side] = {Outline()};
        for (int mask = 1; mask < whole_side; ++mask)
            for (int start = 0; start < 8; ++start) {
                if (mask >> (start + 7) % 8 & 1) continue;
                const int run = std::countr_one(std::rotr(static_cast<Eighths>(mask), start));
                for (int done = 0; done < run; done += 4)
                    outlines[mask].emplace_back((start + done) % 8, std::min(run - done, 4));
            }
        return outlines;
    }();
    return table[eighths];
}

Polygon Patch::polygon() const {
    Polygon polygon{.count = outline.corner_count()};
    std::ranges::transform(outline.corners(), polygon.corners.begin(), [&](const IVec2& between) {
        return point_on(face_frame(direction), (unit_square[between.x] + unit_square[between.y]) / 2.0f);
    });
    return polygon;
}

bool Part::contains(const Vec3& point) const {
    unsigned holding = 0;
    for (int i = 0; i < 4; ++i) holding |= (glm::dot(point - 0.5f, Vec3(planes[i].normal)) >= planes[i].least) << i;
    return is_where(holding);
}

std::vector<Patch> Part::surface() const {
    std::vector<Patch> patches = cut;
    for (int side = 0; side < side_count; ++side)
        for (const Outline outline : outlines_of(covers[side])) patches.push_back({side, outline});
    return patches;
}

std::span<const Part> all_parts() {
    static const std::vector<Part> parts = [] {
        std::vector<Part> table;
        for (int shape = 0; shape < shape_count; ++shape)
            for (const Half half : both_halves)
                for (int rotation = 0; rotation < rotation_count; ++rotation)
                    table.push_back(make_part(static_cast<CellShape>(shape), rotation, half));
        return table;
    }();
    return parts;
}

Half half_at(Cell cell, const Vec3& point) {
    return part_of(cell, Half::a).contains(point) ? Half::a : Half::b;
}

Cell cell_with(const Part& part, MaterialId material, MaterialId rest) {
    const bool is_a = part.half == Half::a;
    return {is_a ? material : rest, is_a ? rest : material, part.rotation, part.shape};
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

Cell mirrored(Cell cell, int axis) {
    static const auto table = [] {
        std::array<std::array<std::array<std::array<std::uint8_t, 2>, 3>, rotation_count>, shape_count> images{};
        CellBox{IVec3(0), {shape_count - 1, rotation_count - 1, 2}}.each([&](const IVec3& at) {
            for (const bool is_split : {false, true})
                images[at.x][at.y][at.z][is_split] =
                    mirror_rotation(static_cast<CellShape>(at.x), at.y, at.z, is_split);
        });
        return images;
    }();
    return cell.with_rotation(table[static_cast<int>(cell.shape())][cell.rotation()][axis][cell.split()]);
}

int rotation_toward(const IVec3& inward) {
    const auto place = [](const IVec3& toward) { return dot(toward + 1, {1, 3, 9}); };
    static const auto table = [&] {
        std::array<int, 27> rotations;
        rotations.fill(-1);
        for (int i = rotation_count - 1; i >= 0; --i) rotations[place(rotate(i, {1, 0, 1}))] = i;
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
