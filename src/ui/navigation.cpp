#include "ui/navigation.hpp"

namespace chamfer::ui {
namespace {

const Widget* list_round(const Widget* widget) {
    while (widget != nullptr && !widget->is_list) widget = widget->parent;
    return widget;
}

/// Its box, cut by what scrolls it inside `scope`.
Rect seen_within(const Widget& widget, const Widget* scope, bool only_lists) {
    Rect shown = widget.box;
    for (const Widget* outer = widget.parent; outer != nullptr && outer != scope; outer = outer->parent) {
        if (!outer->scrolling || (only_lists && !outer->is_list)) continue;
        // What is scrolled out of sight counts as lying at that edge, but a list's rows that are out of sight do not.
        if (outer->is_list && !shown.overlaps(outer->box)) return {Vec2(NAN), Vec2(NAN)};
        shown = {glm::clamp(shown.min, outer->box.min, outer->box.max),
                 glm::clamp(shown.max, outer->box.min, outer->box.max)};
    }
    return shown;
}

Widget* nearest_beyond(std::span<Widget* const> stops, const Widget& from, IVec2 direction, const Widget* scope,
                       bool wraps) {
    const int along = direction.y != 0 ? 1 : 0, across = 1 - along;
    const Rect start = seen_within(from, scope, wraps);
    Widget* best = nullptr;
    float least = INFINITY;
    for (Widget* stop : stops) {
        if (stop == &from || (scope != nullptr && !stop->is_inside(scope))) continue;
        if (const Widget* list = list_round(&from);
            wraps && list != nullptr && list->scrolling->most() > 0 && stop->is_inside(list))
            continue;
        const Rect box = seen_within(*stop, scope, wraps);
        const float ahead =
            direction[along] > 0 ? box.min[along] - start.max[along] : start.min[along] - box.max[along];
        const float aside =
            std::max({box.min[across] - start.max[across], start.min[across] - box.max[across], -1.0f}) + 1;
        const float distance =
            ahead + (along == 0 ? 4 : 2) * aside + std::abs(box.min[across] - start.min[across]) / 1024;
        if ((wraps || ahead >= -1) && distance < least) std::tie(best, least) = std::tie(stop, distance);
    }
    return best;
}

}  // namespace

const Widget* scroller_of(const Widget* widget) {
    while (widget != nullptr && !(widget->scrolling && widget->scrolling->most() > 0)) widget = widget->parent;
    return widget;
}

Widget* stop_toward(std::span<Widget* const> stops, const Widget& from, IVec2 direction) {
    for (const Widget* scope = scroller_of(from.parent);; scope = scroller_of(scope->parent)) {
        if (Widget* found = nearest_beyond(stops, from, direction, scope, false)) return found;
        if (scope == nullptr) break;
    }
    if (direction.y != 0) return nearest_beyond(stops, from, direction, nullptr, true);
    return list_round(&from) != nullptr ? stop_after(stops, from, direction.x) : nullptr;
}

Widget* stop_after(std::span<Widget* const> stops, const Widget& from, int step) {
    const auto count = static_cast<int>(stops.size());
    const auto index = static_cast<int>(std::ranges::find(stops, &from) - stops.begin());
    const Widget* list = list_round(&from);
    for (int i = 1; i < count; ++i) {
        Widget* stop = stops[floor_mod(index + i * step, count)];
        const Widget* other = list_round(stop);
        if (other == nullptr || (other != list && stop->box.overlaps(other->box))) return stop;
    }
    return nullptr;
}

}  // namespace chamfer::ui
