#pragma once

#include <chrono>

#include "core/files.hpp"
#include "core/jobs.hpp"
#include "voxel/generator.hpp"
#include "voxel/region.hpp"

namespace chamfer::voxel {

/// Along an axis that does not wrap, all is air beyond these cells.
inline constexpr CellBox world_cells{IVec3(-4096), IVec3(4095)};

/// What has been edited since some revision.
struct WorldChanges {
    std::uint64_t revision = 0;  ///< To ask with next time.
    bool everything = false;     ///< Another generator, save or wrap, or materials that act differently.
    std::vector<CellBox> boxes;  ///< In cells. Where the world wraps, one copy of each.
};

/// The cells. Each is what was last written there, or else what is saved, or else what the generator makes. Which
/// chunks are in memory is only a cache, so no answer depends on it but those of `ready_chunk` and `loaded_chunks`.
///
/// One thread changes a world; any thread may call its const functions meanwhile. Positions may be in any copy of a
/// wrapped world.
class World {
public:
    /// `jobs` must outlive it.
    explicit World(Jobs& jobs);
    ~World();

    /// A snapshot. It only ever gains ids, so take it after the chunks that it has to explain.
    [[nodiscard]] std::shared_ptr<const Materials> materials() const;
    /// Adds a material, or replaces the one of that name.
    Result<MaterialId> define_material(Material material);
    /// The id of a name, which is a placeholder until it is defined.
    Result<MaterialId> reserve_material(const std::string& name);

    // These load what they need and wait for it. Writing outside the world is an error.
    [[nodiscard]] Cell get(const IVec3& position) const;
    Result<> set(const IVec3& position, Cell cell);
    Result<> fill(const CellBox& box, Cell cell);
    [[nodiscard]] Result<Region> copy(const CellBox& box) const;
    /// With its lowest corner at `corner`. Without `with_air`, its empty cells leave the world's as they are.
    Result<> paste(const Region& region, const IVec3& corner, bool with_air = true);
    Result<> smooth(const CellBox& box, Smoothing how);

    /// Waits for the chunk. Never null. At a level above 0, each of its cells stands for 2^level a side.
    [[nodiscard]] ChunkPtr chunk(const IVec3& position, int level = 0) const;
    [[nodiscard]] Neighbourhood neighbourhood(const IVec3& position, int level = 0) const;
    /// Never waits: null if the chunk is not in memory yet, in which case it starts to load.
    [[nodiscard]] ChunkPtr ready_chunk(const IVec3& position) const;
    /// The lowest and highest chunk of a column (x, z) that can hold anything; the first is greater if none does.
    [[nodiscard]] IVec2 column_extent(const IVec2& column, int level = 0) const;
    /// The box of whole chunks, in cells, round everything that has been edited or saved.
    [[nodiscard]] CellBox edited_cells() const;
    /// Those chunks, in order.
    [[nodiscard]] std::vector<IVec3> edited_chunks() const;
    /// Call it each step. Loads the chunks round these points on workers, nearest first, and lets go of chunks that
    /// nothing has asked for in ten seconds of steps.
    void stream(std::span<const Vec3> points, float radius = 48);
    [[nodiscard]] std::size_t loaded_chunks() const;
    /// Makes chunks arrive this long after they are first asked for, as from a slow disk.
    void set_load_delay(std::chrono::milliseconds delay);

    /// Goes up with every edit.
    [[nodiscard]] std::uint64_t revision() const;
    [[nodiscard]] WorldChanges changes_since(std::uint64_t revision) const;
    /// The first error of the generator since the last call. A chunk that it failed on is air.
    Result<> take_fault();

    /// Null for none. Chunks that have been edited stay as they are.
    void set_generator(std::shared_ptr<const Generator> generator);
    /// The description of the generator that made the opened world; null for a new world.
    [[nodiscard]] Value saved_generator() const;

    /// After how many cells each axis repeats: a multiple of 32, or 0 for never. Set it before any edit.
    Result<> set_wrap(const IVec3& period);
    [[nodiscard]] IVec3 wrap() const;
    /// The whole periods to add to `position` to bring it nearest to `near`.
    [[nodiscard]] Vec3 shift_toward(const Vec3& position, const Vec3& near) const;

    /// A game's own data for a cell; null for none. It goes when the cell is overwritten by air or other materials.
    [[nodiscard]] Value data(const IVec3& position) const;
    Result<> set_data(const IVec3& position, Value data);
    /// Named bytes that are saved in the same transaction as the cells.
    [[nodiscard]] std::optional<std::string> blob(const std::string& name) const;
    void set_blob(const std::string& name, std::string bytes);

    /// Loads the world in this file or creates it. Unsaved edits are dropped, except that those made before any
    /// world was opened become part of a newly created one.
    /// True if it had been saved before.
    Result<bool> open(const Path& file);
    [[nodiscard]] bool is_open() const;
    [[nodiscard]] bool has_unsaved_edits() const;
    /// One transaction, which is on disk when this returns. After a failure the edits are still unsaved.
    Result<> save();
    /// Saves the world as it is now, on another thread. A failure is logged. Does nothing while one is under way.
    void save_in_background();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace chamfer::voxel
