#include "voxel/find.hpp"

#include <bitset>

#include "voxel/mesh/select.hpp"

namespace chamfer::voxel {

Result<std::vector<IVec3>> find_materials(const World& world, const CellBox& box, std::span<const MaterialId> wanted) {
    CellBox searched = box;
    for (int axis = 0; axis < 3; ++axis) {
        if (world.wrap()[axis] > 0) continue;
        searched.min[axis] = std::max(box.min[axis], world_cells.min[axis]);
        searched.max[axis] = std::min(box.max[axis], world_cells.max[axis]);
    }
    std::vector<IVec3> found;
    if (searched.empty() || wanted.empty()) return found;
    if (const std::int64_t count = chunks_of(searched).volume(); count > max_searched_chunks)
        return fail(fmt::format("this box touches {} chunks, and one search may touch {}", count, max_searched_chunks),
                    "search a smaller box");
    std::bitset<max_materials + 1> is_wanted;
    for (const MaterialId id : wanted) is_wanted.set(id);
    BitPlane scratch;
    TRY(chunks_of(searched).try_each([&](const IVec3& position) -> Result<> {
        const CellBox part = searched.intersection(cells_of(position)).moved(-position * chunk_size);
        const ChunkPtr chunk = world.chunk(position);
        const BitPlane& cells =
            select_cells(*chunk, scratch, [&](Cell cell) { return is_wanted[cell.a()] || is_wanted[cell.b()]; },
                         {part.min.y, part.max.y});
        if (&cells == &no_cells) return {};
        const std::uint32_t row_mask = ~0U >> (chunk_size - part.size().x) << part.min.x;
        CellBox{part.min, {part.min.x, part.max.y, part.max.z}}.each([&](const IVec3& row) {
            for (std::uint32_t left = cells[row_of(row)] & row_mask; left != 0; left &= left - 1)
                found.push_back(position * chunk_size + IVec3(std::countr_zero(left), row.y, row.z));
        });
        if (found.size() > max_found_cells)
            return fail(fmt::format("this box holds more than {} such cells", max_found_cells), "search a smaller box");
        return {};
    }));
    std::ranges::sort(found, PositionOrder());
    return found;
}

}  // namespace chamfer::voxel
