#pragma once

#include "editor/model/workspace.hpp"

// Brushes for the ground. It is taken as a height at each corner of a cell, and the shapes follow from those.
namespace chamfer::editor {

enum class Sculpt { raise, lower, flatten, smooth, paint, scatter };
inline constexpr int max_sculpt_radius = 24;

struct SculptBrush {
    Sculpt how = Sculpt::raise;
    int radius = 4;
};

/// One touch, round a corner of cells on the ground, as part of the open step. Flattening is to the height `level`.
/// `material` is what is painted and scattered, and what is raised where there is no ground.
Result<> sculpt(Workspace& workspace, const SculptBrush& brush, const IVec3& middle, int level,
                const std::string& material);

}  // namespace chamfer::editor
