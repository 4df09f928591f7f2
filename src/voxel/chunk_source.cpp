#include "voxel/chunk_source.hpp"

#include "core/log.hpp"
#include "voxel/store/chunk_codec.hpp"

namespace chamfer::voxel {

Result<std::shared_ptr<Chunk>> ChunkSource::generate(const IVec3& position, int level) const {
    if (!generator) return nullptr;
    const SampleBox box{position * (chunk_size << level), 1 << level, period};
    const IVec2 heights = generator->heights(box);
    if (box.origin.y > heights.y || box.origin.y + (chunk_size << level) <= heights.x) return nullptr;
    std::vector<Cell> cells(chunk_cells);
    TRY(generator->generate(box, cells));
    auto chunk = std::make_shared<Chunk>(cells);
    return chunk->empty() ? nullptr : chunk;
}

Result<std::shared_ptr<Chunk>> ChunkSource::load(const IVec3& position, const Materials& materials) const {
    Result<std::shared_ptr<Chunk>> saved =
        store->read_chunk(position).and_then([&](const Bytes& bytes) { return decode_chunk(bytes, materials); });
    if (saved) return saved;
    if (store->mark_damaged(position))
        log::error("{}: the chunk ({}, {}, {}) is damaged: {}; it is shown as it was before any edit",
                   store->file().string(), position.x, position.y, position.z, saved.error().cause);
    return generate(position, 0);
}

}  // namespace chamfer::voxel
