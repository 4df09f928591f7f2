#include "voxel/region.hpp"

#include "voxel/shape.hpp"

namespace chamfer::voxel {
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

std::int64_t replace_cells(Region& region, std::span<const std::pair<Cell, Cell>> pairs) {
    std::unordered_map<std::uint64_t, Cell> by_bits;
    for (const auto& [from, to] : pairs) by_bits.emplace(from.bits(), to);
    std::int64_t count = 0;
    Cell last;
    auto found = by_bits.find(last.bits());
    for (Cell& cell : region.cells) {
        if (std::exchange(last, cell) != cell) found = by_bits.find(cell.bits());
        if (found == by_bits.end()) continue;
        cell = found->second;
        ++count;
    }
    return count;
}

Region rotated(const Region& region, int rotation) {
    const IVec3 far = rotate(rotation, region.size - 1);
    Region result(glm::abs(rotate(rotation, region.size)));
    std::array<int, rotation_count> turned{};
    for (int i = 0; i < rotation_count; ++i) turned[i] = compose_rotations(i, rotation);
    region.box().each([&](const IVec3& at) {
        const Cell cell = region[at];
        result[rotate(rotation, at) - glm::min(far, 0)] = cell.with_rotation(turned[cell.rotation()]);
    });
    return result;
}

Region mirrored(const Region& region, int axis) {
    Region result(region.size);
    region.box().each([&](const IVec3& at) {
        IVec3 image = at;
        image[axis] = region.size[axis] - 1 - at[axis];
        result[image] = mirrored(region[at], axis);
    });
    return result;
}

}  // namespace chamfer::voxel
