#pragma once

#include <future>

#include "voxel/world.hpp"

namespace chamfer::voxel {

/// Opens a world's file and saves into it. It belongs to the thread that edits the world, which must outlive it.
class WorldFile {
public:
    explicit WorldFile(World& world) : world_(world) {}

    using Flush = std::function<Result<>()>;
    /// For what has yet to be written into the world: it runs at the start of each save, in the order given, for as
    /// long as the result is kept. An error stops that save, and the last one stands.
    [[nodiscard]] std::shared_ptr<void> before_each_save(Flush flush);

    /// Loads the world in this file or creates it, and gives true if it had been saved before. Unsaved edits are
    /// dropped, except that those made before any world was opened become part of a newly created one.
    Result<bool> open(const Path& file);
    /// Drops unsaved edits, and leaves the world as if none had been opened. Its generator and wrap stay.
    Result<> close();
    /// Whether this is the file that is open. If so, a save that is under way has ended by then.
    bool settle(const Path& file);
    /// Empty if none is open.
    [[nodiscard]] Path file() const { return store_ ? store_->file() : Path(); }
    [[nodiscard]] bool is_open() const { return store_ != nullptr; }
    /// The description of the generator that made the opened world; null for a new or cleared one.
    const Value& saved_generator();

    bool has_unsaved_edits();
    /// One transaction, which is on disk when this returns. After a failure the edits are still unsaved.
    Result<> save();
    /// Saves what is unsaved on another thread. If a save is under way, it gives false or else waits for that one. It
    /// fails if something cannot be saved as it is; a fault of the disk is logged, and the next save tries again.
    Result<bool> save_in_background(bool waits = false);
    [[nodiscard]] std::uint64_t saves_begun() const { return saves_begun_; }

private:
    /// What the journal has told of. Chunks are not here: the world keeps those that are unsaved, in memory.
    struct Unsaved {
        bool cleared = false;
        std::set<IVec3, PositionOrder> data;
    };

    Result<> flush();
    void read_journal();
    /// What writes the world as it is now, on any thread.
    std::function<Result<>()> prepare_save();
    void end_save(bool saved);
    /// True if no save is under way any more.
    bool finish_saving(bool wait);

    World& world_;
    std::shared_ptr<Store> store_;
    std::shared_ptr<Journal::Reader> reader_;
    std::vector<std::weak_ptr<Flush>> flushes_;
    Value saved_generator_;
    Unsaved unsaved_, being_saved_;
    std::uint64_t saves_begun_ = 0;
    std::future<bool> saving_;
};

}  // namespace chamfer::voxel
