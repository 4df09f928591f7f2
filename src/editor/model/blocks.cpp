#include "editor/model/blocks.hpp"

#include <unordered_set>

#include "editor/model/cell_writer.hpp"
#include "editor/model/game_files.hpp"
#include "editor/model/materials.hpp"
#include "import/vox.hpp"
#include "scene/structure.hpp"
#include "voxel/fitting.hpp"

namespace chamfer::editor {
namespace {

using voxel::Cell;
using voxel::CellBox;
using voxel::MaterialId;

Cell replaced(Cell cell, MaterialId from, MaterialId to) {
    return cell.with_materials(cell.a() == from ? to : cell.a(), cell.b() == from ? to : cell.b());
}

int along(const IVec3& position, const IVec3& direction) {
    return position.x * direction.x + position.y * direction.y + position.z * direction.z;
}

}  // namespace

const voxel::Part& Brush::part() const {
    using enum voxel::Piece;
    constexpr std::array pieces{ramp,   ramp,   wall_corner, ramp, outer_corner, inner_corner,
                                saddle, corner, cut_corner,  slab, stair};
    const voxel::Piece piece = pieces[std::to_underlying(shape)];
    const IVec3 right(-facing.z, 0, facing.x);
    const bool is_straight = piece == ramp || piece == stair;
    return voxel::piece_toward(piece, is_straight ? facing : facing + right, shape == BrushShape::overhang);
}

Result<> place_block(Workspace& workspace, const IVec3& cell, voxel::Half half, const Brush& brush) {
    CellWriter writer(workspace, "Place");
    const Cell old = writer.world().get(cell);
    const bool fills_half = old.split() && old.material(half) == voxel::air;
    writer.put(cell, fills_half ? old.with(half, TRY(writer.id_of(brush.material))) : TRY(writer.cell_of(brush)));
    return {};
}

Result<> paint_half(Workspace& workspace, const IVec3& cell, voxel::Half half, const std::string& material) {
    CellWriter writer(workspace, material.empty() ? "Erase" : "Paint");
    const Cell old = writer.world().get(cell);
    if (old.material(half) != voxel::air) writer.put(cell, old.with(half, TRY(writer.id_of(material))));
    return {};
}

Result<> paint_cell(Workspace& workspace, const IVec3& cell, const std::string& material) {
    for (const voxel::Half half : voxel::both_halves) TRY(paint_half(workspace, cell, half, material));
    return {};
}

Result<> build_box(Workspace& workspace, const CellBox& box, const Brush& brush) {
    CellWriter writer(workspace, brush.material.empty() ? "Erase box" : "Box");
    TRY(writer.check_room(box.volume()));
    const Cell cell = TRY(writer.cell_of(brush));
    const bool climbs = brush.shape == BrushShape::ramp || brush.shape == BrushShape::stair;
    const int foot = std::min(along(box.min, brush.facing), along(box.max, brush.facing));
    box.each([&](const IVec3& position) {
        const int depth = along(position, brush.facing) - foot - (position.y - box.min.y);
        if (!climbs || brush.material.empty() || depth == 0)
            writer.put(position, cell);
        else if (depth > 0)
            writer.put(position, Cell::cube(cell.a()));
    });
    return {};
}

std::vector<IVec3> cells_on_line(const IVec3& from, const IVec3& to) {
    const IVec3 reach = glm::abs(to - from);
    const int steps = std::max({reach.x, reach.y, reach.z});
    std::vector<IVec3> cells{from};
    for (int i = 1; i <= steps; ++i)
        cells.push_back(from + IVec3(glm::round(Vec3(to - from) * static_cast<float>(i) / static_cast<float>(steps))));
    return cells;
}

Result<> build_line(Workspace& workspace, const IVec3& from, const IVec3& to, const Brush& brush) {
    CellWriter writer(workspace, "Line");
    const Cell cell = TRY(writer.cell_of(brush));
    for (const IVec3& position : cells_on_line(from, to)) writer.put(position, cell);
    return {};
}

Result<> flood(Workspace& workspace, const IVec3& start, voxel::Half half, const std::string& material) {
    constexpr std::size_t most_cells = 100'000;
    CellWriter writer(workspace, "Fill");
    const MaterialId from = writer.world().get(start).material(half), to = TRY(writer.id_of(material));
    if (from == to) return {};
    std::vector<IVec3> found{start};
    std::unordered_set<IVec3, voxel::PositionHash> seen{start};
    for (std::size_t next = 0; next < found.size(); ++next) {
        if (found.size() > most_cells)
            return fail(fmt::format("this would fill more than {} cells", most_cells), "close it off, or use the box");
        for (int side = 0; side < voxel::side_count; ++side) {
            const IVec3 position = found[next] + voxel::face_frame(side).toward;
            if ((from == voxel::air && position.y > start.y) || !seen.insert(position).second) continue;
            if (const Cell cell = writer.world().get(position); cell.a() == from || cell.b() == from)
                found.push_back(position);
        }
    }
    std::ranges::sort(found, voxel::PositionOrder());
    for (const IVec3& position : found) writer.put(position, replaced(writer.world().get(position), from, to));
    return {};
}

Result<> turn_prism(Workspace& workspace, const IVec3& cell, int axis, const IVec3& facing) {
    CellWriter writer(workspace, "Turn");
    const Cell old = writer.world().get(cell);
    const int turned = voxel::compose_rotations(old.rotation(), voxel::rotation_about(axis, 1));
    writer.put(cell, old.split() ? old.with_rotation(turned) : Cell(old.a(), voxel::air, voxel::ramp_rotation(facing)));
    return {};
}

Result<> build_walls(Workspace& workspace, const CellBox& box, const std::string& material) {
    CellWriter writer(workspace, "Walls");
    TRY(writer.check_room(2LL * (box.size().x + box.size().z) * box.size().y));
    const Cell cube = Cell::cube(TRY(writer.id_of(material)));
    for (int y = box.min.y; y <= box.max.y; ++y)
        for (int z = box.min.z; z <= box.max.z; ++z) {
            const int stride = z == box.min.z || z == box.max.z ? 1 : std::max(box.size().x - 1, 1);
            for (int x = box.min.x; x <= box.max.x; x += stride) writer.put({x, y, z}, cube);
        }
    return {};
}

Result<> build_roof(Workspace& workspace, const CellBox& walls, const std::string& material, bool has_gables) {
    CellWriter writer(workspace, "Roof");
    const CellBox eaves{{walls.min.x - 1, walls.max.y, walls.min.z - 1}, walls.max + IVec3(1, 0, 1)};
    const IVec3 size = eaves.size();
    TRY(writer.check_room(eaves.volume() * 3));
    const MaterialId tiles = TRY(writer.id_of(material));
    const int ridge_axis = size.x >= size.z ? 0 : 2;
    const auto height_at = [&](const IVec3& corner) {
        const IVec3 inward = glm::min(corner - eaves.min, eaves.max + 1 - corner);
        return has_gables ? inward[2 - ridge_axis] : std::min(inward.x, inward.z);
    };
    eaves.each([&](const IVec3& column) {
        std::array<int, 4> heights{};
        for (int edge = 0; edge < 4; ++edge) heights[edge] = height_at(column + IVec3(edge % 2, 0, edge / 2));
        const int floor = std::ranges::min(heights);
        unsigned raised = 0;
        for (int edge = 0; edge < 4; ++edge) raised |= unsigned{heights[edge] > floor} << edge;
        // An odd width leaves a level ridge.
        writer.put(column + IVec3(0, floor, 0),
                   raised != 0 ? voxel::slope_cell(raised, tiles) : Cell(tiles, voxel::air, 0, voxel::CellShape::slab));
        const int place = column[ridge_axis];
        const bool is_gable = has_gables && (place == walls.min[ridge_axis] || place == walls.max[ridge_axis]);
        const bool is_over_walls = place >= walls.min[ridge_axis] && place <= walls.max[ridge_axis];
        for (int y = is_gable ? 0 : std::max(floor - 1, 0); y < floor; ++y)
            if (is_over_walls || raised == 0) writer.put(column + IVec3(0, y, 0), Cell::cube(tiles));
    });
    return {};
}

Result<> smooth_box(Workspace& workspace, const CellBox& box, voxel::Smoothing how) {
    CellWriter writer(workspace, "Smooth");
    TRY(writer.check_room(box.volume()));
    const CellBox outer = box.grown(1);
    const voxel::Region cells = TRY(writer.world().copy(outer));
    const voxel::Region smooth = voxel::smoothed(cells, *writer.world().materials(), how);
    box.each([&](const IVec3& position) { writer.put(position, smooth[position - outer.min]); });
    return {};
}

Result<Clipping> copy_box(Workspace& workspace, const CellBox& box) {
    const CellWriter writer(workspace, "Copy");
    TRY(writer.check_room(box.volume()));
    return Clipping{TRY(writer.world().copy(box)), writer.world().materials()};
}

Result<Clipping> read_stamp(Workspace& workspace, const std::string& file) {
    const Path path = workspace.game().assets.path_of(file);
    if (const auto materials = workspace.world().materials(); scene::is_structure_file(file))
        return Clipping{TRY(scene::read_structure(path, *materials)), materials};
    const importer::VoxScene model = TRY(importer::read_vox(path));
    voxel::World scratch(workspace.scene().jobs);
    voxel::Region region = TRY(in_file(path.string(), importer::vox_region(model, scratch)));
    return Clipping{std::move(region), scratch.materials()};
}

Result<std::string> save_structure(Workspace& workspace, const CellBox& box, const std::string& name) {
    std::string file = fmt::format("structures/{}{}", name, scene::structure_ending);
    TRY(check_new_name(workspace.game().project.folder, file));
    const Path path = workspace.game().project.folder / file;
    const Clipping clipping = TRY(copy_box(workspace, box));
    TRY(scene::write_structure(path, clipping.region, *clipping.materials));
    return file;
}

Result<> paste_clipping(Workspace& workspace, const Clipping& clipping, const IVec3& corner) {
    CellWriter writer(workspace, "Paste blocks");
    TRY(writer.check_room(std::ranges::count(clipping.region.cells, false, &Cell::empty)));
    std::map<MaterialId, MaterialId> ids{{voxel::air, voxel::air}};
    for (const Cell cell : clipping.region.cells) {
        for (const MaterialId id : {cell.a(), cell.b()}) {
            if (id == voxel::air || ids.contains(id)) continue;
            const voxel::Material& material = (*clipping.materials)[id];
            ids[id] = TRY(writer.id_of(material.name));
            if ((*writer.world().materials())[ids[id]].placeholder && !material.placeholder)
                TRY(add_material(workspace.documents, material));
        }
    }
    workspace.documents.history.name_step("Paste blocks");
    clipping.region.box().each([&](const IVec3& at) {
        if (const Cell cell = clipping.region[at]; !cell.empty())
            writer.put(corner + at, cell.with_materials(ids[cell.a()], ids[cell.b()]));
    });
    return {};
}

}  // namespace chamfer::editor
