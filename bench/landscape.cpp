// Generating land with biomes, caves, ores and plants.
#include <benchmark/benchmark.h>

#include "voxel/chunk_source.hpp"
#include "voxel/landscape/landscape.hpp"

namespace chamfer::voxel {
namespace {

std::shared_ptr<const Landscape> make_country() {
    Materials materials;
    for (const char* name : {"stone", "granite", "dirt", "grass", "sand", "snow", "log", "leaves", "tuft", "poppy",
                             "coal", "iron", "gold", "water"})
        std::ignore = materials.define({.name = name});
    const auto green = [](const char* name, float heat, float wetness, TreeKind trees) {
        return Biome{
            .name = name,
            .heat = heat,
            .wetness = wetness,
            .hills = 18,
            .layers = {{"grass"}, {"dirt", 3}},
            .cliff = {"stone", "granite"},
            .plants = {{"tuft", 0.12f}, {"poppy", 0.1f, 0.3f}},
            .trees = {std::move(trees), {.form = TreeForm::bush, .leaves = "leaves", .height = 2, .chance = 0.05f}}};
    };
    const LandscapeSettings settings{
        .biomes = {{.name = "shore", .below = 3, .layers = {{"sand", 4}}},
                   {.name = "peaks", .above = 150, .layers = {{"snow", 2}}},
                   {.name = "desert", .heat = 0.85f, .wetness = 0.2f, .layers = {{"sand", 6}}},
                   green("meadow", 0.55f, 0.4f, {TreeForm::column, "log", "leaves", 13, 0.05f}),
                   green("forest", 0.6f, 0.6f, {TreeForm::round, "log", "leaves", 14, 0.5f}),
                   green("taiga", 0.3f, 0.55f, {TreeForm::cone, "log", "leaves", 18, 0.6f}),
                   green("savanna", 0.75f, 0.4f, {TreeForm::flat, "log", "leaves", 10, 0.04f})},
        .seed = 1,
        .stone = "stone",
        .sea = "water",
        .ores = {{.material = "coal", .share = 0.008f, .size = 24},
                 {.material = "iron", .below = 40},
                 {.material = "gold", .share = 0.002f, .size = 10, .below = -30}}};
    return Landscape::make(settings, materials).value();
}

/// To stored chunks, on one thread, with nothing remembered: 16 places on land, each 96 x 96 columns. They are either
/// from 32 under the sea to 64 over it, or only the two chunks at each column's surface, which cost the most.
void generate_land(benchmark::State& state, bool surface_only) {
    std::vector<IVec3> chunks;
    const std::shared_ptr<const Landscape> map = make_country();
    const auto height_of = [&](int x, int z) {
        return map->locales({{x * chunk_size + 16}, {z * chunk_size + 16}})[0].height;
    };
    for (int i = 0, places = 0; places < 16; ++i) {
        const IVec3 first(i % 8 * 13 - 50, 0, i / 8 * 13 - 50);
        if (height_of(first.x, first.z) < 0) continue;
        ++places;
        CellBox{first, first + IVec3(2, 0, 2)}.each([&](const IVec3& at) {
            const int low = surface_only ? floor_div(static_cast<int>(height_of(at.x, at.z)) - 16, chunk_size) : -1;
            for (int y = low; y < low + (surface_only ? 2 : 3); ++y) chunks.emplace_back(at.x, y, at.z);
        });
    }
    for (auto iteration : state) {
        state.PauseTiming();
        const ChunkSource source{make_country()};
        state.ResumeTiming();
        for (const IVec3& chunk : chunks) benchmark::DoNotOptimize(source.generate(chunk, 0));
    }
    state.counters["cell"] = {static_cast<double>(chunks.size() * chunk_cells),
                              benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

/// What a game waits for in world.generate.
void generate_prepare(benchmark::State& state) {
    for (auto iteration : state) benchmark::DoNotOptimize(make_country());
}

BENCHMARK_CAPTURE(generate_land, land, false)->Name("generate/land")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(generate_land, surface, true)->Name("generate/surface")->Unit(benchmark::kMillisecond);
BENCHMARK(generate_prepare)->Name("generate/prepare")->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace chamfer::voxel
