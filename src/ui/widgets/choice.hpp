#pragma once

#include "ui/context.hpp"

namespace chamfer::ui {

/// Refuses an index, from 0, that is not among the names.
Result<> check_choice(int index, std::span<const Words> names);

/// One of several, stepped through in place. Gives the new index.
Result<int> choice(Context& ui, const Words& words, int index, std::span<const Words> names,
                   const WidgetOptions& options = {});

}  // namespace chamfer::ui
