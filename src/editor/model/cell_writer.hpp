#pragma once

#include "editor/model/blocks.hpp"

namespace chamfer::editor {

/// Writes cells into the documents, in the ids of the edited world, which it reads as it was at the start.
class CellWriter {
public:
    CellWriter(Workspace& workspace, const char* label);

    [[nodiscard]] const voxel::World& world() const { return world_; }
    Result<voxel::MaterialId> id_of(const std::string& name);
    Result<voxel::Cell> cell_of(const Brush& brush);
    /// Its image in the workspace's mirror too.
    void put(const IVec3& position, voxel::Cell cell);
    [[nodiscard]] Result<> check_room(std::int64_t cells) const;

private:
    void put_one(const IVec3& position, voxel::Cell cell);
    CellKind kind_of(voxel::Cell cell);

    Documents& documents_;
    voxel::World& world_;
    std::optional<BuildingMirror> mirror_;
    std::unordered_map<std::uint64_t, CellKind> kinds_;
    std::map<voxel::Cell, voxel::Cell> images_;
};

}  // namespace chamfer::editor
