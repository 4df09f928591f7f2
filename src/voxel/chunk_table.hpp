#pragma once

#include <chrono>
#include <condition_variable>

#include "voxel/chunk_source.hpp"
#include "voxel/world.hpp"

namespace chamfer::voxel {

inline constexpr int max_level = 5;

/// A world's chunks: the edited ones, and a cache of what its source gives. Safe from any thread.
class ChunkTable {
public:
    using Chunks = std::vector<std::pair<IVec3, ChunkPtr>>;

    ChunkTable(Jobs& jobs, std::function<std::shared_ptr<const Materials>()> materials);

    ChunkPtr get(const IVec3& position, int level);
    /// For what will be kept: the generator's error, if it failed on this chunk.
    Result<ChunkPtr> get_sound(const IVec3& position);
    Neighbourhood around(const IVec3& position, int level);
    ChunkPtr get_if_ready(const IVec3& position);
    IVec2 column_extent(const IVec2& column, int level);
    CellBox edited_box();
    std::vector<IVec3> edited();

    /// Changes a chunk in place, or a copy of it if anyone else holds it.
    Result<> edit(const IVec3& position, const std::function<void(Chunk&)>& change);
    /// The quick way to write one cell, which gives what it was. It does nothing, and gives nothing, unless the cell's
    /// chunk has unsaved edits already and nobody else holds it.
    std::optional<Cell> exchange_in_place(const IVec3& at, Cell cell);
    void replace(const IVec3& position, std::shared_ptr<Chunk> chunk);
    Chunks unsaved();
    /// Those of them that have not changed since may now be dropped from memory.
    void mark_saved(const Chunks& chunks);

    ChunkSource source();
    /// The generator, unless this chunk has been edited.
    std::shared_ptr<const Generator> generator_of(const IVec3& position);
    /// Forgets the cache, and keeps the edits.
    void set_source(ChunkSource source);
    /// Forgets all edits too, and takes the store to have chunks within this box.
    void start_over(ChunkSource source, const CellBox& saved);

    /// Counts one step, and drops what has not been used for long.
    void age();
    std::size_t size();
    /// Makes chunks arrive this long after they are first asked for, as from a slow disk.
    void set_delay(std::chrono::milliseconds delay);
    Result<> take_fault();
    /// Whether the generator has failed since the source was last set.
    bool has_failed();

private:
    using Lock = std::unique_lock<std::mutex>;
    using Clock = std::chrono::steady_clock;

    struct CacheEntry {
        std::shared_ptr<Chunk> chunk;
        std::uint64_t used = 0;     ///< The step at which it was last asked for.
        std::uint64_t loading = 0;  ///< The ticket of the thread that is making it.
        bool queued = false;
        bool unsaved = false;
    };
    struct Level {
        std::unordered_map<IVec3, CacheEntry, PositionHash> entries;
        std::unordered_set<IVec3, PositionHash> edited;                 ///< Saved or not.
        std::unordered_map<IVec3, IVec2, PositionHash> edited_heights;  ///< By column, with y = 0.
    };

    [[nodiscard]] std::optional<IVec3> canonical(const IVec3& position, int level) const;
    [[nodiscard]] bool is_listed(const IVec2& page) const;
    /// Learns which chunks of a page, or of all, the store has. It lets go of the lock, so what was known is stale.
    Result<> list_saved(Lock& lock, const std::optional<IVec2>& page);
    /// Does so for the page of a chunk, if need be. False if that fails. `Level::edited` says nothing until then.
    bool know_saved(Lock& lock, const IVec3& position, int level);
    std::shared_ptr<Chunk> fetch(Lock& lock, const IVec3& position, int level);
    std::unexpected<Error> refusal();
    Result<std::shared_ptr<Chunk>> make(const ChunkSource& source, const IVec3& position, int level, bool edited);
    void note_edited(const IVec3& position);
    void keep_edit(const IVec3& position, std::shared_ptr<Chunk> chunk);
    void forget_coarser(const IVec3& position);
    Clock::time_point arrival(const IVec3& position);
    void trim();

    std::function<std::shared_ptr<const Materials>()> materials_;
    const std::shared_ptr<Chunk> air_ = std::make_shared<Chunk>();
    const std::shared_ptr<Chunk> failed_ = std::make_shared<Chunk>();  ///< Stands in where the generator failed.
    std::mutex mutex_;
    std::condition_variable arrived_;
    ChunkSource source_;
    std::array<Level, max_level + 1> levels_;
    CellBox edited_chunks_, saved_chunks_;
    std::unordered_set<IVec3, PositionHash> listed_pages_;  ///< With y = 0.
    std::uint64_t starts_ = 0;
    std::unordered_set<IVec3, PositionHash> unsaved_;
    std::uint64_t step_ = 0, serial_ = 0;
    std::size_t bytes_since_trim_ = 0;
    std::optional<Error> fault_;    ///< Until it is taken.
    std::optional<Error> failure_;  ///< The latest, for as long as any chunk may be `failed_`.
    std::chrono::milliseconds delay_{0};
    std::unordered_map<IVec3, Clock::time_point, PositionHash> arrivals_;
    BackgroundTasks loads_;
};

}  // namespace chamfer::voxel
