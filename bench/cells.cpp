// Cells read and written from Lua, in a box of a million; and opening a world that holds much.
#include <benchmark/benchmark.h>

#include "sim/session.hpp"
#include "voxel/store/world_file.hpp"

namespace chamfer {
namespace {

constexpr std::string_view cells_code = R"(
    world.material { name = "stone" }; world.material { name = "sand" }
    local stone, sand, turn = world.code("stone"), world.code("sand"), 0
    local get, set, get_code, set_code = world.get, world.set, world.get_code, world.set_code
    world.fill(0, 0, 0, 99, 99, 99, "stone")
    world.fill(0, 20, 0, 99, 49, 50, "sand")
    function game.update()
        turn = turn + 1
        local name, code = turn % 2 == 0 and "stone" or "sand", turn % 2 == 0 and stone or sand
        WORK
    end)";

std::string each_cell(std::string_view call) {
    return fmt::format("for y = 0, 99 do for z = 0, 99 do for x = 0, 99 do {} end end end", call);
}

constexpr std::string_view whole_box = R"(
    local box = world.copy(0, 0, 0, 99, 99, 99)
    local codes = box:codes()
    for i = 1, #codes do codes[i] = codes[i] == stone and sand or stone end
    box:set_codes(codes)
    world.paste(box, 0, 0, 0))";

constexpr std::string_view replaced_box = R"(
    local box = world.copy(0, 0, 0, 99, 99, 99)
    box:replace { stone = "sand", sand = "stone" }
    world.paste(box, 0, 0, 0))";

Result<> run_cells(benchmark::State& state, std::string_view work) {
    const TemporaryFolder folder = TRY(TemporaryFolder::create());
    std::string code(cells_code);
    TRY(write_file(folder.path() / "main.lua", code.replace(code.find("WORK"), 4, work)));
    Jobs jobs(1);
    const auto session =
        TRY(sim::Session::open(jobs, TRY(sim::Project::open(folder.path())), {.throwaway_saves = true}));
    TRY(session->load({64, 64}));
    while (state.KeepRunning()) TRY(session->step());
    state.counters["per_cell"] = {1e6, benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
    return {};
}

/// Each chunk has one cell with data. One of them is read after opening.
Result<> run_opening(benchmark::State& state) {
    const TemporaryFolder folder = TRY(TemporaryFolder::create());
    Jobs jobs(1);
    voxel::World world(jobs);
    voxel::WorldFile file(world);
    const voxel::Cell stone = voxel::Cell::cube(TRY(world.define_material({.name = "stone"})));
    TRY(file.open(folder.path() / "large.world"));
    for (int i = 0; i < state.range(); ++i) {
        const IVec3 chunk(i % 256 - 128, i / 65536, i / 256 % 256 - 128);
        TRY(world.fill(voxel::cells_of(chunk), stone));
        TRY(world.set_data(voxel::cells_of(chunk).min, i));
    }
    TRY(file.save());
    TRY(file.open(folder.path() / "large.world"));  // Lets go of what was written.
    while (state.KeepRunning()) {
        TRY(file.open(folder.path() / "large.world"));
        const IVec3 first(-4096, 0, -4096);
        if (world.get(first) != stone || world.data(first).is_null()) return fail("the world did not read back");
    }
    return {};
}

void cells(benchmark::State& state, const std::string& work) {
    if (const Result<> done = run_cells(state, work); !done) state.SkipWithError(done.error().message());
}

void open_world(benchmark::State& state) {
    if (const Result<> done = run_opening(state); !done) state.SkipWithError(done.error().message());
}

BENCHMARK_CAPTURE(cells, get, each_cell("get(x, y, z)"))->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(cells, get_code, each_cell("get_code(x, y, z)"))->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(cells, set, each_cell("set(x, y, z, name)"))->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(cells, set_code, each_cell("set_code(x, y, z, code)"))->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(cells, box, std::string(whole_box))->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(cells, box_replace, std::string(replaced_box))->Unit(benchmark::kMillisecond);
BENCHMARK(open_world)->Arg(10'000)->Arg(100'000)->Iterations(50)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace chamfer
