#pragma once

#include "assets/font.hpp"

namespace chamfer::importer {

/// A TTF or OTF file, or the first font of a TTC.
Result<Font> read_font(const Path& path);

}  // namespace chamfer::importer
