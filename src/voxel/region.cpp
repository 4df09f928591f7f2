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

std::int64_t replace_materials(Region& region, const std::map<MaterialId, MaterialId>& becomes) {
    const auto image = [&](MaterialId id) { return becomes.contains(id) ? becomes.at(id) : id; };
    std::int64_t count = 0;
    Cell last, changed = last.with_materials(image(air), image(air));
    for (Cell& cell : region.cells) {
        if (std::exchange(last, cell) != cell) changed = cell.with_materials(image(cell.a()), image(cell.b()));
        count += std::exchange(cell, changed) != changed ? 1 : 0;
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

Region mirrored(const Region& region, int axis, const Materials& materials) {
    IVec3 flip(1);
    flip[axis] = -1;
    // A model cannot be mirrored, so it is taken to be alike on its left and right.
    std::array<int, rotation_count> for_models{};
    for (int from = 0; from < rotation_count; ++from)
        for (int to = 0; to < rotation_count; ++to)
            if (rotate(from, {0, 1, 2}) * flip == rotate(to, {0, 1, 2})) for_models[from] = to;
    Region result(region.size);
    region.box().each([&](const IVec3& at) {
        IVec3 image = at;
        image[axis] = region.size[axis] - 1 - at[axis];
        const Cell cell = region[at];
        const bool is_only_model = materials.has_model(cell) && !materials.without_models(cell).split();
        result[image] = is_only_model ? cell.with_rotation(for_models[cell.rotation()]) : mirrored(cell, axis);
    });
    return result;
}

}  // namespace chamfer::voxel
