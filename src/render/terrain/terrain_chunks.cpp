#include "render/terrain/terrain_chunks.hpp"

namespace chamfer::render {

void TerrainChunks::apply(std::vector<voxel::MeshUpdate> updates, bool fades, const Point& origin) {
    constexpr int done = TerrainChunk::fade_frames;
    uploaded_bytes_ = 0;
    for (voxel::MeshUpdate& update : updates) {
        int there_for = update.changes_level ? 0 : done;
        if (auto old = current_.extract(update.key)) {
            there_for = old.mapped().there_for;
            if (!update.changes_level) old.mapped().gone_for = done;
            leaving_.push_back(std::move(old.mapped()));
        }
        if (!update.mesh) continue;
        const std::optional<std::uint32_t> first = arena_.add(*update.mesh);
        if (!first) {
            complaints_.add("the blocks in view have more faces than this device can hold; lower the view distance");
            continue;
        }
        uploaded_bytes_ += FaceArena::places_of(*update.mesh) * sizeof(LitFace);
        current_.emplace(update.key, TerrainChunk{update.key, std::move(update.mesh), update.bounds, *first, ++uploads_,
                                                  0, there_for});
    }

    const int step = fades ? 1 : done;
    for (TerrainChunk& chunk : leaving_) chunk.gone_for += step;
    // Freed only after the uploads, so that no two of one frame overlap.
    std::erase_if(leaving_, [&](const TerrainChunk& chunk) {
        if (chunk.gone_for >= done) arena_.remove(chunk.first, FaceArena::places_of(*chunk.mesh));
        return chunk.gone_for >= done;
    });
    all_.clear();
    for (auto& [key, chunk] : current_) all_.push_back(&chunk);
    for (TerrainChunk& chunk : leaving_) all_.push_back(&chunk);
    for (TerrainChunk* chunk : all_) {
        chunk->there_for = std::min(chunk->there_for + step, done);
        chunk->corner = Point(chunk->key.origin()) - origin;
        chunk->bounds = {chunk->corner + chunk->own_bounds.min, chunk->corner + chunk->own_bounds.max};
    }
}

}  // namespace chamfer::render
