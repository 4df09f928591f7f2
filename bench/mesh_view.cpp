// From an empty world to a full view, stage by stage.
#include <benchmark/benchmark.h>

#include "render/terrain/terrain_chunks.hpp"
#include "voxel/mesher.hpp"
#include "voxel/terrain/terrain.hpp"
#include "voxel/view_plan.hpp"

namespace chamfer::voxel {
namespace {

constexpr Vec3 eye(0, 20, 0);

std::shared_ptr<World> make_landscape(Jobs& jobs) {
    auto world = std::make_shared<World>(jobs);
    for (const char* name : {"grass", "dirt", "stone", "log"}) std::ignore = world->define_material({.name = name});
    std::ignore = world->define_material({.name = "leaves", .transparency = Transparency::cutout});
    std::ignore = world->define_material({.name = "water", .liquid = true});
    const TerrainSettings settings{
        .seed = 1,
        .layers = {{.material = "stone", .steeper_than = 1}, {"grass", 1}, {"dirt", 3}, {"stone"}},
        .sea = "water",
        .caves = Caves(),
        .trees = {{{.coverage = 0.5f}, "log", "leaves"}}};
    std::ignore = world->apply(voxel::edit::SetGenerator{make_terrain(settings, *world->materials()).value()});
    return world;
}

enum class Stage { generate, light, mesh };

/// On one thread. Each stage finds the chunks loaded; meshing is with occlusion.
void view_stage(benchmark::State& state, Stage stage) {
    Jobs jobs(1);
    std::shared_ptr<World> world = make_landscape(jobs);
    std::vector<MeshKey> keys = plan_view(*world, eye, {.view_distance = 1024});
    Mesher mesher;
    Lighter lighter;
    if (stage != Stage::generate)
        std::erase_if(keys, [&](const MeshKey& key) {
            return (key.level > 0 && stage != Stage::mesh) ||
                   mesher.mesh(world->neighbourhood(key.chunk, key.level), *world->materials()).faces.empty();
        });
    for (auto iteration : state) {
        if (stage == Stage::generate) world = make_landscape(jobs);
        for (const MeshKey& key : keys) {
            if (world->chunk(key.chunk, key.level)->empty()) continue;
            const Neighbourhood around = world->neighbourhood(key.chunk, key.level);
            if (stage == Stage::light) benchmark::DoNotOptimize(lighter.light_faces(*world, key.chunk, around).data());
            if (stage == Stage::mesh) mesher.mesh(around, *world->materials(), {.ambient_occlusion = key.level < 2});
        }
    }
    state.counters["chunks"] = static_cast<double>(keys.size());
}

/// The meshes of the whole view, until the device has them.
void view_upload(benchmark::State& state) {
    Jobs jobs;
    const auto updates = MeshStreamer(jobs).update(make_landscape(jobs), eye, {.view_distance = 1024}, true);
    const auto device = gpu::Device::create();
    if (!device) return state.SkipWithError(device.error().message());
    render::Complaints complaints;
    for (auto iteration : state) {
        render::TerrainChunks chunks(**device, complaints);
        chunks.apply(updates, false, {});
        if (const Result<> done = (*device)->finish(); !done) return state.SkipWithError(done.error().message());
        state.counters["MB"] = static_cast<double>(chunks.uploaded_bytes()) / 1e6;
    }
}

/// On all cores, as a game does it.
void view_whole(benchmark::State& state) {
    Jobs jobs;
    std::size_t faces = 0, meshes = 0;
    for (auto iteration : state) {
        const auto updates = MeshStreamer(jobs).update(make_landscape(jobs), eye,
                                                       {.view_distance = static_cast<float>(state.range())}, true);
        meshes = updates.size();
        faces = 0;
        for (const MeshUpdate& update : updates) faces += update.mesh->faces.size();
    }
    state.counters["meshes"] = static_cast<double>(meshes);
    state.counters["faces"] = static_cast<double>(faces);
}

/// One cell where eight chunks meet, to its lit meshes.
void view_edit(benchmark::State& state) {
    Jobs jobs;
    const std::shared_ptr<World> world = make_landscape(jobs);
    MeshStreamer streamer(jobs);
    streamer.update(world, eye, {.view_distance = 1024}, true);
    for (bool on = true; auto iteration : state) {
        std::ignore = world->set(IVec3(0), std::exchange(on, !on) ? Cell::cube(1) : Cell());
        streamer.update(world, eye, {.view_distance = 1024});
    }
}

BENCHMARK_CAPTURE(view_stage, generate, Stage::generate)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(view_stage, light, Stage::light)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(view_stage, mesh, Stage::mesh)->Unit(benchmark::kMillisecond);
BENCHMARK(view_upload)->Name("view_stage/upload")->MeasureProcessCPUTime()->Unit(benchmark::kMillisecond);
BENCHMARK(view_whole)->Arg(96)->Arg(1024)->MeasureProcessCPUTime()->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(view_edit)->MeasureProcessCPUTime()->UseRealTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace chamfer::voxel
