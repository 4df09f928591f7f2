// Time and memory at a usual size and at ten times that. The two take turns, and the best of each counts, so that the
// ratio means something on a busy machine.
#include <benchmark/benchmark.h>
#include <malloc.h>

#include "../tests/voxel/workloads.hpp"
#include "import/image.hpp"
#include "present/presentation.hpp"
#include "sim/session.hpp"
#include "voxel/mesher.hpp"

namespace chamfer {
namespace {

/// What is timed. It holds all that it needs.
using Work = std::function<Result<>()>;
using Setup = std::function<Result<Work>(Jobs&, int size)>;

double heap_megabytes() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

Result<> compare_sizes(benchmark::State& state, const Setup& setup, int usual) {
    struct Sized {
        Work work;
        double megabytes = 0, seconds = std::numeric_limits<double>::max();
    };
    Jobs jobs(1);
    std::array<Sized, 2> sizes;
    for (int size = usual; Sized& sized : sizes) {
        const double before = heap_megabytes();
        sized.work = TRY(setup(jobs, std::exchange(size, 10 * size)));
        TRY(sized.work());
        sized.megabytes = heap_megabytes() - before;
    }
    while (state.KeepRunning())
        for (Sized& sized : sizes) {
            const double start = process_cpu_seconds();
            TRY(sized.work());
            sized.seconds = std::min(sized.seconds, process_cpu_seconds() - start);
        }
    const auto& [small, large] = sizes;
    state.counters = {{"size", usual},
                      {"ms", small.seconds * 1000},
                      {"time_ratio", large.seconds / small.seconds},
                      {"MB", small.megabytes},
                      {"memory_ratio", large.megabytes / small.megabytes}};
    return {};
}

/// Copies of the hills with ramps, each of 8 x 4 x 8 chunks and apart from the next, so that each is the same work.
Result<std::shared_ptr<voxel::World>> hills_in_a_row(Jobs& jobs, int copies) {
    auto world = std::make_shared<voxel::World>(jobs);
    TRY(test::build_workload(test::Workload::ramps, *world));
    const voxel::Region hills = TRY(world->copy({IVec3(0), test::workload_size - 1}));
    for (int i = 1; i < copies; ++i) TRY(world->paste(hills, {i * 9 * voxel::chunk_size, 0, 0}));
    return world;
}

Result<Work> meshing_cells(Jobs& jobs, int copies) {
    return [world = TRY(hills_in_a_row(jobs, copies)), mesher = std::make_shared<voxel::Mesher>(),
            meshes = std::vector<voxel::ChunkMesh>()]() mutable -> Result<> {
        meshes.clear();
        for (const IVec3& chunk : world->edited_chunks())
            meshes.push_back(
                mesher->mesh(world->neighbourhood(chunk), *world->materials(), {.ambient_occlusion = true}));
        return {};
    };
}

/// Edits every chunk, saves, opens the world again and reads them all back.
Result<Work> saving_chunks(Jobs& jobs, int copies) {
    const auto folder = std::make_shared<TemporaryFolder>(TRY(TemporaryFolder::create()));
    const std::shared_ptr<voxel::World> world = TRY(hills_in_a_row(jobs, copies));
    const auto file = std::make_shared<voxel::WorldFile>(*world);
    TRY(file->open(folder->path() / "world"));
    return [folder, world, file, round = 0]() mutable -> Result<> {
        const voxel::Cell mark(1, 2, ++round % voxel::rotation_count);
        for (const IVec3& chunk : world->edited_chunks()) TRY(world->set(voxel::cells_of(chunk).min, mark));
        TRY(file->save());
        TRY(file->open(folder->path() / "world"));
        for (const IVec3& chunk : world->edited_chunks())
            if (world->get(voxel::cells_of(chunk).min) != mark) return fail("a chunk was not saved");
        return {};
    };
}

/// A step of a game that is told its `count`, and the frame that the renderer would be given.
Setup playing(std::string_view code) {
    return [code](Jobs& jobs, int count) -> Result<Work> {
        const auto folder = std::make_shared<TemporaryFolder>(TRY(TemporaryFolder::create()));
        const Path& path = folder->path();
        TRY(importer::write_png(path / "sprite.png", Image::filled({16, 16}, {240, 160, 60, 255})));
        TRY(copy_file_to(bundled_path("samples/blocks/art/hero.glb"), path / "hero.glb"));
        TRY(write_file(path / "main.lua", fmt::format("local count = {}{}", count, code)));
        const std::shared_ptr session =
            TRY(sim::Session::open(jobs, TRY(sim::Project::open(path)), {.throwaway_saves = true}));
        TRY(session->load({640, 360}));
        const auto presentation = std::make_shared<present::Presentation>(session->game());
        return [folder, session, presentation]() -> Result<> {
            TRY(session->step());
            draw::Frame frame = presentation->frame();
            benchmark::DoNotOptimize(frame);
            return {};
        };
    };
}

constexpr std::string_view sprites_game = R"(
    local image, style, x = assets.image("sprite.png"), { color = { 1, 1, 1, 0.5 } }, {}
    for i = 1, count do x[i] = math.random() * 624 end
    function game.draw()
        for i = 1, count do
            x[i] = (x[i] + 1) % 624
            draw.image(image, x[i], i % 344, style)
        end
    end)";

constexpr std::string_view entities_game = R"(
    local all = {}
    scene.spawn { camera = {} }
    for i = 1, count do all[i] = scene.spawn { mesh = {} } end
    function game.update()
        for i, entity in ipairs(all) do entity.transform.position = vec3(i % 100, game.frame % 7, i // 100) end
    end)";

constexpr std::string_view spawning_game = R"(
    local parent = scene.spawn {}
    function game.update()
        for i = 1, count do scene.spawn { name = "shot" .. i, parent = parent, mesh = {} } end
        for i = 1, count do scene.find("shot" .. i):destroy() end
    end)";

constexpr std::string_view crowd_game = R"(
    scene.spawn { camera = {} }
    for i = 1, count do
        scene.spawn { transform = { position = vec3(i % 100, 0, i // 100) }, model = { source = "hero.glb" },
            animator = { clip = "run", speed = 0.8 + i % 7 / 15 } }
    end)";

constexpr std::string_view characters_game = R"(
    local all = {}
    scene.spawn { camera = {} }
    world.material { name = "stone" }
    world.fill(-8, -1, -8, 48, -1, count * 4 // 10 + 8, "stone")
    for i = 0, count - 1 do
        all[i + 1] = scene.spawn { transform = { position = vec3(i % 10 * 4, 0, i // 10 * 4) }, character = {},
            model = { source = "hero.glb" }, animator = {} }
    end
    function game.update()
        local way = vec3(math.cos(game.frame / 20), 0, math.sin(game.frame / 20)) * 3
        for _, hero in ipairs(all) do hero.character:move(way) end
    end)";

[[maybe_unused]] const bool growth_is_registered = [] {
    const auto add = [](const std::string& name, const Setup& setup, int usual, int rounds) {
        const auto run = [=](benchmark::State& state) {
            if (const Result<> done = compare_sizes(state, setup, usual); !done)
                state.SkipWithError(done.error().message());
        };
        benchmark::RegisterBenchmark("growth/" + name, run)->Iterations(rounds)->Unit(benchmark::kMillisecond);
    };
    add("cells", meshing_cells, 1, 12);
    add("saved_chunks", saving_chunks, 1, 4);
    add("sprites", playing(sprites_game), 10'000, 60);
    add("entities", playing(entities_game), 1000, 40);
    add("spawning", playing(spawning_game), 1000, 8);
    add("crowd", playing(crowd_game), 1000, 30);
    add("characters", playing(characters_game), 100, 60);
    return true;
}();

}  // namespace
}  // namespace chamfer
