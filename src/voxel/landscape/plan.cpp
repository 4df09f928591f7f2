// Checking a landscape's settings, and looking up their materials.
#include "voxel/landscape/survey.hpp"

namespace chamfer::voxel::land {
namespace {

constexpr std::size_t max_biomes = 64, max_in_list = 32, max_tree_kinds = 256, max_building_cells = 1 << 23;
constexpr int cliff_depth = 20, bed_depth = 3;

Result<> check_length(std::size_t length, std::size_t most, std::string_view what) {
    if (length <= most) return {};
    return fail(fmt::format("there are {} {}", length, what), fmt::format("give at most {}", most));
}

Result<> check(const LandscapeSettings& settings) {
    if (std::ranges::all_of(settings.biomes, is_belt))
        return fail(settings.biomes.empty() ? "there are no biomes" : "every biome is only for some heights",
                    "give one with a heat and a wetness, or with neither 'above' nor 'below'");
    TRY(check_length(settings.biomes.size(), max_biomes, "biomes"));
    TRY(check_length(settings.ores.size(), max_in_list, "ores"));
    TRY(check_length(settings.structures.size(), max_in_list, "structures"));
    std::size_t tree_kinds = 0;
    for (const Biome& biome : settings.biomes) {
        if (std::ranges::count(settings.biomes, biome.name, &Biome::name) > 1)
            return fail(fmt::format("two biomes are called '{}'", biome.name), "rename one");
        if (biome.above > biome.below)
            return fail(fmt::format("no ground is both above {} and below {}, as the biome '{}' asks", biome.above,
                                    biome.below, biome.name));
        TRY(check_length(std::max({biome.layers.size(), biome.cliff.size(), biome.plants.size()}), max_in_list,
                         fmt::format("entries in a list of the biome '{}'", biome.name)));
        tree_kinds += biome.trees.size();
    }
    TRY(check_length(tree_kinds, max_tree_kinds, "kinds of tree"));
    for (const Vein& vein : settings.ores)
        if (vein.above >= vein.below)
            return fail(fmt::format("no cell is both above {} and below {}, as the ore '{}' asks", vein.above,
                                    vein.below, vein.material));
    std::size_t building_cells = 0;
    for (const Settlement& settlement : settings.structures) {
        for (const Building& building : settlement.buildings) {
            building_cells += building.region ? building.region->cells.size() : 0;
            if (settings.sea_level - building.sink < settings.bottom)
                return fail(fmt::format("a building of '{}' may sink under the bottom", settlement.name),
                            fmt::format("give a bottom of {} or less", settings.sea_level - building.sink));
        }
        if (std::ranges::count(settings.structures, settlement.name, &Settlement::name) > 1)
            return fail(fmt::format("two structures are called '{}'", settlement.name), "rename one");
        TRY(check_length(settlement.buildings.size(), max_in_list, fmt::format("buildings in '{}'", settlement.name)));
    }
    TRY(check_length(building_cells, max_building_cells, "cells in all the buildings"));
    if (const int bed = settings.sea_level - 48; settings.bottom > bed)
        return fail(fmt::format("the bottom, {}, is over the deepest sea bed", settings.bottom),
                    fmt::format("give a bottom of {} or less", bed));
    return {};
}

Result<Country> country_of(const Biome& biome, MaterialId stone, const Materials& materials) {
    Country country;
    for (const Soil& soil : biome.layers)
        country.dry.layers.insert(country.dry.layers.end(), soil.depth, TRY(materials.find(soil.material)));
    const MaterialId lowest = biome.layers.empty() ? stone : country.dry.layers.back();
    country.wet.layers.assign(bed_depth, biome.bed.empty() ? lowest : TRY(materials.find(biome.bed)));
    for (const std::string& name : biome.cliff) country.steep.bands.push_back(TRY(materials.find(name)));
    if (!biome.cliff.empty()) country.steep.layers.assign(cliff_depth, stone);
    for (const PlantKind& plant : biome.plants) country.plants.push_back(TRY(materials.find(plant.material)));
    return country;
}

}  // namespace

Result<> Plan::prepare(const Materials& materials) {
    TRY(check(settings));
    stone = TRY(materials.find(settings.stone));
    if (!settings.sea.empty()) sea = TRY(materials.find(settings.sea));
    for (const Biome& biome : settings.biomes) countries.push_back(TRY(country_of(biome, stone, materials)));
    for (const Vein& vein : settings.ores)
        ores.emplace_back(TRY(materials.find(vein.material)),
                          vein.within.empty() ? stone : TRY(materials.find(vein.within)));
    TRY(settlements.prepare(materials));
    return woods.prepare(materials);
}

}  // namespace chamfer::voxel::land
