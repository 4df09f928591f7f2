// A flood over terraces, a field that grows, and light as a spawner asks for it.
#include <benchmark/benchmark.h>

#include "sim/session.hpp"
#include "voxel/world.hpp"

namespace chamfer {
namespace {

/// 400 sources, 8 cells apart, on ground that steps down every 6 cells.
constexpr std::string_view flood_code = R"(
    world.material { name = "stone" }
    world.material { name = "water", liquid = true, flow = { delay = 0 } }
    scene.spawn { anchor = { radius = 96 }, transform = { position = vec3(80, 16, 80) } }
    local function top(x) return 28 - x // 6 end
    world.fill(-1, 0, -1, 160, 30, 160, "stone")
    for x = 0, 159 do world.fill(x, top(x), 0, x, 30, 159, nil) end
    function pour()
        for x = 4, 159, 8 do for z = 4, 159, 8 do world.set(x, top(x), z, "water") end end
    end
    function wet() return #world.find(0, 0, 0, 159, 30, 159, "water") end)";

/// 100,000 plants on two floors of 256 x 256. Each moves on a stage every 30 seconds.
constexpr std::string_view field_code = R"(
    world.material { name = "stone" }; world.material { name = "wheat", model = "cross", solid = false }
    scene.spawn { anchor = { radius = 127 }, transform = { position = vec3(128, 0, 128) } }
    world.fill(0, 0, 0, 255, 0, 255, "stone"); world.fill(0, 4, 0, 255, 4, 255, "stone")
    world.fill(0, 1, 0, 255, 1, 255, "wheat"); world.fill(0, 5, 0, 255, 5, 133, "wheat"); world.fill(0, 5, 134, 159, 5, 134, "wheat")
    local after, get, set = {}, world.get_code, world.set_code
    local function stage(state) return world.code { a = "wheat", b = "wheat", state = state % 8 } end
    for state = 0, 7 do after[stage(state)] = stage(state + 1) end
    world.rules("wheat", { every = 30, random = function(x, y, z) set(x, y, z, after[get(x, y, z)]) end }))";

/// A thousand cells round the origin in each step, while a block there comes and goes once a second.
constexpr std::string_view spawner_code = R"(
    world.material { name = "stone" }
    world.generate { caves = {}, layers = { { material = "stone" } } }
    local light, random = world.light, math.random
    function game.update()
        if game.frame % 60 == 0 then world.set(0, 0, 0, not world.get(0, 0, 0) and "stone" or nil) end
        for _ = 1, 1000 do light(random(-64, 63), random(-32, 31), random(-64, 63)) end
    end)";

/// A game of one file, some steps after its start.
struct LivingGame {
    std::optional<TemporaryFolder> folder;
    Jobs jobs{1};
    std::unique_ptr<sim::Session> session;

    Result<> start(std::string_view code) {
        folder.emplace(TRY(TemporaryFolder::create()));
        TRY(write_file(folder->path() / "main.lua", code));
        session = TRY(sim::Session::open(jobs, TRY(sim::Project::open(folder->path())), {.throwaway_saves = true}));
        TRY(session->load({64, 64}));
        for (int step = 0; step < 3; ++step) TRY(session->step());
        return {};
    }
};

Result<> run_flood(benchmark::State& state) {
    double wet = 0;
    while (state.KeepRunning()) {
        state.PauseTiming();
        auto game = std::make_unique<LivingGame>();
        TRY(game->start(flood_code));
        sim::Simulation& simulation = game->session->game();
        TRY(simulation.host.evaluate("pour()"));
        state.ResumeTiming();
        const voxel::Journal& journal = simulation.scene.world.journal();
        for (std::uint64_t before = 0; std::exchange(before, journal.revision()) != journal.revision();)
            TRY(game->session->step());
        state.PauseTiming();
        wet = std::stod(TRY(simulation.host.evaluate("wet()")));
        game.reset();
        state.ResumeTiming();
    }
    state.counters["wet"] = wet;
    state.counters["per_cell"] = {wet, benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
    return {};
}

Result<> run_living_steps(benchmark::State& state, std::string_view code) {
    LivingGame game;
    TRY(game.start(code));
    while (state.KeepRunning()) TRY(game.session->step());
    return {};
}

/// With no code, the flood.
void life(benchmark::State& state, std::string_view code) {
    const Result<> done = code.empty() ? run_flood(state) : run_living_steps(state, code);
    if (!done) state.SkipWithError(done.error().message());
}

BENCHMARK_CAPTURE(life, flood, "")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(life, field, field_code)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(life, fallow, field_code.substr(0, field_code.find("world.rules")))->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(life, light, spawner_code)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace chamfer
