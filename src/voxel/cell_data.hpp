#pragma once

#include <map>
#include <unordered_map>
#include <unordered_set>

#include "reflect/value.hpp"
#include "voxel/chunk.hpp"

namespace chamfer::voxel {

class Store;

/// A value for some cells, kept by chunk so that an edit looks only at those near it.
class CellData {
public:
    /// What is in the store is read a column of chunks at a time, when that is first asked about.
    explicit CellData(std::shared_ptr<Store> store = {}) : store_(std::move(store)) {}

    /// Null for none.
    [[nodiscard]] const Value& at(const IVec3& cell) const;
    /// Null removes it. Gives what was there.
    Value exchange(const IVec3& cell, Value value);
    /// The cells that have one, in a box that lies within one chunk.
    [[nodiscard]] std::vector<IVec3> cells_in(const CellBox& box) const;
    /// Those that have been read or written, in no promised order.
    [[nodiscard]] std::vector<IVec3> cells() const;

private:
    void read_column(const IVec3& cell) const;

    std::shared_ptr<Store> store_;
    mutable std::unordered_set<IVec3, PositionHash> read_columns_;
    mutable std::unordered_map<IVec3, std::map<IVec3, Value, PositionOrder>, PositionHash> chunks_;
};

}  // namespace chamfer::voxel
