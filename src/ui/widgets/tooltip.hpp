#pragma once

#include "ui/context.hpp"

namespace chamfer::ui {

/// Beside the pointer, or beside the widget if the keys are in use.
Result<> show_tooltip(Context& ui, const Widget& widget);

}  // namespace chamfer::ui
