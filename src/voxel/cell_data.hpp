#pragma once

#include <map>
#include <unordered_map>

#include "reflect/value.hpp"
#include "voxel/chunk.hpp"

namespace chamfer::voxel {

/// A value for some cells, kept by chunk so that an edit looks only at those near it.
class CellData {
public:
    /// Null for none.
    [[nodiscard]] const Value& at(const IVec3& cell) const;
    /// Null removes it. Gives what was there.
    Value exchange(const IVec3& cell, Value value);
    /// The cells that have one, in a box that lies within one chunk.
    [[nodiscard]] std::vector<IVec3> cells_in(const CellBox& box) const;
    /// In no promised order.
    [[nodiscard]] std::vector<IVec3> cells() const;

private:
    std::unordered_map<IVec3, std::map<IVec3, Value, PositionOrder>, PositionHash> chunks_;
};

}  // namespace chamfer::voxel
