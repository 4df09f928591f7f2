#pragma once

#include "ui/widget.hpp"

// Where the keys move the focus, among the widgets that can have it. Null is nowhere.
namespace chamfer::ui {

/// Along one axis. Up and down wrap round; left and right leave a list.
Widget* stop_toward(std::span<Widget* const> stops, const Widget& from, IVec2 direction);
/// The next or the one before, in the order declared. A list counts as one.
Widget* stop_after(std::span<Widget* const> stops, const Widget& from, int step);
/// The nearest that holds it, or is it, and has more than it shows.
const Widget* scroller_of(const Widget* widget);

}  // namespace chamfer::ui
