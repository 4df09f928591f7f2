#pragma once

#include "editor/ui/widgets.hpp"
#include "editor/view/view.hpp"
#include "voxel/cell.hpp"
#include "voxel/shape.hpp"

// Marks over the viewport's picture. They are part of the interface, so moving them costs no new picture.
namespace chamfer::editor {

void draw_line(const View& view, const Point& from, const Point& to, ImU32 color, float thickness = 1);
/// Its edges; with `corner_share` below a half, only so much of each from its ends.
void draw_box(const View& view, const Bounds& box, ImU32 color, const WorldMatrix& matrix, float corner_share = 0.5f);
/// The faces that are towards the eye, lightly filled.
void draw_cells(const View& view, const voxel::CellBox& box, ImU32 color);
void draw_part(const View& view, const IVec3& cell, const voxel::Part& part, ImU32 color);
/// Text on a dark plate. `align` is the share of its size that lies left of and above the point.
void draw_badge(std::string_view text, const Vec2& point, const Vec2& align = Vec2(0), ImU32 color = colors::text);

}  // namespace chamfer::editor
