#pragma once

#include "core/files.hpp"
#include "voxel/region.hpp"

// A region in a file: {"version", "size": [x, y, z]}, and the "palette" and "rows" of a scene's blocks.
namespace chamfer::scene {

inline constexpr std::string_view structure_ending = ".structure.json";
inline constexpr int structure_version = 1;

/// By its name.
bool is_structure_file(std::string_view file);

/// The materials that it names must be in the table.
Result<voxel::Region> read_structure(const Path& file, const voxel::Materials& materials);
Result<> write_structure(const Path& file, const voxel::Region& region, const voxel::Materials& materials);

}  // namespace chamfer::scene
