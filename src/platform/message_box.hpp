#pragma once

#include <string_view>

namespace chamfer::platform {

/// Shows a box, if there is a display, and waits until it is dismissed. No window may be open.
void show_error_box(std::string_view message);

}  // namespace chamfer::platform
