#include <benchmark/benchmark.h>

#include "../tests/voxel/workloads.hpp"
#include "voxel/mesher.hpp"

namespace chamfer::test {
namespace {

enum class Shaded { no, occlusion, lit };

struct Tools {
    voxel::Mesher mesher;
    voxel::Lighter lighter;
};

/// Gives the size of the mesh in bytes.
std::size_t mesh_chunk(const voxel::World& world, const IVec3& position, Shaded shaded, Tools& tools) {
    if (world.chunk(position)->empty()) return 0;
    const voxel::Neighbourhood around = world.neighbourhood(position);
    voxel::MeshOptions options{.ambient_occlusion = shaded != Shaded::no};
    if (shaded == Shaded::lit)
        options.light = [&]() -> const voxel::LightVolume& {
            return tools.lighter.light_faces(world, position, around);
        };
    const voxel::ChunkMesh mesh = tools.mesher.mesh(around, *world.materials(), options);
    benchmark::DoNotOptimize(mesh.faces.data());
    return std::span(mesh.faces).size_bytes() + std::span(mesh.lights).size_bytes();
}

/// With 0 threads, one for each core.
void mesh_world(benchmark::State& state, Workload workload, Shaded shaded, int threads) {
    Jobs jobs(threads);
    voxel::World world(jobs);
    if (const Result<> built = build_workload(workload, world); !built)
        return state.SkipWithError(built.error().message());
    std::vector<IVec3> positions;
    voxel::chunks_of({IVec3(0), workload_size - 1}).each([&](const IVec3& position) { positions.push_back(position); });
    std::vector<Tools> tools(jobs.threads());
    std::atomic<std::size_t> bytes;
    for (auto iteration : state) {
        bytes = 0;
        jobs.parallel_for(tools.size(), [&](std::size_t thread) {
            for (std::size_t i = thread; i < positions.size(); i += tools.size())
                bytes += mesh_chunk(world, positions[i], shaded, tools[thread]);
        });
    }
    state.counters["mesh_MB"] = static_cast<double>(bytes) / 1e6;
    state.counters["per_cell"] = {1.0 * workload_size.x * workload_size.y * workload_size.z,
                                  benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

[[maybe_unused]] const bool registered = [] {
    constexpr std::array names{"hills", "caves", "noise", "ramps", "shapes"};
    for (int i = 0; i < std::ssize(names); ++i) {
        const auto add = [&](const std::string& group, Shaded shaded, int threads) {
            return benchmark::RegisterBenchmark(group + "/" + names[i], mesh_world, static_cast<Workload>(i), shaded,
                                                threads)
                ->Unit(benchmark::kMillisecond);
        };
        add("mesh", Shaded::no, 1);
        add("mesh_occlusion", Shaded::occlusion, 1);
        add("mesh_lit", Shaded::lit, 1);
        add("mesh_all_cores", Shaded::no, 0)->UseRealTime();
        add("mesh_lit_all_cores", Shaded::lit, 0)->UseRealTime();
    }
    return true;
}();

}  // namespace
}  // namespace chamfer::test
