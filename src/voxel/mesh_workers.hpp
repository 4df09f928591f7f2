#pragma once

#include "voxel/mesh_streamer.hpp"
#include "voxel/mesher.hpp"

namespace chamfer::voxel {

struct MeshOrder {
    MeshKey key;
    std::uint64_t ticket = 0;  ///< Comes back with the mesh, so that a stale one can be told.
};

struct BuiltMesh {
    MeshUpdate update;
    std::uint64_t ticket = 0;
};

/// Loads, lights and meshes chunks on the worker threads.
class MeshWorkers {
public:
    explicit MeshWorkers(Jobs& jobs) : jobs_(jobs), tasks_(jobs) {}

    /// Drops all orders, and waits for those under way. The world must last until the next call.
    void start_over(const World* world, const StreamSettings& settings);
    /// Replaces the orders that have not been started, and leaves out those that have. The last is done first.
    void set_queue(std::vector<MeshOrder> orders);
    std::vector<BuiltMesh> take_finished();
    /// On all threads, this one too.
    std::vector<BuiltMesh> build_now(std::span<const MeshOrder> orders);

private:
    struct Tools {
        Mesher mesher;
        Lighter lighter;
    };

    std::unique_ptr<Tools> borrow_tools();
    void return_tools(std::unique_ptr<Tools> tools);
    BuiltMesh build(const MeshOrder& order);
    void work();

    Jobs& jobs_;
    const World* world_ = nullptr;
    StreamSettings settings_;
    std::mutex mutex_;
    std::vector<MeshOrder> queue_;
    std::set<std::uint64_t> started_;  ///< Tickets, until their meshes are taken.
    std::vector<BuiltMesh> finished_;
    std::vector<std::unique_ptr<Tools>> tools_;
    int running_ = 0;
    BackgroundTasks tasks_;
};

}  // namespace chamfer::voxel
