#include "import/vox.hpp"

namespace chamfer::importer {
namespace {

using voxel::Cell;
using voxel::CellBox;
using voxel::Region;

constexpr std::size_t max_tiles = 1 << 16;

/// Calls `use(cells, corner)` for each part of the scene that is a chunk in size and not empty, since a scene can be
/// far too wide to hold as one box. `grid` is where the scene's lowest corner lies among those parts.
Result<> each_tile(const VoxScene& scene, voxel::World& world, const IVec3& grid,
                   std::optional<voxel::Smoothing> smoothing,
                   const std::function<Result<>(const Region&, const IVec3&)>& use) {
    // Smoothing looks one cell past a tile.
    const int margin = smoothing ? 1 : 0;
    std::map<IVec3, std::vector<Voxel>, voxel::PositionOrder> tiles;
    std::array<bool, 256> used{};
    for (const VoxInstance& instance : scene.instances)
        for (const Voxel voxel : scene.models[instance.model].voxels) {
            const IVec3 placed = scene.place(instance, voxel);
            const IVec3 cell = grid + IVec3(placed.x - scene.bounds.min.x, placed.z - scene.bounds.min.z,
                                            scene.bounds.max.y - placed.y);
            used[voxel.color] = true;
            voxel::chunks_of(CellBox{cell, cell}.grown(margin)).each([&](const IVec3& tile) {
                const glm::u8vec3 at = cell - tile * voxel::chunk_size + margin;
                tiles[tile].push_back({at.x, at.y, at.z, voxel.color});
            });
            if (tiles.size() > max_tiles)
                return fail(fmt::format("the scene is spread over more than {} chunks", max_tiles),
                            "split it into several files");
        }

    std::array<Cell, 256> cubes;
    for (int i = 0; i < 256; ++i) {
        if (!used[i]) continue;
        std::optional<voxel::MaterialId> id = world.materials()->id_of(scene.palette[i].name);
        if (!id || (*world.materials())[*id].placeholder) id = TRY(world.define_material(scene.palette[i]));
        cubes[i] = Cell::cube(*id);
    }
    for (const auto& [tile, voxels] : tiles) {
        Region cells(IVec3(voxel::chunk_size + 2 * margin));
        for (const Voxel voxel : voxels) cells[{voxel.x, voxel.y, voxel.z}] = cubes[voxel.color];
        if (smoothing) cells = smoothed(cells, *world.materials(), *smoothing);
        const IVec3 corner = tile * voxel::chunk_size;
        const CellBox part = voxel::cells_of(tile).intersection({grid, grid + scene.upright_size() - 1});
        if (!part.empty()) TRY(use(cropped(cells, part.moved(margin - corner)), part.min - grid));
    }
    return {};
}

}  // namespace

Result<> place_vox(const VoxScene& scene, voxel::World& world, const IVec3& corner,
                   std::optional<voxel::Smoothing> smoothing) {
    if (const IVec3 size = scene.upright_size();
        world.wrap() == IVec3(0) && !scene.bounds.empty() &&
        !(voxel::world_cells.contains(corner) && voxel::world_cells.contains(corner + size - 1)))
        return fail(fmt::format("{} x {} x {} voxels from ({}, {}, {}) do not fit in the world", size.x, size.y, size.z,
                                corner.x, corner.y, corner.z),
                    "keep y from -4096 to 4095, and x and z within 33 million");
    return each_tile(scene, world, voxel::within_chunk(corner), smoothing,
                     [&](const Region& cells, const IVec3& at) { return world.paste(cells, corner + at, false); });
}

Result<Region> vox_region(const VoxScene& scene, voxel::World& world, std::optional<voxel::Smoothing> smoothing) {
    Region region = TRY(Region::of_size(scene.upright_size()));
    TRY(each_tile(scene, world, IVec3(0), smoothing, [&](const Region& cells, const IVec3& corner) -> Result<> {
        cells.box().each([&](const IVec3& at) { region[corner + at] = cells[at]; });
        return {};
    }));
    return region;
}

}  // namespace chamfer::importer
