#pragma once

#include "ui/context.hpp"

namespace chamfer::ui {

/// A row of tabs. Gives the new index, from 0.
Result<int> tabs(Context& ui, int index, std::span<const Words> names, const WidgetOptions& options = {});

}  // namespace chamfer::ui
