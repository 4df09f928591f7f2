#pragma once

#include "present/system_fonts.hpp"

namespace chamfer::editor {

/// Has the font that was added last take the letters that it lacks from the system's, which must outlive it.
void fall_back_on(present::SystemFonts& fonts, float size);

}  // namespace chamfer::editor
