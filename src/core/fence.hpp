#pragma once

#include "core/files.hpp"

namespace chamfer {

/// A folder whose name ends so holds a stranger's files. From inside it, `resolve_path` never leads out.
inline constexpr std::string_view fenced_folder_ending = ".fetched";

/// `path`, unless `base` is in a fenced folder and `path` is not. Then it is a path at which no file ever is.
Path within_fence(const Path& base, Path path);

}  // namespace chamfer
