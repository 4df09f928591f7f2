#pragma once

#include <variant>

#include "voxel/generator.hpp"
#include "voxel/region.hpp"
#include "voxel/store/store.hpp"

// Every way in which a world can change.
namespace chamfer::voxel {

struct CellAt {
    IVec3 position;
    Cell cell;
};

/// Whether a cell that changes so is still the same block, with its data.
inline bool keeps_data(Cell before, Cell after) {
    const auto stays = [&](MaterialId id) { return id != air && (id == after.a() || id == after.b()); };
    return before.empty() || stays(before.a()) || stays(before.b());
}

namespace edit {

struct Fill {
    CellBox box;
    Cell cell;
    bool keeps_data = false;  ///< Even where the materials change.
};

/// Single cells, in order. It is quickest when those of one chunk are together.
struct Scatter {
    std::span<const CellAt> cells;
};

struct Paste {
    const Region& region;
    IVec3 corner;          ///< Where its lowest cell goes.
    bool with_air = true;  ///< Whether its empty cells erase the world's.
};

/// Null removes it. An empty table is kept, but not saved.
struct SetData {
    IVec3 cell;
    Value data;
};

/// After how many cells each axis repeats: a multiple of 32, or 0 for never. It must come before any cell is written.
struct SetWrap {
    IVec3 period;
};

/// Null for none. Chunks that have been edited stay as they are.
struct SetGenerator {
    std::shared_ptr<const Generator> generator;
};

/// Leaves only the materials and the wrap.
struct Clear {};

/// Drops all edits for what a store holds. The generator stays.
struct Restore {
    std::shared_ptr<Store> store;
    WorldRecords records;
};

}  // namespace edit

using Edit = std::variant<edit::Fill, edit::Paste, edit::Scatter, edit::SetData, edit::SetWrap, edit::SetGenerator,
                          edit::Clear, edit::Restore>;

}  // namespace chamfer::voxel
