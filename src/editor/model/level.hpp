#pragma once

#include "scene/level.hpp"

namespace chamfer::editor {

/// Stands for a cell of named materials, and outlasts the worlds whose ids those have.
using CellKind = std::uint32_t;
inline constexpr CellKind no_cell = ~CellKind{0};

struct CellEdit {
    IVec3 position;
    CellKind before = no_cell, after = no_cell;  ///< In the level.
    CellKind beneath = no_cell;                  ///< What shows where the level has no cell, if that is known.
};

/// The cells that a scene sets, over whatever its generator makes.
class Level {
public:
    CellKind kind_of(const scene::NamedCell& cell);
    [[nodiscard]] const scene::NamedCell& cell(CellKind kind) const { return kinds_[kind]; }

    [[nodiscard]] CellKind at(const IVec3& position) const;
    void set(const IVec3& position, CellKind kind);
    [[nodiscard]] std::size_t size() const { return cells_.size(); }

    /// The box round its cells that are not air.
    [[nodiscard]] Bounds bounds() const;

    [[nodiscard]] scene::LevelBlocks blocks() const;
    /// What would turn it into these.
    std::vector<CellEdit> edits_toward(const scene::LevelBlocks& blocks);

private:
    std::map<IVec3, CellKind, voxel::PositionOrder> cells_;
    std::vector<scene::NamedCell> kinds_;
    std::map<scene::NamedCell, CellKind> known_;
};

}  // namespace chamfer::editor
