#pragma once

#include "core/files.hpp"
#include "reflect/type_info.hpp"

// What a game's files are, and new ones. They are named from the game's folder.
namespace chamfer::editor {

enum class FileKind { script, shader, prefab, scene, folder };

/// ".lua", ".prefab.json"; nothing for a folder.
std::string ending_of(FileKind kind);
/// The part of a file's name that says what it is.
std::string ending_of(const std::string& file);

/// Refuses a name that is taken, leaves the folder, is hidden, or has letters that not every system allows.
Result<> check_new_name(const Path& folder, const std::string& name);
/// With contents that work as they are.
Result<> create_file(const Path& folder, FileKind kind, const std::string& name);
/// Every folder below, sorted, each with a slash at its end, without the hidden ones.
std::vector<std::string> list_folders(const Path& folder);

bool is_scene_or_prefab(const std::string& file);
bool is_image_file(const std::string& file);
/// Whether its name says that it holds this type of asset.
bool is_named_as(const TypeInfo& type, const std::string& file);
/// Whether a field of text that has this name is for such a file.
bool takes_file(std::string_view field, const std::string& file);

}  // namespace chamfer::editor
