#include "ui/widgets/tabs.hpp"

#include "ui/widgets/choice.hpp"
#include "ui/widgets/group.hpp"

namespace chamfer::ui {
namespace {

constexpr std::array tab_shortcuts{"pad_left_shoulder", "pad_right_shoulder"};

class Tab final : public Control {
public:
    bool is_chosen = false;

    [[nodiscard]] Rect handle() const override { return box; }

protected:
    float measure_width() override { return width_of(caption) + 2 * look->padding(); }

    Result<> paint(const Brush& brush) override {
        const float unit = look->unit();
        if (is_chosen) brush.control(box, parent->is_lit);
        if (is_chosen && !parent->is_lit)
            brush.fill({{box.min.x + 3 * unit, box.max.y - unit}, {box.max.x - 3 * unit, box.max.y}}, look->accent,
                       unit / 2);
        const Color color =
            is_chosen && parent->is_lit ? look->accent : with_alpha(look->text, is_chosen || is_lit ? 1 : 0.6f);
        return brush.caption(caption, inset(box, {unit, 0, unit, 0}), draw::Align::center, color, is_heading);
    }
};

}  // namespace

Result<int> tabs(Context& ui, int index, std::span<const Words> names, const WidgetOptions& options) {
    TRY(check_choice(index, names));
    Group* bar =
        TRY(add_group(ui, "tabs", 0, {options, Sides::all(Length::ems(0.15f)), Length::ems(0.15f), {}, {}, true}));
    bar->takes_focus = bar->takes_sideways = true;
    bar->shortcuts = tab_shortcuts;
    const Touch touch = ui.steering.touch(*bar);
    const auto is_pressed = [&](const char* name) {
        return int{touch.shown != nullptr && bar->window->layer != Layer::hud &&
                   ui.steering.pressed(name, bar->window).value_or(false)};
    };
    index = floor_mod(index + touch.nudge + is_pressed(tab_shortcuts[1]) - is_pressed(tab_shortcuts[0]),
                      static_cast<int>(names.size()));
    TRY(ui.fill(*bar, [&]() -> Result<> {
        for (const auto [number, name] : std::views::enumerate(names)) {
            Tab* tab = TRY(ui.add<Tab>("tab", name.plain(), {.width = Length::fill()}));
            tab->caption = name;
            tab->is_heading = true;
            tab->takes_focus = false;
            if (ui.steering.touch(*tab).presses > 0) index = static_cast<int>(number);
        }
        return {};
    }));
    static_cast<Tab&>(*bar->children[index]).is_chosen = true;
    bar->children[index]->value = "true";
    bar->value = names[index].plain();
    return index;
}

}  // namespace chamfer::ui
