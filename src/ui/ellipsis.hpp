#pragma once

#include "ui/brush.hpp"

namespace chamfer::ui {

/// As much of the words as fits in a width on one line, and then "…".
Words shortened(const Look& look, const Words& words, draw::TextOptions style, float width);

}  // namespace chamfer::ui
