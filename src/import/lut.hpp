#pragma once

#include "assets/lut.hpp"
#include "core/files.hpp"

namespace chamfer::importer {

/// The text of a .cube file, with one dimension or three. An error has its line, but no file.
Result<Lut> parse_cube(std::string_view text);
std::string to_cube(const Lut& lut);

/// A .cube file, or an image that `lut_from_image` knows.
Result<Lut> read_lut(const Path& path);

}  // namespace chamfer::importer
