#include "ui/search.hpp"

namespace chamfer::ui {

const Widget* widget_named(const Screen& screen, std::string_view name, int nth) {
    std::vector<const Widget*> found;
    for (const auto& window : screen.windows | std::views::reverse)
        window->top->each([&](const Widget& widget) {
            if (!name.empty() && (widget.name == name || widget.place.id == name)) found.push_back(&widget);
        });
    const Window* modal = screen.modal();
    std::ranges::stable_sort(found, {},
                             [&](const Widget* one) { return std::pair(one->window != modal, !one->takes_pointer); });
    return nth >= 0 && nth < std::ssize(found) ? found[nth] : nullptr;
}

FoundWidget describe(const Screen& screen, const Widget& widget) {
    const Rect& box = widget.box;
    const Rect handle = widget.handle(), shown = widget.visible();
    const Rect part{glm::max(handle.min, shown.min), glm::min(handle.max, shown.max)};
    const Vec2 point = part.centre();
    bool is_reachable = part.size().x > 0 && part.size().y > 0;
    for (const auto& window : screen.windows | std::views::reverse) {
        if (window.get() == widget.window) break;
        is_reachable &= !window->is_modal() &&
                        !(window->is_solid && window->layer != Layer::tooltip && window->top->box.contains(point));
    }
    return {
        std::string(widget.kind), widget.value, box.min.x, box.min.y, box.size().x, box.size().y, point, widget.is_lit,
        widget.place.disabled,    is_reachable};
}

std::vector<std::string> widget_names(const Screen& screen) {
    std::vector<std::string> names;
    for (const auto& window : screen.windows | std::views::reverse)
        window->top->each([&](const Widget& widget) {
            for (const std::string& name : {widget.name, widget.place.id})
                if (!name.empty() && !std::ranges::contains(names, name)) names.push_back(name);
        });
    return names;
}

bool turn_lists_to(const Screen& screen, int page) {
    bool has_page = false;
    for (const auto& window : screen.windows | std::views::reverse) {
        window->top->each([&](const Widget& widget) {
            if (!widget.is_list) return;
            Scrolling& list = *widget.scrolling;
            const double offset = static_cast<double>(page) * list.view;
            if (list.most() <= 0 || list.view <= 0 || offset >= list.extent) return;
            list.move(offset - list.offset);
            has_page = true;
        });
        if (window->is_modal()) break;
    }
    return has_page;
}

}  // namespace chamfer::ui
