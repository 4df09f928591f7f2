#include "ui/widgets/dropdown.hpp"

#include "ui/widgets/label.hpp"
#include "ui/widgets/list.hpp"
#include "ui/widgets/panel.hpp"

namespace chamfer::ui {
namespace {

class Dropdown final : public Control {
public:
    std::vector<Words> measured;  ///< Its longest names.
    Words chosen;
    bool is_chosen = false;

protected:
    float handle_width() override {
        float widest = is_chosen ? 0 : width_of(chosen);
        for (const Words& name : measured) widest = std::max(widest, width_of(name));
        return widest + 8 * look->unit();
    }

    Result<> paint(const Brush& brush) override {
        brush.control(box, is_lit);
        const Rect room = handle();
        const float unit = look->unit();
        brush.chevron({room.max.x - 2 * unit, box.centre().y + unit}, {0, 2 * unit}, ink());
        TRY(brush.caption(chosen, inset(room, {0, 0, 6 * unit, 0}), draw::Align::left,
                          is_chosen ? ink() : with_alpha(ink(), 0.45f)));
        return paint_caption(brush, room.min.x);
    }
};

struct DropdownMemory {
    int pointed = 0;  ///< From 1, while it is open.
};

}  // namespace

Result<int> dropdown(Context& ui, const Words& words, int index, std::span<const Words> names,
                     const DropdownOptions& options) {
    if (index >= std::ssize(names)) index = -1;
    Dropdown* made = TRY(ui.add<Dropdown>("dropdown", words.plain(), options));
    made->caption = words;
    made->measured.resize(std::min(names.size(), 4UZ));
    std::ranges::partial_sort_copy(names, made->measured,
                                   [](const Words& a, const Words& b) { return a.text.size() > b.text.size(); });
    const Touch touch = ui.steering.touch(*made);
    int& pointed = ui.memory<DropdownMemory>(made->id)->pointed;
    if (touch.activated()) pointed = std::max(index + 1, 1);
    if (touch.shown == nullptr || names.empty()) pointed = 0;
    if (pointed > 0) {
        const Rect row = touch.shown->box;
        const Rect beside{{std::max(touch.shown->handle().min.x - made->look->padding(), row.min.x), row.min.y},
                          row.max};
        GroupOptions frame{{.width = {Length::Unit::pixels, beside.size().x / made->look->scale}},
                           Sides::all(Length::ems(0.25f))};
        const auto count = static_cast<int>(names.size());
        const ListOptions rows{{.focus = true}, count, pointed, {}, std::min(count, 8), false, false};
        ListOutcome outcome;
        const bool is_dismissed = TRY(flyout(ui, Layer::popup, made->id, beside, frame, [&]() -> Result<> {
            outcome = TRY(list(ui, rows, [&](int number) { return label(ui, names[number - 1]); }));
            return {};
        }));
        const bool is_chosen = outcome.clicked || outcome.activated;
        if (is_chosen) index = outcome.selected - 1;
        pointed = is_chosen || is_dismissed ? 0 : outcome.selected;
    }
    made->is_chosen = index >= 0;
    made->chosen = made->is_chosen ? names[index] : options.placeholder;
    if (made->is_chosen) made->value = names[index].plain();
    return index;
}

}  // namespace chamfer::ui
