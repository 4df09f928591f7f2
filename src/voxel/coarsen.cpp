#include "voxel/coarsen.hpp"

#include "voxel/shape.hpp"

namespace chamfer::voxel {
namespace {

IVec3 octant(int i) {
    return {i & 1, i >> 1 & 1, i >> 2};
}

Cell most_like(const std::array<Cell, 8>& cells, const Materials& materials) {
    if (std::ranges::count(cells, cells[0]) == 8) return cells[0];
    MaterialId solid = air, liquid = air;
    int solid_halves = 0, liquid_halves = 0;
    IVec3 lean(0);
    // From the bottom up, so that the material seen from above is the one that stays.
    for (const int i : {0, 1, 4, 5, 2, 3, 6, 7})
        for (const Half half : both_halves) {
            const MaterialId id = cells[i].material(half);
            if (id == air) continue;
            const bool is_liquid = materials.traits(id).liquid;
            (is_liquid ? liquid : solid) = id;
            ++(is_liquid ? liquid_halves : solid_halves);
            if (!is_liquid) lean += octant(i) * 2 - 1;
        }
    const MaterialId rest = 2 * liquid_halves >= 16 - solid_halves ? liquid : air;
    // A thin floor stays, though as little matter elsewhere would only fatten what it is part of.
    if (solid_halves < (lean.y == -solid_halves ? 4 : 6)) return Cell::cube(rest);
    // A prism is matter that leans along two axes at once.
    const IVec3 amount = glm::abs(lean);
    const int least = amount.x <= amount.z && amount.x <= amount.y ? 0 : amount.z <= amount.y ? 2 : 1;
    if (solid_halves > 12 || std::min(amount[(least + 1) % 3], amount[(least + 2) % 3]) < 3) return Cell::cube(solid);
    lean[least] = 0;
    return {solid, rest, rotation_toward(glm::sign(lean))};
}

}  // namespace

Chunk coarsen(const std::array<ChunkPtr, 8>& children, const Materials& materials) {
    std::vector<Cell> coarse(chunk_cells), fine(chunk_cells);
    for (int child = 0; child < 8; ++child) {
        if (children[child]->empty()) continue;
        children[child]->unpack(fine);
        CellBox{IVec3(0), IVec3(chunk_size / 2 - 1)}.each([&](const IVec3& at) {
            std::array<Cell, 8> cells;
            for (int i = 0; i < 8; ++i) cells[i] = fine[index_of(at * 2 + octant(i))];
            coarse[index_of(octant(child) * (chunk_size / 2) + at)] = most_like(cells, materials);
        });
    }
    return Chunk(coarse);
}

Region coarsen(const Region& region, const Materials& materials) {
    Region coarse((region.size + 1) / 2);
    coarse.box().each([&](const IVec3& at) {
        std::array<Cell, 8> cells;
        for (int i = 0; i < 8; ++i)
            if (region.box().contains(at * 2 + octant(i))) cells[i] = region[at * 2 + octant(i)];
        coarse[at] = most_like(cells, materials);
    });
    return coarse;
}

}  // namespace chamfer::voxel
