#pragma once

#include <string_view>

namespace chamfer::importer {

/// Ends a warning that the engine shows less than a valid file holds. Its author has nothing to mend, so `check` does
/// not count it as a fault.
inline constexpr std::string_view approximation_note = " (not a fault of the file)";

}  // namespace chamfer::importer
