#pragma once

#include "editor/model/workspace.hpp"
#include "voxel/raycast.hpp"
#include "voxel/shape.hpp"

// The block tools. Each changes the level's cells as part of the open step of the history.
namespace chamfer::editor {

inline constexpr std::int64_t max_edit_cells = 1 << 21;

enum class BrushShape {
    cube,
    ramp,
    corner,
    overhang,
    outer_corner,
    inner_corner,
    saddle,
    tip,
    cut_corner,
    slab,
    stair
};
inline constexpr int brush_shape_count = 11;

struct Brush {
    std::string material;  ///< Empty for air.
    BrushShape shape = BrushShape::cube;
    IVec3 facing{0, 0, -1};  ///< Level, and along an axis: the way that a ramp rises.

    /// What it fills, unless it is a cube. Corners are highest ahead and to the right.
    [[nodiscard]] const voxel::Part& part() const;
};

/// In a cell of which only this half is empty, it fills the half.
Result<> place_block(Workspace& workspace, const IVec3& cell, voxel::Half half, const Brush& brush);
/// With air, these two erase.
Result<> paint_half(Workspace& workspace, const IVec3& cell, voxel::Half half, const std::string& material);
Result<> paint_cell(Workspace& workspace, const IVec3& cell, const std::string& material);
/// A ramp or a stair makes one flight that rises to the top of the box.
Result<> build_box(Workspace& workspace, const voxel::CellBox& box, const Brush& brush);
/// Only its four upright sides, of cubes.
Result<> build_walls(Workspace& workspace, const voxel::CellBox& box, const std::string& material);
std::vector<IVec3> cells_on_line(const IVec3& from, const IVec3& to);
Result<> build_line(Workspace& workspace, const IVec3& from, const IVec3& to, const Brush& brush);
/// Replaces a material in all the cells that it connects. Air is only followed sideways and down, as water would.
Result<> flood(Workspace& workspace, const IVec3& start, voxel::Half half, const std::string& material);
/// A quarter turn about an axis. A cube is first cut into a ramp that rises this way.
Result<> turn_prism(Workspace& workspace, const IVec3& cell, int axis, const IVec3& facing);
/// Over a level rectangle of cells, with eaves a cell wider. With gables, its ridge runs along the longer side.
Result<> build_roof(Workspace& workspace, const voxel::CellBox& walls, const std::string& material, bool has_gables);
Result<> smooth_box(Workspace& workspace, const voxel::CellBox& box, voxel::Smoothing how);

/// Cells that are ready to be pasted, with the materials that their ids stand for.
struct Clipping {
    voxel::Region region;
    std::shared_ptr<const voxel::Materials> materials;
};
Result<Clipping> copy_box(Workspace& workspace, const voxel::CellBox& box);
/// From a .vox or a structure.
Result<Clipping> read_stamp(Workspace& workspace, const std::string& file);
/// Writes structures/NAME.structure.json at once, unless that exists, and gives its name.
Result<std::string> save_structure(Workspace& workspace, const voxel::CellBox& box, const std::string& name);
/// Its empty cells leave the level's as they are. Materials that the game lacks are added to materials.json.
Result<> paste_clipping(Workspace& workspace, const Clipping& clipping, const IVec3& corner);

}  // namespace chamfer::editor
