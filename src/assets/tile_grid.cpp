#include "assets/tile_grid.hpp"

namespace chamfer {
namespace {

constexpr int within_block = TileGrid::block_side - 1;

std::uint64_t block_key(IVec2 cell) {
    return std::bit_cast<std::uint64_t>(cell & ~within_block);
}

int index_in_block(IVec2 cell) {
    return (cell.y & within_block) * TileGrid::block_side + (cell.x & within_block);
}

}  // namespace

CellRange CellRange::joined(const CellRange& other) const {
    if (empty() || other.empty()) return empty() ? other : *this;
    return {glm::min(min, other.min), glm::max(max, other.max)};
}

CellRange CellRange::within(const CellRange& other) const {
    return {glm::max(min, other.min), glm::min(max, other.max)};
}

TileCell TileGrid::get(IVec2 cell) const {
    const auto found = blocks_.find(block_key(cell));
    return found == blocks_.end() ? TileCell{} : found->second[index_in_block(cell)];
}

void TileGrid::set(IVec2 cell, TileCell value) {
    if (value.id() == 0 && get(cell).id() == 0) return;
    const TileCell old = std::exchange(blocks_[block_key(cell)][index_in_block(cell)], value);
    count_ += int{value.id() != 0} - int{old.id() != 0};
    const IVec2 corner = cell & ~within_block;
    extent_ = extent_.joined({corner, corner + block_side});
}

}  // namespace chamfer
