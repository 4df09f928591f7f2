#pragma once

#include <deque>

#include "assets/mesh_levels.hpp"
#include "core/jobs.hpp"
#include "gpu/device.hpp"
#include "render/asset_cache.hpp"
#include "render/game_shaders.hpp"

namespace chamfer::render {

/// A mesh on the device.
struct StoredMesh {
    gpu::Buffer vertices, indices, skin, morphs;
    std::uint32_t index_count = 0;    ///< 0 if it cannot be drawn.
    std::uint32_t morph_vectors = 0;  ///< For each target and vertex.

    /// By `Keep`. They have no levels until a worker has made them.
    struct Coarser {
        MeshLevels made;
        gpu::Buffer indices;
    };
    std::array<Coarser, 2> coarser;

    struct Order {
        std::atomic<bool> done = false;
        std::array<MeshLevels, 2> made;
    };
    std::shared_ptr<Order> order;
    int frames_wanted = 0;
    std::uint64_t last_wanted = 0;
    /// The latest places of lamps near it, in its own units, and whether it encloses each.
    mutable std::deque<std::pair<Vec3, bool>> lamps;
};

/// Uploads meshes when they are first drawn or have changed, and has their levels of detail made.
class MeshStore {
public:
    MeshStore(gpu::Device& device, Jobs& jobs, Complaints& complaints)
        : device_(device), complaints_(complaints), tasks_(jobs) {}

    void start_frame();
    /// It lasts through the frame.
    const StoredMesh& get(const std::shared_ptr<const Mesh>& mesh, bool wants_levels);
    /// Whether a mesh of this frame is waiting for its levels.
    [[nodiscard]] bool is_busy() const { return busy_; }

private:
    StoredMesh upload(const Mesh& mesh);
    void see_to_levels(const Mesh& mesh, StoredMesh& stored);

    gpu::Device& device_;
    Complaints& complaints_;
    AssetCache<StoredMesh> meshes_;
    std::uint64_t frame_ = 0;
    bool busy_ = false;
    BackgroundTasks tasks_;
};

}  // namespace chamfer::render
