#include "voxel/region.hpp"

#include "voxel/shape.hpp"

namespace chamfer::voxel {
namespace {

/// The pairs of sides that a prism can lean on, best first: ramps, then corners of walls, then overhangs.
constexpr std::array<std::array<int, 2>, 12> leanings{
    {{3, 0}, {3, 1}, {3, 4}, {3, 5}, {0, 4}, {0, 5}, {1, 4}, {1, 5}, {2, 0}, {2, 1}, {2, 4}, {2, 5}}};

}  // namespace

Result<Region> Region::of_size(const glm::dvec3& size) {
    if (std::min({size.x, size.y, size.z}) < 0 || size.x * size.y * size.z > max_region_cells)
        return fail(fmt::format("a region cannot be {} x {} x {} cells", size.x, size.y, size.z),
                    fmt::format("it holds at most {} cells", max_region_cells));
    return size.x * size.y * size.z == 0 ? Region() : Region(size);
}

Region cropped(const Region& region, const CellBox& box) {
    Region part(box.size());
    part.box().each([&](const IVec3& at) { part[at] = region[box.min + at]; });
    return part;
}

Region rotated(const Region& region, int rotation) {
    const IVec3 far = rotate(rotation, region.size - 1);
    Region result(glm::abs(rotate(rotation, region.size)));
    std::array<int, rotation_count> turned{};
    for (int i = 0; i < rotation_count; ++i) turned[i] = compose_rotations(i, rotation);
    region.box().each([&](const IVec3& at) {
        const Cell cell = region[at];
        result[rotate(rotation, at) - glm::min(far, 0)] = Cell(cell.a(), cell.b(), turned[cell.rotation()]);
    });
    return result;
}

Region smoothed(const Region& region, const Materials& materials, Smoothing how) {
    const auto is_matter = [&](MaterialId id) { return id != air && !materials.traits(id).liquid; };
    Region result = region;
    region.box().grown(-1).each([&](const IVec3& at) {
        const Cell cell = region[at];
        if (cell.split() || is_matter(cell.a()) != (how == Smoothing::carve)) return;
        std::array<Cell, side_count> next;
        for (int side = 0; side < side_count; ++side) next[side] = region[at + face_frame(side).toward];
        const auto solid = [&](int side) { return is_matter(next[side].a()) && is_matter(next[side].b()); };
        const auto open = [&](int side) { return !is_matter(next[side].a()) && !is_matter(next[side].b()); };
        for (const auto [first, second] : leanings) {
            if (!solid(first) || !solid(second) || !open(opposite(first)) || !open(opposite(second))) continue;
            const int rotation = rotation_toward(face_frame(first).toward + face_frame(second).toward);
            result[at] = how == Smoothing::fill ? Cell(next[second].a(), cell.a(), rotation)
                                                : Cell(cell.a(), next[opposite(second)].a(), rotation);
            return;
        }
    });
    return result;
}

}  // namespace chamfer::voxel
