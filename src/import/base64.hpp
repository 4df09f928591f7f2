#pragma once

#include "core/files.hpp"

namespace chamfer::importer {

/// Blanks, line ends and padding are passed over.
Result<Bytes> from_base64(std::string_view text);

}  // namespace chamfer::importer
