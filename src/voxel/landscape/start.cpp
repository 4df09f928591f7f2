#include "voxel/landscape/start.hpp"

#include "voxel/raycast.hpp"

namespace chamfer::voxel {
namespace {

constexpr int start_step = 8, start_tile = 32;
/// Each costs a column of chunks at most, and a game's own pass may have spoilt them all.
constexpr int max_start_tries = 4096;

bool has_room(const World& world, const IVec3& feet) {
    if (!world_cells.contains(feet - 1) || !world_cells.contains(feet + 1)) return false;
    const std::shared_ptr<const Materials> materials = world.materials();
    const Cell floor = world.get(feet - IVec3(0, 1, 0));
    if (floor.split() || !materials->traits(floor.a()).collides) return false;
    for (int i = 0; i < 9; ++i) {
        const auto top = top_of_column(world, {feet.x + i % 3 - 1, feet.z + i / 3 - 1});
        if (!top || top->first != feet.y || materials->traits(top->second).liquid) return false;
    }
    return true;
}

/// The cells of a tile that the lie of the land speaks for.
void add_likely(const Landscape& landscape, const IVec2& first, std::span<const int> biomes,
                std::vector<IVec3>& cells) {
    constexpr int side = start_tile + 1;
    Grid grid;
    for (int i = 0; i < side; ++i) {
        grid.x.push_back(first.x + i * start_step);
        grid.z.push_back(first.y + i * start_step);
    }
    const std::vector<Locale> locales = landscape.locales(grid);
    const auto sea = static_cast<float>(landscape.settings().sea_level);
    for (int z = 0; z < start_tile; ++z)
        for (int x = 0; x < start_tile; ++x) {
            const Locale* here = &locales[z * side + x];
            const float rise = std::abs(here[1].height - here->height) + std::abs(here[side].height - here->height);
            if (!here->water && rise < 0.4f * start_step &&
                (biomes.empty() ? here->height > sea + 3 && here->height < sea + 80
                                : std::ranges::contains(biomes, here->biome)))
                cells.emplace_back(grid.x[x], std::floor(here->height + 0.5f), grid.z[z]);
        }
}

}  // namespace

std::optional<IVec3> find_start(const World& world, const Landscape& landscape, const IVec2& near,
                                std::span<const int> biomes) {
    constexpr int side = start_tile * start_step;
    int tries = 0;
    for (int ring = 0; ring * side <= start_reach; ++ring) {
        std::vector<IVec3> cells;
        for (int z = -ring; z <= ring; ++z)
            for (int x = -ring; x <= ring; x += std::abs(z) == ring ? 1 : 2 * ring)
                add_likely(landscape, near + IVec2(x, z) * side - side / 2, biomes, cells);
        std::erase_if(cells, [](const IVec3& cell) { return !world_cells.contains(cell); });
        std::ranges::stable_sort(cells, {}, [&](const IVec3& cell) {
            return (cell.x - near.x) * (cell.x - near.x) + (cell.z - near.y) * (cell.z - near.y);
        });
        for (const IVec3& cell : cells) {
            if (has_room(world, cell)) return cell;
            if (++tries == max_start_tries) return std::nullopt;
        }
    }
    return std::nullopt;
}

}  // namespace chamfer::voxel
