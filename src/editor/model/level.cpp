#include "editor/model/level.hpp"

namespace chamfer::editor {

CellKind Level::kind_of(const scene::NamedCell& cell) {
    const auto [entry, is_new] = known_.try_emplace(cell, kinds_.size());
    if (is_new) kinds_.push_back(cell);
    return entry->second;
}

CellKind Level::at(const IVec3& position) const {
    const auto found = cells_.find(position);
    return found != cells_.end() ? found->second : no_cell;
}

void Level::set(const IVec3& position, CellKind kind) {
    if (kind == no_cell)
        cells_.erase(position);
    else
        cells_[position] = kind;
}

Bounds Level::bounds() const {
    Bounds box;
    for (const auto& [position, kind] : cells_) {
        if (kinds_[kind].a.empty() && kinds_[kind].b.empty()) continue;
        box.add(position);
        box.add(position + 1);
    }
    return box;
}

scene::LevelBlocks Level::blocks() const {
    scene::LevelBlocks blocks;
    for (const auto& [position, kind] : cells_) blocks.emplace_hint(blocks.end(), position, kinds_[kind]);
    return blocks;
}

std::vector<CellEdit> Level::edits_toward(const scene::LevelBlocks& blocks) {
    std::vector<CellEdit> edits;
    for (const auto& [position, kind] : cells_)
        if (!blocks.contains(position)) edits.push_back({.position = position, .before = kind});
    for (const auto& [position, cell] : blocks)
        if (const CellKind kind = kind_of(cell); kind != at(position)) edits.push_back({position, at(position), kind});
    return edits;
}

}  // namespace chamfer::editor
