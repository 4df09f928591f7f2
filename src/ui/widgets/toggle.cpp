#include "ui/widgets/toggle.hpp"

namespace chamfer::ui {
namespace {

class Toggle final : public Control {
public:
    bool on = false;

protected:
    float measure_width() override { return width_of(caption) + std::ceil(26 * look->unit() + look->row_height() / 2); }

    Result<> paint(const Brush& brush) override {
        brush.control(box, is_lit);
        const float unit = look->unit(), right = handle().max.x, y = box.centre().y;
        brush.fill({{right - 16 * unit, y - 4 * unit}, {right, y + 4 * unit}},
                   on ? look->accent : with_alpha(ink(), 0.25f), (look->corners == draw::Corners::cut ? 2 : 4) * unit);
        brush.disc({right - (on ? 4 : 12) * unit, y}, 3 * unit, on ? with_alpha(look->panel, 1) : ink());
        return paint_caption(brush, right - 16 * unit);
    }
};

}  // namespace

Result<bool> toggle(Context& ui, const Words& words, bool on, const WidgetOptions& options) {
    Toggle* made = TRY(ui.add<Toggle>("toggle", words.plain(), options));
    made->caption = words;
    made->takes_sideways = made->parent->kind == "menu";
    const Touch touch = ui.steering.touch(*made);
    made->on = touch.nudge != 0 ? touch.nudge > 0 : on != touch.activated();
    made->value = made->on ? "true" : "false";
    return made->on;
}

}  // namespace chamfer::ui
