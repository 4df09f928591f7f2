#include "editor/model/cell_writer.hpp"

namespace chamfer::editor {
namespace {

voxel::World& synced_world(Workspace& workspace) {
    workspace.sync();
    return workspace.world();
}

}  // namespace

CellWriter::CellWriter(Workspace& workspace, const char* label)
    : documents_(workspace.documents), world_(synced_world(workspace)), mirror_(workspace.mirror) {
    documents_.history.name_step(label);
}

Result<voxel::MaterialId> CellWriter::id_of(const std::string& name) {
    return name.empty() ? voxel::air : world_.reserve_material(name);
}

Result<voxel::Cell> CellWriter::cell_of(const Brush& brush) {
    const voxel::MaterialId id = TRY(id_of(brush.material));
    return brush.shape == BrushShape::cube ? voxel::Cell::cube(id) : voxel::cell_with(brush.part(), id);
}

CellKind CellWriter::kind_of(voxel::Cell cell) {
    const auto [known, is_new] = kinds_.try_emplace(cell.bits());
    if (is_new) known->second = documents_.kind_of(scene::name_cell(world_, cell));
    return known->second;
}

void CellWriter::put_one(const IVec3& position, voxel::Cell cell) {
    const voxel::Cell old = world_.get(position);
    if (cell != old && voxel::world_cells.contains(position))
        documents_.set_cell(position, kind_of(cell), kind_of(old));
}

void CellWriter::put(const IVec3& position, voxel::Cell cell) {
    put_one(position, cell);
    if (!mirror_) return;
    IVec3 there = position;
    there[mirror_->axis] = mirror_->twice_place - 1 - position[mirror_->axis];
    const auto [image, is_new] = images_.try_emplace(cell);
    if (is_new) {
        voxel::Region one(IVec3(1));
        one.cells[0] = cell;
        image->second = voxel::mirrored(one, mirror_->axis, *world_.materials()).cells[0];
    }
    if (there != position) put_one(there, image->second);
}

Result<> CellWriter::check_room(std::int64_t cells) const {
    if (mirror_) cells *= 2;
    if (cells > max_edit_cells)
        return fail(fmt::format("one edit takes at most {} cells", max_edit_cells), "do it in parts");
    if (documents_.level().size() + cells > scene::max_level_cells)
        return fail(fmt::format("a level holds at most {} cells", scene::max_level_cells), "use a generator");
    return {};
}

}  // namespace chamfer::editor
