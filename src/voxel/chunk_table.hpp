#pragma once

#include <condition_variable>

#include "voxel/store/store.hpp"
#include "voxel/world.hpp"

namespace chamfer::voxel {

inline constexpr int max_level = 5;

/// A world's chunks: the edited ones, and a cache of what its store and generator give. Safe from any thread.
class ChunkTable {
public:
    /// Where chunks that are not in memory come from.
    struct Sources {
        std::shared_ptr<const Generator> generator;
        std::shared_ptr<Store> store;
        IVec3 period{0};
    };
    using Chunks = std::vector<std::pair<IVec3, ChunkPtr>>;

    ChunkTable(Jobs& jobs, std::function<std::shared_ptr<const Materials>()> materials);

    ChunkPtr get(const IVec3& position, int level);
    Neighbourhood around(const IVec3& position, int level);
    ChunkPtr get_if_ready(const IVec3& position);
    IVec2 column_extent(const IVec2& column, int level);
    CellBox edited_box();
    std::vector<IVec3> edited();

    /// Changes a chunk in place, or a copy of it if anyone else holds it.
    void edit(const IVec3& position, const std::function<void(Chunk&)>& change);
    void replace(const IVec3& position, std::shared_ptr<Chunk> chunk);
    Chunks unsaved();
    /// Those of them that have not changed since may now be dropped from memory.
    void mark_saved(const Chunks& chunks);

    Sources sources();
    /// Forgets the cache. With `saved`, it also forgets all edits, and takes those chunks to be in the store.
    void set_sources(Sources sources, const std::vector<IVec3>* saved = nullptr);

    /// Counts one step, and drops what has not been used for long.
    void age();
    std::size_t size();
    void set_delay(std::chrono::milliseconds delay);
    Result<> take_fault();

private:
    using Lock = std::unique_lock<std::mutex>;
    using Clock = std::chrono::steady_clock;

    struct Slot {
        std::shared_ptr<Chunk> chunk;
        std::uint64_t used = 0;     ///< The step at which it was last asked for.
        std::uint64_t loading = 0;  ///< The ticket of the thread that is making it.
        bool queued = false;
        bool unsaved = false;
    };
    struct Level {
        std::unordered_map<IVec3, Slot, PositionHash> slots;
        std::unordered_set<IVec3, PositionHash> edited;                 ///< Saved or not.
        std::unordered_map<IVec3, IVec2, PositionHash> edited_heights;  ///< By column, with y = 0.
    };

    [[nodiscard]] std::optional<IVec3> canonical(const IVec3& position, int level) const;
    std::shared_ptr<Chunk> fetch(Lock& lock, const IVec3& position, int level);
    std::shared_ptr<Chunk> make(const Sources& sources, const IVec3& position, int level, bool edited);
    std::shared_ptr<Chunk> generate(const Sources& sources, const IVec3& position, int level);
    void note_edited(const IVec3& position);
    void keep_edit(const IVec3& position, std::shared_ptr<Chunk> chunk);
    Clock::time_point arrival(const IVec3& position);
    void trim();

    std::function<std::shared_ptr<const Materials>()> materials_;
    const std::shared_ptr<Chunk> air_ = std::make_shared<Chunk>();
    std::mutex mutex_;
    std::condition_variable arrived_;
    Sources sources_;
    std::array<Level, max_level + 1> levels_;
    CellBox edited_chunks_;
    std::uint64_t step_ = 0, serial_ = 0;
    std::size_t bytes_since_trim_ = 0;
    std::optional<Error> fault_;
    std::chrono::milliseconds delay_{0};
    std::unordered_map<IVec3, Clock::time_point, PositionHash> arrivals_;
    BackgroundTasks loads_;
};

}  // namespace chamfer::voxel
