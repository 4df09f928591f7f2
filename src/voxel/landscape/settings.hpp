#pragma once

#include "voxel/terrain/settings.hpp"

// What a game says of a landscape. The defaults are part of its version, as the cells that they give are.
namespace chamfer::voxel {

struct Soil {
    std::string material;
    int depth = 1;

    static constexpr std::string_view doc = "One layer of a biome's ground.";
    static constexpr auto fields() {
        return std::tuple{Field{"material", &Soil::material, "Its material.", {.required = true}},
                          Field{"depth", &Soil::depth, "How thick it is.", {.min = 1, .max = 64, .unit = "m"}}};
    }
};

struct PlantKind {
    std::string material;
    float chance = 0.1f;
    float coverage = 1;

    static constexpr std::string_view doc = "One cell that stands on level, dry ground.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"material", &PlantKind::material, "Its material.", {.required = true}},
            Field{"chance", &PlantKind::chance, "The share of such cells that have one.", a_share},
            Field{"coverage", &PlantKind::coverage, "About what share of the land has it, in patches.", a_share}};
    }
};

enum class TreeForm { round, column, cone, flat, palm, cactus, bush, rocks };
constexpr auto choices(TreeForm /*which*/) {
    return std::array{"round", "column", "cone", "flat", "palm", "cactus", "bush", "rocks"};
}

struct TreeKind {
    TreeForm form = TreeForm::round;
    std::string trunk, leaves;
    int height = 10;
    float chance = 0.3f;
    float coverage = 1;

    static constexpr std::string_view doc = "A kind of tree, bush or rock.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"form", &TreeKind::form, "Its shape."},
            Field{"trunk", &TreeKind::trunk, "The trunk's material; by default that of the leaves."},
            Field{"leaves", &TreeKind::leaves, "The crown's material; by default that of the trunk."},
            Field{"height", &TreeKind::height, "The height of the tallest.", {.min = 2, .max = 32, .unit = "m"}},
            Field{"chance", &TreeKind::chance, "The share of the plots of 6 x 6 cells that have one.", a_share},
            Field{"coverage", &TreeKind::coverage, "About what share of the land has it, in groves.", a_share}};
    }
};

struct Biome {
    std::string name;
    std::optional<float> heat, wetness;
    int above = -4096;
    int below = 4096;
    float hills = 12;
    std::vector<Soil> layers;
    std::vector<std::string> cliff;
    float cliff_slope = 1;
    std::string bed;
    std::vector<PlantKind> plants;
    std::vector<TreeKind> trees;
    Color tint;

    static constexpr std::string_view doc = "A kind of country.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"name", &Biome::name, "What world.biome and structures call it.", {.required = true}},
            Field{"heat", &Biome::heat, "The heat where it is most at home.", a_share},
            Field{"wetness", &Biome::wetness, "The wetness where it is most at home.", a_share},
            Field{"above", &Biome::above, "Only on ground at least about this high.", any_height},
            Field{"below", &Biome::below, "Only on ground at most about this high.", any_height},
            Field{"hills", &Biome::hills, "How high its hills are.", {.min = 0, .max = 128, .unit = "m"}},
            Field{"layers", &Biome::layers, "From the surface down, over the stone."},
            Field{"cliff", &Biome::cliff, "What steep ground is made of, in level bands; by default the stone."},
            Field{
                "cliff_slope", &Biome::cliff_slope, "The rise a cell from which it is steep.", {.min = 0, .max = 100}},
            Field{"bed", &Biome::bed, "The ground under water; by default the last layer."},
            Field{"plants", &Biome::plants, "Grass, flowers and the like."},
            Field{"trees", &Biome::trees, "Trees, bushes and rocks."},
            Field{"tint", &Biome::tint, "Multiplies materials that have biome_tint; up to about 1.8."}};
    }
};

struct Vein {
    std::string material;
    std::string within;
    float share = 0.005f;
    int size = 16;
    int above = -4096;
    int below = 4096;

    static constexpr std::string_view doc = "Winding veins of one material in another.";
    static constexpr auto fields() {
        return std::tuple{Field{"material", &Vein::material, "Its material.", {.required = true}},
                          Field{"within", &Vein::within, "The material that it replaces; by default the stone."},
                          Field{"share", &Vein::share, "About how much of that it replaces.", {.min = 0, .max = 0.25}},
                          Field{"size", &Vein::size, "About how many cells a vein has.", {.min = 2, .max = 60}},
                          Field{"above", &Vein::above, "Only from this height up.", any_height},
                          Field{"below", &Vein::below, "Only under this height.", any_height}};
    }
};

struct BuildingData {
    int x = 0, y = 0, z = 0;
    Value data;

    static constexpr std::string_view doc = "What world.data gives for one cell of a building.";
    static constexpr auto fields() {
        return std::tuple{Field{"x", &BuildingData::x, "The cell's x in the region."},
                          Field{"y", &BuildingData::y, "The cell's y in the region."},
                          Field{"z", &BuildingData::z, "The cell's z in the region."},
                          Field{"data", &BuildingData::data, "A table of plain data.", {.required = true}}};
    }
};

struct Building {
    std::shared_ptr<SharedRegion> region;
    int sink = 1;
    std::vector<BuildingData> data;
    std::string file;

    static constexpr std::string_view doc = "Cells that stand on levelled ground. Its front is toward +Z.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"region", &Building::region, "From world.region, world.copy, world.structure or world.vox."},
            Field{"file", &Building::file, "A .structure.json file, in place of a region."},
            Field{"sink", &Building::sink, "How many of its layers are in the ground.", {.min = 0, .max = 128}},
            Field{"data", &Building::data, "The data of its cells, such as what a chest holds."}};
    }
};

struct Settlement {
    std::string name;
    std::vector<Building> buildings;
    int count = 1;
    int radius = 40;
    int spacing = 400;
    float chance = 0.7f;
    std::vector<std::string> biomes;
    std::string path;

    static constexpr std::string_view doc = "One building, or several that face it.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"name", &Settlement::name, "What world.structures calls it.", {.required = true}},
            Field{"buildings",
                  &Settlement::buildings,
                  "The first stands in the middle; the rest take turns round it.",
                  {.required = true}},
            Field{"count", &Settlement::count, "How many buildings it has, at most.", {.min = 1, .max = 64}},
            Field{"radius",
                  &Settlement::radius,
                  "How far from the middle they may stand.",
                  {.min = 8, .max = 256, .unit = "m"}},
            Field{"spacing",
                  &Settlement::spacing,
                  "There is at most one in each square of this side.",
                  {.min = 48, .max = 16384, .unit = "m"}},
            Field{"chance", &Settlement::chance, "The share of those squares where a site is looked for.", a_share},
            Field{"biomes", &Settlement::biomes, "The biomes that its middle may be in; by default any."},
            Field{"path", &Settlement::path, "The material of paths from each front to the middle, if any."}};
    }
};

enum class SlopeCorners { hips, facets };
constexpr auto choices(SlopeCorners /*which*/) {
    return std::array{"hips", "facets"};
}

struct LandscapeSettings {
    std::vector<Biome> biomes;
    int version = 1;
    std::optional<std::int64_t> seed;
    std::string stone, sea;
    int sea_level = 0;
    int bottom = -96;
    float size = 1500;
    float land = 0.65f;
    float climate_size = 900;
    float mountains = 440;
    float rivers = 0.5f;
    float lakes = 0.5f;
    float caves = 0.5f;
    SlopeCorners corners = SlopeCorners::hips;
    std::vector<Vein> ores;
    std::vector<Settlement> structures;
    std::string script;
    Value params;
    int top = 256;

    static constexpr std::string_view doc = "A landscape of biomes.";
    static constexpr std::string_view tag_key = "biomes", tag{};
    static constexpr auto fields() {
        using Self = LandscapeSettings;
        constexpr FieldOptions a_width{.min = 128, .max = 16384, .unit = "m"};
        return std::tuple{
            Field{"biomes", &Self::biomes, "The kinds of country.", {.required = true}},
            Field{"version", &Self::version, "Of the generator. Each keeps its cells for good.", {.min = 1, .max = 1}},
            Field{"seed", &Self::seed, "By default the run's. A saved world keeps the one that made it."},
            Field{"stone", &Self::stone, "The material under all the biomes' layers.", {.required = true}},
            Field{"sea", &Self::sea, "The material of the sea, rivers and lakes; without it they are dry."},
            Field{"sea_level", &Self::sea_level, "The height of the sea's surface.", {.min = -2048, .max = 2048}},
            Field{"bottom", &Self::bottom, "The height of the lowest cells.", any_height},
            Field{"size", &Self::size, "About how wide seas and lands are.", a_width},
            Field{"land", &Self::land, "About what share of the world is land.", a_share},
            Field{"climate_size", &Self::climate_size, "About how far it is from hot to cold.", a_width},
            Field{"mountains", &Self::mountains, "How high they can be.", {.min = 0, .max = 1024, .unit = "m"}},
            Field{"rivers", &Self::rivers, "From none to many.", a_share},
            Field{"lakes", &Self::lakes, "From none to many.", a_share},
            Field{"caves", &Self::caves, "From none to wide ones.", a_share},
            Field{"corners", &Self::corners, "How hills turn: hips keep to 45 degrees; facets are smoother, at 55."},
            Field{"ores", &Self::ores, "Veins in the ground."},
            Field{"structures", &Self::structures, "Buildings and villages. Where two would meet, the first stays."},
            Field{"script", &Self::script, "A file that returns function(box), which may change each box afterwards."},
            Field{"params", &Self::params, "Plain data that this function gets as box.params."},
            Field{"top", &Self::top, "It can write up to this height, or to that of the land's peaks.", any_height}};
    }
};

}  // namespace chamfer::voxel
