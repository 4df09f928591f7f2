#pragma once

#include "editor/model/documents.hpp"
#include "voxel/world.hpp"

// The materials of materials.json. Those that Lua declares are used in the editor, but not changed.
namespace chamfer::editor {

/// Brings a world from one list of materials to another. One that has gone becomes a placeholder.
Result<> define_materials(voxel::World& world, const Value& before, const Value& after);

/// Its place in the file's list.
std::optional<std::size_t> find_material(Documents& documents, std::string_view name);
/// Adds a material to the file, with only the fields that differ from their defaults.
Result<> add_material(Documents& documents, const voxel::Material& material);
/// Plain ones for land and buildings, but for those whose names the game has.
Result<> add_first_materials(Documents& documents, const voxel::World& world);
/// `wanted`, with a number after it if it is taken.
std::string unused_material_name(const voxel::World& world, const std::string& wanted);
/// In the level's cells too.
Result<> rename_material(Documents& documents, const voxel::World& world, const std::string& from,
                         const std::string& to);

}  // namespace chamfer::editor
