#pragma once

#include "core/jobs.hpp"
#include "voxel/cell_data.hpp"
#include "voxel/edit.hpp"
#include "voxel/journal.hpp"

namespace chamfer::voxel {

class ChunkTable;

/// Along an axis that does not wrap, all is air beyond these cells.
inline constexpr CellBox world_cells{{-(1 << 25), -4096, -(1 << 25)}, {(1 << 25) - 1, 4095, (1 << 25) - 1}};
inline constexpr int longest_wrap = 8192;

/// The cells. Each is what was last written there, or else what its `ChunkSource` gives. Which chunks are in memory is
/// only a cache, so no answer depends on it but that of `ready_chunk`.
///
/// One thread changes a world, and only that one reads its data, records and journal; any thread may call the other
/// const functions meanwhile. Positions may be in any copy of a wrapped world.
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

    /// Loads what it needs, and waits for it. It refuses to write outside the world, or into a chunk that the generator
    /// has failed on, which would be saved with a hole in it.
    Result<> apply(Edit edit);
    [[nodiscard]] const Journal& journal() const { return journal_; }

    // Shorthands for `apply`.
    Result<> set(const IVec3& position, Cell cell) { return fill({position, position}, cell); }
    Result<> fill(const CellBox& box, Cell cell);
    Result<> paste(const Region& region, const IVec3& corner, bool with_air = true);
    Result<> set_data(const IVec3& position, Value data);

    // These load what they need and wait for it.
    [[nodiscard]] Cell get(const IVec3& position) const;
    [[nodiscard]] Result<Region> copy(const CellBox& box) const;
    /// Never null. At a level above 0, each of its cells stands for 2^level a side.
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
    /// Null if it has none. Safe from any thread.
    [[nodiscard]] std::shared_ptr<const Generator> generator() const;
    /// The first error of the generator since the last call. A chunk that it failed on reads as air.
    Result<> take_fault();
    /// For what loads and saves them.
    ChunkTable& chunks() { return *chunks_; }

    [[nodiscard]] IVec3 wrap() const;
    /// The copy of a cell that lies from 0 to the period.
    [[nodiscard]] IVec3 canonical(const IVec3& cell) const;
    /// The whole periods to add to `position` to bring it nearest to `near`.
    [[nodiscard]] Point shift_toward(const Point& position, const Point& near) const;

    /// A game's own data for a cell; null for none. It goes when the cell is overwritten by air or other materials.
    [[nodiscard]] const Value& data(const IVec3& position) const;
    /// Without what the generator gives to the cells of chunks that have not been edited.
    [[nodiscard]] const CellData& all_data() const { return data_; }
    [[nodiscard]] Records& records() { return records_; }
    [[nodiscard]] const Records& records() const { return records_; }

private:
    Result<> perform(const edit::Fill& fill);
    Result<> perform(const edit::Paste& paste);
    Result<> perform(const edit::Scatter& scatter);
    Result<> perform(edit::SetData& set);
    Result<> perform(const edit::SetWrap& set);
    Result<> perform(edit::SetGenerator& set);
    Result<> perform(const edit::Clear& clear);
    Result<> perform(edit::Restore& restore);

    /// The part of a box that is distinct cells of the world, or an error if it leaves the world.
    [[nodiscard]] Result<CellBox> writable(const CellBox& box) const;
    /// Calls `write(chunk, part)` for each chunk's part of a box, then drops data and tells the journal.
    template <class Write>
    Result<> rewrite(const CellBox& box, bool covers_all, const Write& write, bool keeps_all_data = false);
    Result<> scatter_in_chunk(std::span<const CellAt> cells, const Materials& materials);
    /// For a box within one chunk, as long as that is not edited.
    [[nodiscard]] GeneratedData generated_data(const CellBox& box) const;
    /// Makes a chunk's generated data the world's own, as its cells are about to be. True if it has any.
    bool adopt_data(const IVec3& chunk);
    void set_period(const IVec3& period);

    mutable std::mutex materials_mutex_;
    std::shared_ptr<Materials> materials_ = std::make_shared<Materials>();
    std::array<std::atomic<int>, 3> period_{};
    CellData data_;
    Records records_;
    Journal journal_;
    std::unique_ptr<ChunkTable> chunks_;  ///< Last, since its workers read the materials.
};

/// Smooths the cells of a box, as one edit.
Result<> smooth(World& world, const CellBox& box, Smoothing how);

}  // namespace chamfer::voxel
