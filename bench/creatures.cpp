// Whole steps of a game in which 500 creatures wander over a landscape.
#include <benchmark/benchmark.h>

#include "sim/session.hpp"
#include "voxel/store/world_file.hpp"

namespace chamfer::sim {
namespace {

constexpr std::string_view pasture = R"(
    for name in ("stone water grass log leaves"):gmatch("%a+") do world.material { name = name, liquid = name == "water" } end
    world.open("pasture")
    world.generate { stone = "stone", sea = "water", seed = 7, biomes = { { name = "meadow", hills = 20,
        layers = { { material = "grass" } }, trees = { { trunk = "log", leaves = "leaves", chance = 0.2 } } } } }
    local start = world.start()
    scene.spawn { anchor = { radius = 96 }, transform = { position = start } }
    for _ = 1, 500 do
        local x, z
        repeat x, z = start.x + math.random(-60, 60), start.z + math.random(-60, 60) until select(2, world.height(x, z)) == "grass"
        local at = vec3(x, (world.height(x, z)), z)
        scene.spawn { persistent = {}, transform = { position = at }, character = has_characters and { height = 0.9 } or nil,
            walker = { wander = 12, home = at, height = 1, rest = rest } }
    end
    function game.update()
        for i = 1, questions do scene.near(start + vec3(i % 10 * 12 - 60, 0, i // 10 * 12 - 60), 8, "walker") end
    end
    function walking()
        local count = 0
        for _, walker in scene.each("walker") do count = count + (walker.doing == "walking" and 1 or 0) end
        return count
    end
)";

struct Pasture {
    explicit Pasture(std::string_view settings) {
        write_file(folder.path() / "main.lua", fmt::format("{}\n{}", settings, pasture)).value();
        session = Session::open(jobs, Project::open(folder.path()).value(), {.throwaway_saves = true}).value();
        session->load({64, 64}).value();
        for (int step = 0; step < 300; ++step) session->step().value();
    }

    TemporaryFolder folder = TemporaryFolder::create().value();
    Jobs jobs;
    std::unique_ptr<Session> session;
};

void creature_steps(benchmark::State& state, std::string_view settings) {
    const Pasture game(settings);
    for ([[maybe_unused]] auto each : state) game.session->step().value();
    state.counters["walking"] = std::stod(game.session->game().host.evaluate("walking()").value());
}

/// What a save takes of the step that starts it.
void creature_saves(benchmark::State& state) {
    const Pasture game("rest, questions = 0, 0");
    voxel::WorldFile& file = game.session->game().scene.world_file;
    for ([[maybe_unused]] auto each : state) {
        state.PauseTiming();
        file.settle(file.file());
        game.session->step().value();
        state.ResumeTiming();
        file.save_in_background().value();
    }
}

#define CREATURE_STEPS(name, settings)                \
    BENCHMARK_CAPTURE(creature_steps, name, settings) \
        ->Name("creatures/" #name)                    \
        ->Iterations(1200)                            \
        ->Unit(benchmark::kMillisecond)
CREATURE_STEPS(wander, "rest, questions = 3, 0");
CREATURE_STEPS(restless, "rest, questions = 0, 0");
CREATURE_STEPS(near, "rest, questions = 3, 100");
CREATURE_STEPS(characters, "rest, questions, has_characters = 3, 0, true");
BENCHMARK(creature_saves)->Name("creatures/save")->Iterations(20)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace chamfer::sim
