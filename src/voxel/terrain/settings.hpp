#pragma once

#include "voxel/region.hpp"

namespace chamfer::voxel {

inline constexpr FieldOptions any_height{.min = -4096, .max = 4096, .unit = "m"};
inline constexpr FieldOptions a_share{.min = 0, .max = 1};

enum class ReliefShape { smooth, ridges, cliffs };
constexpr auto choices(ReliefShape /*which*/) {
    return std::array{"smooth", "ridges", "cliffs"};
}

struct Relief {
    float size = 100;
    float height = 10;
    int octaves = 2;
    ReliefShape shape = ReliefShape::smooth;
    float coverage = 1;

    static constexpr std::string_view doc = "One kind of rise and fall of the land. They add up.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"size", &Relief::size, "How wide its features are.", {.min = 2, .max = 16384, .unit = "m"}},
            Field{
                "height", &Relief::height, "The most that it moves the ground.", {.min = 0, .max = 2048, .unit = "m"}},
            Field{"octaves", &Relief::octaves, "How many ever finer layers of detail it has.", {.min = 1, .max = 8}},
            Field{"shape", &Relief::shape, "Smooth goes up and down; ridges and cliffs only go up."},
            Field{"coverage", &Relief::coverage, "About what share of the land has it.", a_share}};
    }
};

struct GroundLayer {
    std::string material;
    int depth = 8192;
    int above = -4096;
    int below = 4096;
    float steeper_than = 0;

    static constexpr std::string_view doc = "What the ground is made of. Each cell takes the first layer that fits it.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"material", &GroundLayer::material, "Its material.", {.required = true}},
            Field{"depth",
                  &GroundLayer::depth,
                  "How far under the surface it ends.",
                  {.min = 1, .max = 8192, .unit = "m"}},
            Field{"above", &GroundLayer::above, "Only where the surface is at least about this high.", any_height},
            Field{"below", &GroundLayer::below, "Only where the surface is at most about this high.", any_height},
            Field{"steeper_than",
                  &GroundLayer::steeper_than,
                  "Only where the land rises this much a cell.",
                  {.min = 0, .max = 100}}};
    }
};

struct Caves {
    float size = 56;
    float width = 5;
    float entrances = 0.15f;

    static constexpr std::string_view doc = "Winding tunnels.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"size", &Caves::size, "About how far apart they are.", {.min = 8, .max = 1024, .unit = "m"}},
            Field{"width", &Caves::width, "About how wide they are.", {.min = 1, .max = 64, .unit = "m"}},
            Field{"entrances", &Caves::entrances, "The share of the land where they may reach the surface.", a_share}};
    }
};

struct Ore {
    std::string material;
    std::string within;
    float share = 0.01f;
    int below = 4096;

    static constexpr std::string_view doc = "Small lumps of one material in another.";
    static constexpr auto fields() {
        return std::tuple{Field{"material", &Ore::material, "Its material.", {.required = true}},
                          Field{"within", &Ore::within, "The material that it replaces.", {.required = true}},
                          Field{"share", &Ore::share, "About how much of that it replaces.", {.min = 0, .max = 0.25}},
                          Field{"below", &Ore::below, "Only under this height.", any_height}};
    }
};

/// Where trees and structures stand.
struct Scatter {
    int spacing = 9;
    float chance = 0.6f;
    float coverage = 1;
    std::vector<std::string> on;
    int above = -4096;
    int below = 4096;

    static constexpr auto fields() {
        return std::tuple{
            Field{"spacing",
                  &Scatter::spacing,
                  "There is at most one in each square of this side.",
                  {.min = 2, .max = 4096, .unit = "m"}},
            Field{"chance", &Scatter::chance, "The share of those squares that have one.", a_share},
            Field{"coverage", &Scatter::coverage, "About what share of the land has them, in patches.", a_share},
            Field{"on", &Scatter::on, "The materials that they stand on; by default any dry ground."},
            Field{"above", &Scatter::above, "Only on ground at least this high.", any_height},
            Field{"below", &Scatter::below, "Only on ground at most this high.", any_height}};
    }
};

enum class Crown { round, cone, bush };
constexpr auto choices(Crown /*which*/) {
    return std::array{"round", "cone", "bush"};
}

struct Trees : Scatter {
    std::string trunk;
    std::string leaves;
    Crown crown = Crown::round;
    int height = 9;

    static constexpr std::string_view doc = "A kind of tree.";
    static constexpr auto fields() {
        return std::tuple_cat(
            std::tuple{
                Field{"trunk", &Trees::trunk, "The trunk's material; by default that of the leaves."},
                Field{"leaves", &Trees::leaves, "The crown's material.", {.required = true}},
                Field{"crown", &Trees::crown, "Its shape. A bush has no trunk, and also makes a boulder."},
                Field{"height", &Trees::height, "The height of the tallest.", {.min = 2, .max = 48, .unit = "m"}}},
            Scatter::fields());
    }
};

struct Structure : Scatter {
    Structure() : Scatter{.spacing = 96} {}

    std::shared_ptr<SharedRegion> region;
    int sink = 0;

    static constexpr std::string_view doc = "Cells that are put on the land here and there, turned any of four ways.";
    static constexpr auto fields() {
        return std::tuple_cat(
            std::tuple{
                Field{"region", &Structure::region, "From world.region, world.copy or world.vox.", {.required = true}},
                Field{"sink", &Structure::sink, "How far under the surface its lowest cells are.", any_height}},
            Scatter::fields());
    }
};

struct TerrainSettings {
    std::optional<std::int64_t> seed;
    float height = 6;
    std::vector<Relief> relief{
        {.size = 380, .height = 22},
        {.size = 90, .height = 8},
        {.size = 130, .height = 8, .shape = ReliefShape::cliffs, .coverage = 0.55f},
        {.size = 190, .height = 95, .octaves = 3, .shape = ReliefShape::ridges, .coverage = 0.42f}};
    int terrace = 4;
    bool smooth = true;
    int bottom = -64;
    std::vector<GroundLayer> layers;
    std::string sea;
    int sea_level = 0;
    std::optional<Caves> caves;
    std::vector<Ore> ores;
    std::vector<Trees> trees;
    std::vector<Structure> structures;

    static constexpr std::string_view doc = "A landscape of level plots, with one climate.";
    static constexpr std::string_view tag_key{};  ///< It is what settings without "biomes" are.
    static constexpr auto fields() {
        return std::tuple{
            Field{"seed", &TerrainSettings::seed, "By default the run's. A saved world keeps the one that made it."},
            Field{"height", &TerrainSettings::height, "The height of the ground before any relief.", any_height},
            Field{"relief", &TerrainSettings::relief, "By default coasts, hills, cliffs and mountains."},
            Field{"terrace",
                  &TerrainSettings::terrace,
                  "The side of the level plots that the land is made of.",
                  {.min = 1, .max = 8, .unit = "m"}},
            Field{"smooth", &TerrainSettings::smooth, "Whether steps become ramps and corners are cut."},
            Field{"bottom", &TerrainSettings::bottom, "The height of the lowest cells.", any_height},
            Field{"layers",
                  &TerrainSettings::layers,
                  "What the ground is made of; the last fills what is left.",
                  {.required = true}},
            Field{"sea", &TerrainSettings::sea, "The material that fills all under the sea level, if any."},
            Field{"sea_level", &TerrainSettings::sea_level, "The height of the sea's surface.", any_height},
            Field{"caves", &TerrainSettings::caves, "Give {} for the usual ones."},
            Field{"ores", &TerrainSettings::ores, "Lumps in the ground."},
            Field{"trees", &TerrainSettings::trees, "Kinds of tree."},
            Field{"structures", &TerrainSettings::structures, "Whatever else stands on the land."}};
    }
};

}  // namespace chamfer::voxel
