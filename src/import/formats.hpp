#pragma once

#include "core/files.hpp"
#include "reflect/type_info.hpp"

namespace chamfer::importer {

/// One kind of file that a game can hold.
struct Format {
    std::vector<std::string> extensions;  ///< In lower case, with their dots: ".png", ".machine.json".
    TypeGetter type;                      ///< Of the shared_ptr to what it becomes.
    Result<std::shared_ptr<Object>> (*read)(const Path& path);
    /// Moves a freshly read asset into the one that is in use.
    void (*replace)(Object& in_use, Object& fresh);
    /// The table that `chamfer inspect` prints.
    Value (*inspect)(const Object& asset) = nullptr;
    /// The game in data/viewers that shows it: "image" is image.lua. It finds the file's name in `game.file`.
    std::string_view viewer;
    /// The size of `chamfer render`'s picture, for what is drawn 1:1.
    IVec2 (*picture_size)(const Object& asset) = nullptr;
};

const std::vector<Format>& formats();
/// By its extension, the longest that fits; null if there is none. A .json may be a tile map, or anything else.
const Format* format_of(const Path& path);
/// The format of this type that has the path's extension, or failing that the type's first.
const Format* format_of(const Path& path, const TypeInfo& type);

// The table, in parts.
std::vector<Format> media_formats();
std::vector<Format> block_formats();
std::vector<Format> model_formats();
std::vector<Format> light_formats();

}  // namespace chamfer::importer
