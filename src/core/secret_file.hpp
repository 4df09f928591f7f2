#pragma once

#include "core/files.hpp"

namespace chamfer {

/// Makes a folder that only its owner can open.
Result<> make_secret_folder(const Path& path);
/// Writes a file in such a folder, unless it is there. Of two programs that race, one's is kept whole.
Result<> create_secret_file(const Path& path, std::string_view contents);

}  // namespace chamfer
