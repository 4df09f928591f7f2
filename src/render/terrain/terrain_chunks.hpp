#pragma once

#include "render/game_shaders.hpp"
#include "render/terrain/face_arena.hpp"
#include "voxel/mesh_streamer.hpp"

namespace chamfer::render {

/// A mesh of the block world on the device.
struct TerrainChunk {
    voxel::MeshKey key;
    std::shared_ptr<const voxel::ChunkMesh> mesh;
    Bounds own_bounds;         ///< From its corner.
    std::uint32_t first = 0;   ///< In the arena.
    std::uint64_t serial = 0;  ///< Of the upload.
    /// While levels of detail change, each pixel shows the world as it was up to `fade_frames` ago, by a pattern. The
    /// chunk shows in those whose age is from `gone_for` up to `there_for`, so no pixel has two levels or none.
    int gone_for = 0, there_for = fade_frames;
    Vec3 corner;  ///< Measured from the frame's origin, as `bounds` is.
    Bounds bounds;
    std::optional<IVec3> sorted_from;
    std::vector<std::uint32_t> order;  ///< Of its blended faces.

    static constexpr int fade_frames = 32;
    [[nodiscard]] bool is_fading() const { return gone_for > 0 || there_for < fade_frames; }
};

/// The meshes that the streamer has handed over, and those that are fading out.
class TerrainChunks {
public:
    TerrainChunks(gpu::Device& device, Complaints& complaints) : complaints_(complaints), arena_(device) {}

    /// Once a frame. Without `fades`, a change of level shows at once, and those under way end.
    void apply(std::vector<voxel::MeshUpdate> updates, bool fades, const Point& origin);

    [[nodiscard]] std::span<TerrainChunk* const> all() const { return all_; }
    [[nodiscard]] const gpu::Slice& faces() const { return arena_.slice(); }
    /// By the last call.
    [[nodiscard]] std::size_t uploaded_bytes() const { return uploaded_bytes_; }

private:
    Complaints& complaints_;
    FaceArena arena_;
    std::map<voxel::MeshKey, TerrainChunk> current_;
    std::vector<TerrainChunk> leaving_;
    std::vector<TerrainChunk*> all_;
    std::uint64_t uploads_ = 0;
    std::size_t uploaded_bytes_ = 0;
};

}  // namespace chamfer::render
