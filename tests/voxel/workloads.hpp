#pragma once

#include "core/hash.hpp"
#include "voxel/shape.hpp"
#include "voxel/world.hpp"

// The worlds that the mesher is measured on, shared by the tests of their areas and the benchmarks.
namespace chamfer::test {

enum class Workload { hills, caves, noise, ramps, shapes };
inline constexpr IVec3 workload_size{248, 124, 248};

inline int hill_height(int x, int z) {
    if (x < 0 || z < 0 || x >= workload_size.x || z >= workload_size.z) return 0;
    return static_cast<int>(
        std::floor(62 + 20 * std::sin(x * 0.05) * std::cos(z * 0.04) + 8 * std::sin(x * 0.13 + z * 0.11)));
}

inline void fill_column(Workload workload, int x, int z, voxel::Cell* column, std::size_t step) {
    const int height = hill_height(x, z);
    if (workload == Workload::noise) {
        for (int y = 0; y < workload_size.y; ++y) {
            const std::uint64_t random = mix((y * workload_size.x + x) * workload_size.z + z);
            if (random & 1) column[y * step] = voxel::Cell::cube(1 + (random >> 1) % 3);
        }
        return;
    }
    for (int y = 0; y < height; ++y)
        if (workload != Workload::caves || std::sin(x * 0.21) + std::sin(y * 0.27) + std::sin(z * 0.19) <= 1.2)
            column[y * step] = voxel::Cell::cube(y == height - 1 ? 1 : y >= height - 4 ? 2 : 3);
    if (workload != Workload::ramps) return;
    for (const IVec2 toward : {IVec2(1, 0), IVec2(-1, 0), IVec2(0, 1), IVec2(0, -1)})
        if (hill_height(x + toward.x, z + toward.y) > height) {
            column[height * step] = voxel::Cell(1, voxel::air, voxel::ramp_rotation({toward.x, 0, toward.y}));
            return;
        }
}

inline Result<> build_workload(Workload workload, voxel::World& world) {
    for (const char* name : {"grass", "dirt", "stone"}) TRY(world.define_material({.name = name}));
    voxel::Region region(workload_size);
    for (int z = 0; z < workload_size.z; ++z)
        for (int x = 0; x < workload_size.x; ++x)
            fill_column(workload, x, z, &region[{x, 0, z}], 1UZ * workload_size.x * workload_size.z);
    TRY(world.paste(region, IVec3(0)));
    return workload == Workload::shapes ? smooth(world, region.box(), voxel::Smoothing::slope) : Result<>();
}

}  // namespace chamfer::test
