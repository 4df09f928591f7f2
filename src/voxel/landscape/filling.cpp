// From a survey to cells.
#include "voxel/landscape/survey.hpp"

namespace chamfer::voxel::land {
namespace {

constexpr int band_height = 3;

void each_bit(std::uint32_t bits, const auto& visit) {
    for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

MaterialId material_in(const Column& column, int y, int level, MaterialId stone) {
    if (y <= column.stone) return stone;
    if (y >= column.top && column.surface != air) return column.surface;
    const Covering& covering = *column.covering;
    if (covering.bands.empty()) return covering.layers[std::max(column.top - y, 0) << level];
    const auto band = static_cast<std::uint32_t>(mix(floor_div(y * (1 << level), band_height)));
    return covering.bands[band % covering.bands.size()];
}

/// A walk from side to side of cells, which keeps roughly to a heading. Only those in the box are visited.
void wind(Dice& dice, IVec3 at, int steps, const CellBox& box, const auto& visit) {
    static constexpr std::array<IVec3, 6> ways{{{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}}};
    const auto way = [](std::uint64_t bits) {
        return ways[static_cast<unsigned>(bits >> 1 & 127) % 3 * 2 + (bits & 1)];
    };
    const std::uint64_t heading = dice.bits();
    const std::array turns{way(heading >> 16), way(heading >> 8), way(heading), way(heading)};
    // Most walks that start outside the box never come near it.
    IVec3 back(0), ahead(0);
    for (const IVec3& turn : turns) std::tie(back, ahead) = std::pair(glm::min(back, turn), glm::max(ahead, turn));
    if (CellBox{at + back * steps - 1, at + ahead * steps + 1}.intersection(box).empty()) return;
    for (; steps > 0; --steps) {
        const std::uint64_t bits = dice.bits();
        for (const IVec3& cell : {at, at + way(bits >> 8)})
            if (box.contains(cell)) visit(cell);
        at += turns[bits % 4];
    }
}

}  // namespace

void fill_ground(const Plan& plan, const Survey& survey, const SampleBox& box, std::span<Cell> cells) {
    const int level = box.level(), floor = box.origin.y >> level;
    if (floor > survey.highest) return;
    const Rock rock(plan.settings, survey.rock, box);
    const Facets& table = facets();
    const bool has_hips = plan.settings.corners == SlopeCorners::hips && level == 0;
    const Cell stone = Cell::cube(plan.stone), sea = Cell::cube(plan.sea);
    const int first = std::max((plan.settings.bottom >> level) - floor, 0);
    const int end = std::min(survey.highest + 1 - floor, chunk_size);

    for (int y = first; y < end; ++y)
        for (int z = 0; z < chunk_size; ++z) {
            const int height = floor + y;
            const Rock::Row row = rock.row(y, z);
            const auto full = static_cast<std::uint32_t>(row.full());
            const auto cut = static_cast<std::uint32_t>(row.touched()) & ~full;
            const Column* columns = &survey.columns[z * chunk_size];
            Cell* out = &cells[index_of({0, y, z})];
            if (height > survey.stone[z])
                each_bit(full, [&](int x) { out[x] = Cell::cube(material_in(columns[x], height, level, plan.stone)); });
            else if (full == ~0U)
                std::fill_n(out, chunk_size, stone);
            else
                each_bit(full, [&](int x) { out[x] = stone; });

            const auto is_wet = [&](int x) { return height < columns[x].water && height >= columns[x].top; };
            if (height < survey.water) each_bit(~(full | cut), [&](int x) { out[x] = is_wet(x) ? sea : Cell(); });
            if (cut == 0) continue;
            const Rock::Row over = rock.row(y + 1, z), under = rock.row(y - 1, z);
            each_bit(cut, [&](int x) {
                const Column& column = columns[x];
                const Corners corners = row.corners(x);
                if (corners == floor_corners && !is_wet(x)) {
                    if (height == column.top + 1 && under.corners(x) == all_corners) out[x] = Cell::cube(column.plant);
                    return;
                }
                const bool is_bare = (over.corners(x) & ~floor_corners) == 0;
                out[x] = table.cell(corners, material_in(column, height, level, plan.stone), is_wet(x) ? plan.sea : air,
                                    !has_hips ? Turns::facets
                                    : is_bare ? Turns::hips
                                              : Turns::hull);
            });
        }
}

void add_veins(const Plan& plan, const SampleBox& box, std::span<Cell> cells) {
    for (std::size_t ore = 0; ore < plan.ores.size(); ++ore) {
        const Vein& vein = plan.settings.ores[ore];
        const auto [material, host] = plan.ores[ore];
        const CellBox wanted = cells_of(IVec3(0)).intersection(
            {{0, vein.above - box.origin.y, 0}, {chunk_size, vein.below - 1 - box.origin.y, chunk_size}});
        if (wanted.empty()) continue;
        // A walk comes back on a quarter or so of its cells.
        const int steps = (vein.size * 2 + 2) / 3;
        const CellBox starts = wanted.grown(steps);
        // By name, so that an ore which is added moves no other.
        const auto namesakes =
            std::ranges::count(plan.settings.ores | std::views::take(ore), vein.material, &Vein::material);
        const std::uint64_t seed = mix(hash_text(vein.material, seed_for(plan.settings, "veins")), namesakes);
        chunks_of(starts.moved(box.origin)).each([&](const IVec3& chunk) {
            Dice dice(mix(seed, chunk.y), {chunk.x, chunk.z});
            const float count = vein.share * chunk_cells / static_cast<float>(vein.size);
            for (auto left = static_cast<int>(count + dice.share()); left > 0; --left) {
                const std::uint64_t bits = dice.bits();
                const IVec3 start = chunk * chunk_size - box.origin + IVec3(bits & 31, bits >> 5 & 31, bits >> 10 & 31);
                if (!starts.contains(start)) continue;
                Dice own(~bits);
                wind(own, start, steps, wanted, [&](const IVec3& at) {
                    Cell& cell = cells[index_of(at)];
                    cell = cell.with_materials(cell.a() == host ? material : cell.a(),
                                               cell.b() == host ? material : cell.b());
                });
            }
        });
    }
}

void add_trees(const Plan& plan, const Survey& survey, const SampleBox& box, std::span<Cell> cells) {
    const int floor = box.origin.y >> box.level();
    for (const bool is_wood : {true, false})
        for (const Tree& tree : survey.trees) {
            const IVec3 foot = tree.foot - IVec3(0, floor, 0);
            if (tree.cells->box.moved(foot).intersection(cells_of(IVec3(0))).empty()) continue;
            for (const auto& [offset, own] : tree.cells->cells) {
                const IVec3 at = foot + offset;
                if (static_cast<unsigned>(at.x | at.y | at.z) >= chunk_size) continue;
                if (is_wood != (own.a() == tree.cells->wood || own.b() == tree.cells->wood)) continue;
                const Column& column = survey.columns[at.z * chunk_size + at.x];
                Cell& cell = cells[index_of(at)];
                const bool is_plant = floor + at.y == column.top + 1 && cell == Cell::cube(column.plant);
                if (cell.empty() || is_plant || (!own.split() && (cell.split() || cell.a() == plan.sea))) cell = own;
            }
        }
}

}  // namespace chamfer::voxel::land
