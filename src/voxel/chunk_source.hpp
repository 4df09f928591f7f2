#pragma once

#include "voxel/generator.hpp"
#include "voxel/material.hpp"
#include "voxel/store/store.hpp"

namespace chamfer::voxel {

/// Where the chunks that are not in memory come from. Safe from any thread. A null chunk is air.
struct ChunkSource {
    std::shared_ptr<const Generator> generator;
    std::shared_ptr<Store> store;
    IVec3 period{0};

    [[nodiscard]] Result<std::shared_ptr<Chunk>> generate(const IVec3& position, int level) const;
    /// One that has been saved. If it is damaged, that is logged and it is generated.
    [[nodiscard]] Result<std::shared_ptr<Chunk>> load(const IVec3& position, const Materials& materials) const;
};

}  // namespace chamfer::voxel
