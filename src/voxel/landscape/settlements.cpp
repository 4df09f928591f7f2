#include "voxel/landscape/settlements.hpp"

#include "voxel/coarsen.hpp"
#include "voxel/shape.hpp"

namespace chamfer::voxel::land {
namespace {

constexpr int max_building_side = 128, coarsest_level = 4;
/// The ground is level for an apron round a building, no steeper than `bank_slope` beyond, and as it was past the bank.
constexpr int apron = 1, bank = 18;
constexpr float bank_slope = 0.5f;

Blueprint turned(const Building& building, int turn, const Materials& materials) {
    const int rotation = rotation_about(1, turn);
    const IVec3 front = rotate(rotation, {0, 0, 1}), far = rotate(rotation, building.region->size - 1);
    Blueprint blueprint{{rotated(*building.region, rotation)}, building.sink, {front.x, front.z}};
    for (const BuildingData& entry : building.data)
        blueprint.data.emplace_back(rotate(rotation, {entry.x, entry.y, entry.z}) - glm::min(far, 0), entry.data);
    if (building.sink >= building.region->size.y) return blueprint;
    Region upper = cropped(blueprint.levels[0], {{0, building.sink, 0}, blueprint.levels[0].size - 1});
    for (int level = 1; level <= coarsest_level; ++level) blueprint.levels.push_back(upper = coarsen(upper, materials));
    return blueprint;
}

Result<> check(const Building& building) {
    if (!building.region || building.region->cells.empty())
        return fail("a building has no cells", "give it a region or a file");
    const Region& region = *building.region;
    if (std::max({region.size.x, region.size.y, region.size.z}) > max_building_side)
        return fail(fmt::format("a building is more than {} cells across", max_building_side),
                    "split it, or paste it into the world");
    for (const BuildingData& entry : building.data) {
        const IVec3 at(entry.x, entry.y, entry.z);
        if (!region.box().contains(at) || region[at].empty())
            return fail(fmt::format("a building has data at ({}, {}, {}), where it has no cell", at.x, at.y, at.z),
                        "count from 0, as the region does");
        if (entry.data.table().empty())
            return fail(fmt::format("a building's data is {}", entry.data.describe()),
                        "give a table with names, such as { gold = 5 }");
    }
    return {};
}

Plot plot_at(const IVec2& centre, const Blueprint& blueprint, int building) {
    const IVec2 size(blueprint.levels[0].size.x, blueprint.levels[0].size.z), min = centre - size / 2;
    return {&blueprint, building, {min, min + size - 1}};
}

/// Between their aprons.
float gap_between(const Area& one, const Area& another) {
    const IVec2 gap = glm::max(glm::max(one.min - another.max, another.min - one.max) - 1 - 2 * apron, 0);
    return std::sqrt(static_cast<float>(gap.x * gap.x + gap.y * gap.y));
}

}  // namespace

Result<Settlements::Kind> Settlements::prepare(const Settlement& settlement, const Materials& materials) {
    if (settlement.buildings.empty()) return fail("it has no buildings", "give one, such as { region = house }");
    Kind kind{.in_biome = std::vector(settings_.biomes.size(), settlement.biomes.empty())};
    for (const Building& building : settlement.buildings) {
        TRY(check(building));
        const IVec3 size = building.region->size;
        kind.largest_side = std::max({kind.largest_side, size.x, size.z});
        tallest_ = std::max(tallest_, size.y);
        kind.blueprints.emplace_back();
        for (int turn = 0; turn < 4; ++turn) kind.blueprints.back()[turn] = turned(building, turn, materials);
    }
    const auto names = settings_.biomes | std::views::transform(&Biome::name) | std::ranges::to<std::vector>();
    for (const std::string& name : settlement.biomes) {
        const auto found = std::ranges::find(names, name);
        if (found == names.end()) return fail(fmt::format("there is no biome '{}'", name), suggest(name, names));
        kind.in_biome[found - names.begin()] = true;
    }
    if (!settlement.path.empty()) kind.path = TRY(materials.find(settlement.path));
    kind.reach = (settlement.count > 1 ? settlement.radius : 0) + kind.largest_side / 2 + apron + bank + 2;
    if (settlement.spacing <= 2 * kind.reach)
        return fail(fmt::format("it does not fit into a spacing of {}", settlement.spacing),
                    fmt::format("give a spacing of at least {}", 2 * kind.reach + 1));
    return kind;
}

Result<> Settlements::prepare(const Materials& materials) {
    for (const Settlement& settlement : settings_.structures) {
        Result<Kind> kind = prepare(settlement, materials);
        if (!kind)
            return fail(fmt::format("structure '{}': {}", settlement.name, kind.error().cause), kind.error().remedy);
        kinds_.push_back(*std::move(kind));
    }
    return {};
}

/// Gives the plot a height, unless it is wet, steep or in the way.
bool Settlements::settle(Plot& plot, const Town& town) const {
    for (const Plot& other : town.plots)
        if (gap_between(plot.area, other.area) < 3) return false;
    const Area around = plot.area.grown(apron + bank + 1);
    if (!waters_.lakes_near(around).empty()) return false;

    Grid grid;
    for (int x = plot.area.min.x - 3; x <= plot.area.max.x + 6; x += 3) grid.x.push_back(x);
    for (int z = plot.area.min.y - 3; z <= plot.area.max.y + 6; z += 3) grid.z.push_back(z);
    const Places places(std::move(grid));
    const Ground ground = waters_.ground_at(places);
    const auto heights = std::span(ground.height).first(places.size());
    const auto [low, high] = std::ranges::minmax(heights);
    const IVec2 size = plot.area.max - plot.area.min;
    if (low < static_cast<float>(settings_.sea_level) + 1.5f ||
        high - low > lesser(3 + static_cast<float>(std::max(size.x, size.y)) / 4, 14))
        return false;
    if (town.plots.empty() && !kinds_[town.kind].in_biome[biomes_at(settings_, places, ground)[places.size() / 2]])
        return false;
    // Late, since each of those has to ask the ones before it in turn.
    Towns earlier;
    for (int kind = 0; kind < town.kind && earlier.empty(); ++kind) add_near(kind, around, earlier);
    if (!earlier.empty()) return false;
    plot.height = rounded((low + high) / 2);
    // Then no bank tilts a neighbour's plot.
    return std::ranges::all_of(town.plots, [&](const Plot& other) {
        return static_cast<float>(std::abs(plot.height - other.height)) <=
               bank_slope * gap_between(plot.area, other.area);
    });
}

Town Settlements::found(int index, const IVec2& square) const {
    const Settlement& settlement = settings_.structures[index];
    const Kind& kind = kinds_[index];
    Dice dice(mix(seed_for(settings_, "structures"), hash_text(settlement.name)), square);
    if (dice.share() >= settlement.chance) return {};
    for (int site = 0; site < 6; ++site) {
        Town town{.kind = index};
        const IVec2 middle =
            square * settlement.spacing + kind.reach + dice.pair_below(settlement.spacing - 2 * kind.reach);
        Plot first = plot_at(middle, kind.blueprints[0][dice.below(4)], 0);
        if (!settle(first, town)) continue;
        town.plots = {first};
        const int others = static_cast<int>(kind.blueprints.size()) - 1, attempts = 16 * (settlement.count - 1);
        for (int attempt = 0; attempt < attempts && std::ssize(town.plots) < settlement.count; ++attempt) {
            // From the middle outward, so that it is close-knit.
            const float out = 0.35f + 0.65f * static_cast<float>(attempt) / static_cast<float>(attempts);
            const IVec2 offset = dice.direction() * (out * static_cast<float>(settlement.radius));
            const int building = others == 0 ? 0 : 1 + (static_cast<int>(town.plots.size()) - 1) % others;
            const Blueprint& facing = *std::ranges::min_element(kind.blueprints[building], {}, [&](const auto& turn) {
                return turn.front.x * offset.x + turn.front.y * offset.y;
            });
            if (Plot plot = plot_at(middle + offset, facing, building); settle(plot, town)) town.plots.push_back(plot);
        }
        if (2 * std::ssize(town.plots) < settlement.count) continue;
        town.area = first.area;
        for (const Plot& plot : town.plots)
            town.area = {glm::min(town.area.min, plot.area.min), glm::max(town.area.max, plot.area.max)};
        town.area = town.area.grown(apron + bank + 1);
        return town;
    }
    return {};
}

void Settlements::add_near(int kind, const Area& area, Towns& towns) const {
    area.each_square(settings_.structures[kind].spacing, [&](const IVec2& square) {
        auto town = towns_.get({square, kind}, [&] { return found(kind, square); });
        if (!town->plots.empty() && town->area.meets(area)) towns.push_back(std::move(town));
    });
}

Towns Settlements::near(const Area& area, int stride) const {
    Towns towns;
    for (int kind = 0; kind < std::ssize(kinds_); ++kind)
        if (stride <= std::min(kinds_[kind].largest_side, 1 << coarsest_level)) add_near(kind, area, towns);
    return towns;
}

void Settlements::level(const Town& town, const Places& places, Ground& ground) const {
    const auto sea = static_cast<float>(settings_.sea_level);
    for (const Plot& plot : town.plots) {
        const Vec2 size = plot.area.max + 1 - plot.area.min;
        places.each([&](std::size_t i) {
            const auto [x, z] = places.from(plot.area.min, i);
            const Eight dx = greater(greater(0 - x, x - size.x) - apron, 0);
            const Eight dz = greater(greater(0 - z, z - size.y) - apron, 0);
            const Eight off = root(dx * dx + dz * dz), height = ground.height.eight(i);
            const Eight level = static_cast<float>(plot.height);
            const Eight held = within(height, level - bank_slope * off, level + bank_slope * off);
            // It leaves the water alone.
            const Eight hold = eased(off, bank, bank / 3.0f) * eased(height, sea - 0.5f, sea + 1);
            ground.height.set(i, either(off > 0, between(height, held, hold), level));
            ground.to_plot.set(i, lesser(ground.to_plot.eight(i), either(off < bank, off, far_off)));
        });
    }
    const MaterialId path = kinds_[town.kind].path;
    if (path == air) return;
    const IVec2 middle = town.plots[0].centre();
    const auto pave = [&](const IVec2& from, const IVec2& to, float radius) {
        places.each([&](std::size_t i) {
            const auto [x, z] = places.from(from, i);
            const Eight off = from_line(x + 0.5f, z + 0.5f, to - from).first - radius + 0.9f * ground.wobble.eight(i);
            ground.to_path.set(i, lesser(ground.to_path.eight(i), either(off < 4, off, far_off)));
            for (unsigned paved = bits_where(off < 0); paved != 0; paved &= paved - 1)
                ground.path[i + std::countr_zero(paved)] = path;
        });
    };
    for (const Plot& plot : town.plots) {
        const IVec2 half = (plot.area.max - plot.area.min) / 2;
        const IVec2 porch = plot.centre() + plot.blueprint->front * (half + 3);
        pave(plot.centre(), porch, 1.3f);
        pave(porch, middle, 1.3f);
    }
    const IVec2 size = town.plots[0].area.max - town.plots[0].area.min;
    if (town.plots.size() > 1) pave(middle, middle, static_cast<float>(std::min(size.x, size.y)) / 2 + 4);
}

Ground Settlements::ground_at(const Places& places, int stride) const {
    Ground ground = waters_.ground_at(places);
    for (const auto& town : near(places.area(), stride)) level(*town, places, ground);
    return ground;
}

void build(const Plot& plot, const SampleBox& box, std::span<Cell> cells) {
    if (box.level() >= std::ssize(plot.blueprint->levels)) return;
    const Region& region = plot.blueprint->levels[box.level()];
    const IVec3 foot = box.stride == 1 ? plot.corner() : IVec3(plot.area.min.x, plot.height, plot.area.min.y);
    const IVec3 corner = (foot + box.stride / 2 - box.origin) >> box.level();
    const CellBox part = region.box().intersection(cells_of(IVec3(0)).moved(-corner));
    if (part.empty()) return;
    for (int z = part.min.z; z <= part.max.z; ++z)
        for (int x = part.min.x; x <= part.max.x; ++x) {
            // Its air counts only over something of its own: a cellar is hollow, and the ground under the eaves stays.
            int lowest = 0;
            while (lowest <= part.max.y && region[{x, lowest, z}].empty()) ++lowest;
            for (int y = std::max(lowest, part.min.y); y <= part.max.y; ++y)
                cells[index_of(corner + IVec3(x, y, z))] = region[{x, y, z}];
        }
}

}  // namespace chamfer::voxel::land
