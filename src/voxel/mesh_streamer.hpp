#pragma once

#include "voxel/face.hpp"
#include "voxel/world.hpp"

namespace chamfer::voxel {

/// Where a mesh goes: its vertex `p` is at `origin() + p * scale()`.
struct MeshKey {
    IVec3 chunk;
    int level = 0;

    [[nodiscard]] int scale() const { return 1 << level; }
    [[nodiscard]] IVec3 origin() const { return chunk * (chunk_size << level); }
    bool operator==(const MeshKey&) const = default;
    bool operator<(const MeshKey& key) const {
        return level != key.level ? level < key.level : PositionOrder()(chunk, key.chunk);
    }
};

struct MeshUpdate {
    MeshKey key;
    std::shared_ptr<const ChunkMesh> mesh;  ///< Replaces what was at the key. Null to remove it; never empty.
    Bounds bounds;                          ///< From the key's origin.
    bool changes_level = false;  ///< It comes or goes because another level takes over its part of the world.
};

/// Of what workers have built, one update hands over this many faces and then stops; only the meshes that a change of
/// level has to wait for, and those of edits, come on top. It bounds what the renderer uploads in a frame.
inline constexpr std::size_t faces_per_update = 1 << 16;

struct StreamSettings {
    float view_distance = 192;
    /// Every cell is drawn out to at least this distance. Beyond it, cells double in size as the distance doubles.
    float detail_distance = 128;
    bool ambient_occlusion = true;
    bool light = true;

    bool operator==(const StreamSettings&) const = default;
};

/// Keeps meshes of the world round an eye. It changes nothing that the simulation can see.
class MeshStreamer {
public:
    explicit MeshStreamer(Jobs& jobs);
    ~MeshStreamer();

    /// Call it each frame, and apply all that it returns before drawing. New chunks are meshed on workers, nearest
    /// first; small edits are remeshed before this returns. With `complete`, it returns only when all in view is there.
    /// The world may be null, or another one than last time.
    std::vector<MeshUpdate> update(const std::shared_ptr<const World>& world, const Point& eye,
                                   const StreamSettings& settings, bool complete = false);

    /// How many chunks in view are still to be meshed.
    [[nodiscard]] std::size_t pending() const;
    /// The light at a point of the world last given, as `brightness_of` gives it: for models and particles.
    Vec4 light_at(const Point& point);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace chamfer::voxel
