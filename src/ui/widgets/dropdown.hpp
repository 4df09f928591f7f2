#pragma once

#include "ui/context.hpp"

namespace chamfer::ui {

/// One of several, from a list that opens. Gives the new index, from 0.
Result<int> dropdown(Context& ui, const Words& words, int index, std::span<const Words> names,
                     const WidgetOptions& options = {});

}  // namespace chamfer::ui
