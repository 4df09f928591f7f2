#include "ui/widgets/slider.hpp"

namespace chamfer::ui {
namespace {

class Slider final : public Control {
public:
    float share = 0;
    Words reading;

    [[nodiscard]] Rect handle() const override {
        Rect track = Control::handle();
        if (!reading.text.empty()) track.max.x = std::max(track.max.x - reading_width(), track.min.x + 1);
        return track;
    }

protected:
    float handle_width() override { return look->ems(6) + (reading.text.empty() ? 0 : reading_width()); }

    Result<> paint(const Brush& brush) override {
        brush.control(box, is_lit);
        const Rect track = handle();
        const float unit = look->unit(), y = box.centre().y, knob = std::lerp(track.min.x, track.max.x, share);
        brush.fill({{track.min.x, y - unit}, {track.max.x, y + unit}}, with_alpha(ink(), 0.25f), unit);
        brush.fill({{track.min.x, y - unit}, {knob, y + unit}}, look->accent, unit);
        brush.disc({knob, y}, 3 * unit, ink());
        if (!reading.text.empty())
            TRY(brush.caption(reading, {{track.max.x + 4 * unit, box.min.y}, Control::handle().max}, draw::Align::right,
                              with_alpha(ink(), 0.7f)));
        return paint_caption(brush, track.min.x - 2 * unit);
    }

private:
    /// The same for any value, so that the track holds still under the pointer.
    [[nodiscard]] float reading_width() const { return look->ems(3.6f); }
};

}  // namespace

Result<double> slider(Context& ui, const Words& words, double value, const SliderOptions& options) {
    const double min = options.min, max = options.max, step = options.step.value_or((max - min) / 20);
    if (max <= min || step <= 0) return fail("a slider needs max above min, and a step above 0");
    Slider* made = TRY(ui.add<Slider>("slider", words.plain(), options));
    made->caption = words;
    made->reading = options.text;
    made->takes_sideways = true;
    const Touch touch = ui.steering.touch(*made);
    std::optional<float> dragged_to;
    if (touch.is_held)
        dragged_to = (ui.steering.pointer().x - touch.shown->handle().min.x) / touch.shown->handle().size().x;
    // A click on the words only chooses the row.
    if (dragged_to &&
        (!std::isfinite(*dragged_to) || ((touch.presses > 0 || touch.confirmed) && *dragged_to < -0.1f))) {
        ui.steering.release();
        dragged_to.reset();
    }
    if (dragged_to || touch.nudge != 0) {
        const double wanted = dragged_to ? std::lerp(min, max, *dragged_to) : value + touch.nudge * step;
        value = std::clamp(min + std::round((wanted - min) / step) * step, min, max);
        // So that three steps of 0.1 are 0.3. A menu's values are in released games' replays, and stay as they are.
        constexpr double places = 1e9;
        if (!ui.is_in_menu() && step > 1e-6 && std::abs(value) < 1e6)
            value = std::clamp(std::round(value * places) / places, min, max);
    }
    made->share = static_cast<float>(std::clamp((value - min) / (max - min), 0.0, 1.0));
    made->value = fmt::format("{:.14g}", value);
    return value;
}

}  // namespace chamfer::ui
