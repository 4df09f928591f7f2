// `world`: what a landscape of biomes can be asked.
#include "script/api/world_parts.hpp"
#include "voxel/chunk_table.hpp"
#include "voxel/landscape/start.hpp"

namespace chamfer::script {
namespace {

constexpr std::int64_t max_columns = 1 << 20;
constexpr int max_surveyed_side = 16384;

using LandscapeGetter = std::function<const voxel::Landscape*()>;

struct BiomeAt {
    std::string name;
    double height = 0;
    std::optional<int> water;
    float heat = 0, wetness = 0;
    std::map<std::string, float> blend;

    static constexpr std::string_view doc = "What a landscape has at one column, whatever has been edited since.";
    static constexpr auto fields() {
        return std::tuple{Field{"name", &BiomeAt::name, "The biome whose ground and trees are there."},
                          Field{"height", &BiomeAt::height, "Of the ground, before overhangs and caves."},
                          Field{"water", &BiomeAt::water, "The level of the water over the ground, if any."},
                          Field{"heat", &BiomeAt::heat, "From 0 to 1."},
                          Field{"wetness", &BiomeAt::wetness, "From 0 to 1."},
                          Field{"blend", &BiomeAt::blend, "The share of each biome that has one. They add up to 1."}};
    }
};

struct StartOptions {
    double x = 0, z = 0;
    std::vector<std::string> biomes;

    static constexpr auto fields() {
        return std::tuple{Field{"x", &StartOptions::x, "Near this x."}, Field{"z", &StartOptions::z, "Near this z."},
                          Field{"biomes", &StartOptions::biomes, "In one of these; by default on any low ground."}};
    }
};

struct StandingBuilding {
    std::string name;
    int building = 1;
    IVec3 min, max, front;

    static constexpr std::string_view doc = "Where a landscape has put a building.";
    static constexpr auto fields() {
        return std::tuple{Field{"name", &StandingBuilding::name, "That of its structure."},
                          Field{"building", &StandingBuilding::building, "Which of that one's buildings, from 1."},
                          Field{"min", &StandingBuilding::min, "Its lowest cell."},
                          Field{"max", &StandingBuilding::max, "Its highest cell."},
                          Field{"front", &StandingBuilding::front, "The way that its region's +Z now points."}};
    }
};

Result<const voxel::Landscape*> needed(const voxel::Landscape* landscape) {
    if (landscape != nullptr) return landscape;
    return fail("this world has no biomes", "call world.generate with 'biomes' first");
}

/// All rivers and structures in a rectangle are worked out, however few of its columns are asked for.
Result<voxel::CellBox> surveyed(double x0, double z0, double x1, double z1) {
    const auto box = voxel::CellBox::between(cell_at(x0, 0, z0), cell_at(x1, 0, z1));
    if (std::max(box.size().x, box.size().z) <= max_surveyed_side) return box;
    return fail(fmt::format("this rectangle is more than {} cells across", max_surveyed_side), "ask for it in parts");
}

BiomeAt biome_at(const voxel::Landscape& landscape, const IVec3& cell) {
    const voxel::Grid column{{cell.x}, {cell.z}};
    const std::vector<voxel::Biome>& biomes = landscape.settings().biomes;
    const voxel::Locale locale = landscape.locales(column)[0];
    BiomeAt found{biomes[locale.biome].name, locale.height, locale.water, locale.heat, locale.wetness};
    for (std::size_t biome = 0; const std::vector<float>& shares : landscape.blend(column)) {
        if (shares[0] > 0) found.blend[biomes[biome].name] = shares[0];
        ++biome;
    }
    return found;
}

Result<std::optional<Point>> start_in(voxel::World& world, const voxel::Landscape& landscape,
                                      const StartOptions& options) {
    const auto names =
        landscape.settings().biomes | std::views::transform(&voxel::Biome::name) | std::ranges::to<std::vector>();
    std::vector<int> biomes;
    for (const std::string& name : options.biomes) {
        const auto found = std::ranges::find(names, name);
        if (found == names.end()) return fail(fmt::format("there is no biome '{}'", name), suggest(name, names));
        biomes.push_back(static_cast<int>(found - names.begin()));
    }
    const IVec3 near = cell_at(options.x, 0, options.z);
    const std::optional<IVec3> cell = voxel::find_start(world, landscape, {near.x, near.z}, biomes);
    return checked(world, cell.transform([](const IVec3& at) { return Point(at) + Point(0.5, 0, 0.5); }));
}

}  // namespace

Result<voxel::Grid> columns_between(const IVec3& one, const IVec3& another, int step) {
    if (step < 1) return fail(fmt::format("columns cannot be {} apart", step), "give a step of at least 1");
    const auto box = voxel::CellBox::between(one, another);
    const IVec3 count = (box.size() - 1) / step + 1;
    if (std::int64_t{count.x} * count.z > max_columns)
        return fail(fmt::format("{} x {} columns are more than {}", count.x, count.z, max_columns),
                    "ask for them in parts, or give a larger step");
    voxel::Grid grid;
    for (int i = 0; i < count.x; ++i) grid.x.push_back(box.min.x + i * step);
    for (int i = 0; i < count.z; ++i) grid.z.push_back(box.min.z + i * step);
    return grid;
}

void bind_landscape_queries(Module& module, const LandscapeGetter& landscape) {
    using Columns = std::tuple<std::vector<std::string>, std::vector<double>>;
    module
        .function("biome", "x, z", "The biome, climate and height that the landscape has at a column.",
                  [landscape](double x, double z) -> Result<BiomeAt> {
                      return biome_at(*TRY(needed(landscape())), cell_at(x, 0, z));
                  })
        .function("biomes", "x0, z0, x1, z1, step",
                  "The biome and the height for each column of a rectangle, as two lists with x running fastest.",
                  [landscape](double x0, double z0, double x1, double z1, std::optional<int> step) -> Result<Columns> {
                      const voxel::Landscape& land = *TRY(needed(landscape()));
                      const voxel::CellBox box = TRY(surveyed(x0, z0, x1, z1));
                      const voxel::Grid grid = TRY(columns_between(box.min, box.max, step.value_or(1)));
                      Columns columns;
                      for (const voxel::Locale& locale : land.locales(grid)) {
                          std::get<0>(columns).push_back(land.settings().biomes[locale.biome].name);
                          std::get<1>(columns).push_back(locale.height);
                      }
                      return columns;
                  })
        .function("structures", "x0, z0, x1, z1", "The buildings that the landscape has in a rectangle.",
                  [landscape](double x0, double z0, double x1, double z1) -> Result<std::vector<StandingBuilding>> {
                      const voxel::Landscape& land = *TRY(needed(landscape()));
                      const voxel::CellBox box = TRY(surveyed(x0, z0, x1, z1));
                      std::vector<StandingBuilding> found;
                      for (const voxel::PlacedBuilding& placed : land.buildings_in(box))
                          found.push_back({land.settings().structures[placed.structure].name, placed.building + 1,
                                           placed.box.min, placed.box.max, placed.front});
                      return found;
                  });
}

void bind_landscape(Module& module, voxel::World& world) {
    // The world keeps its generator for as long as a call lasts.
    const LandscapeGetter landscape = [&world] {
        const auto generator = world.chunks().source().generator;
        return generator ? generator->landscape() : nullptr;
    };
    bind_landscape_queries(module, landscape);
    module.function("start", "options", "A place to stand on level, dry, open ground; nil if none is within 8 km.",
                    [&world, landscape](const StartOptions& options) -> Result<std::optional<Point>> {
                        return start_in(world, *TRY(needed(landscape())), options);
                    });
}

}  // namespace chamfer::script
