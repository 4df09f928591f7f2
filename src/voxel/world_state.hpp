#pragma once

#include <future>

#include "voxel/chunk_table.hpp"

namespace chamfer::voxel {

Result<> check_wrap(const IVec3& period);

/// Shared by world.cpp and world_saving.cpp.
struct World::State {
    explicit State(Jobs& jobs);

    std::shared_ptr<const Materials> current_materials();
    [[nodiscard]] IVec3 canonical(const IVec3& cell) const;
    /// The part of a box that is distinct cells of the world, or an error if it leaves the world.
    [[nodiscard]] Result<CellBox> writable(const CellBox& box) const;
    [[nodiscard]] std::vector<IVec3> cells_with_data(const CellBox& box) const;
    void note_edit(const CellBox& box);
    void note_everything();
    /// Waits for a save that is under way.
    void finish_saving();
    /// What writes the world as it is now, on any thread.
    std::function<Result<>()> prepare_save();

    std::mutex mutex;  ///< For all but `chunks`, which has its own and may take this one.
    std::shared_ptr<Materials> materials = std::make_shared<Materials>();
    IVec3 period{0};

    std::uint64_t revision = 0;
    std::uint64_t everything_at = 0;  ///< The revision at which all last changed.
    std::uint64_t forgotten_at = 0;   ///< The latest revision that has left `edits`.
    std::deque<std::pair<std::uint64_t, CellBox>> edits;
    /// Edits too old to be told exactly: the latest revision for each box of chunks, by its lowest.
    std::map<IVec3, std::pair<std::uint64_t, CellBox>, PositionOrder> old_edits;

    Value saved_generator;
    std::map<IVec3, Value, PositionOrder> data;
    std::map<std::string, std::string> blobs;
    /// With the revision of the change.
    std::map<IVec3, std::uint64_t, PositionOrder> unsaved_data;
    std::map<std::string, std::uint64_t> unsaved_blobs;

    std::set<IVec3, PositionOrder> streamed_from;
    int streamed_steps = 0;

    ChunkTable chunks;
    std::future<void> saving;
};

}  // namespace chamfer::voxel
