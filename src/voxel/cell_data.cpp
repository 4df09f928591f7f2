#include "voxel/cell_data.hpp"

#include "voxel/store/store.hpp"

namespace chamfer::voxel {

void CellData::read_column(const IVec3& cell) const {
    const IVec3 column = chunk_of({cell.x, 0, cell.z});
    if (!store_ || !read_columns_.insert(column).second) return;
    for (auto& [at, value] : store_->read_data({column.x, column.z})) chunks_[chunk_of(at)][at] = std::move(value);
}

const Value& CellData::at(const IVec3& cell) const {
    static const Value none;
    read_column(cell);
    const auto chunk = chunks_.find(chunk_of(cell));
    if (chunk == chunks_.end()) return none;
    const auto found = chunk->second.find(cell);
    return found == chunk->second.end() ? none : found->second;
}

Value CellData::exchange(const IVec3& cell, Value value) {
    read_column(cell);
    auto& values = chunks_[chunk_of(cell)];
    const bool removes = value.is_null();
    Value before = std::exchange(values[cell], std::move(value));
    if (removes) values.erase(cell);
    if (values.empty()) chunks_.erase(chunk_of(cell));
    return before;
}

std::vector<IVec3> CellData::cells_in(const CellBox& box) const {
    read_column(box.min);
    std::vector<IVec3> cells;
    const auto chunk = chunks_.find(chunk_of(box.min));
    if (chunk == chunks_.end()) return cells;
    const auto& values = chunk->second;
    for (int y = box.min.y; y <= box.max.y; ++y)
        for (auto entry = values.lower_bound({box.min.x, y, box.min.z}),
                  end = values.upper_bound({box.max.x, y, box.max.z});
             entry != end; ++entry)
            if (box.contains(entry->first)) cells.push_back(entry->first);
    return cells;
}

std::vector<IVec3> CellData::cells() const {
    std::vector<IVec3> cells;
    for (const auto& [chunk, values] : chunks_)
        for (const auto& [cell, value] : values) cells.push_back(cell);
    return cells;
}

}  // namespace chamfer::voxel
