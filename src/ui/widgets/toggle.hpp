#pragma once

#include "ui/context.hpp"

namespace chamfer::ui {

/// Gives its new state.
Result<bool> toggle(Context& ui, const Words& words, bool on, const WidgetOptions& options = {});

}  // namespace chamfer::ui
