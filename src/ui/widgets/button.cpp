#include "ui/widgets/button.hpp"

namespace chamfer::ui {
namespace {

class Button final : public Control {
public:
    ButtonOptions options;
    bool is_down = false;

    [[nodiscard]] Rect handle() const override { return box; }

protected:
    float measure_width() override { return std::max(width_of(caption) + 2 * look->padding(), look->row_height()); }

    Result<> paint(const Brush& brush) override {
        Color words = ink();
        if (options.primary || options.color) {
            const Color fill = options.color.value_or(look->accent);
            const bool is_bright = 0.3f * fill.r + 0.6f * fill.g + 0.1f * fill.b > 0.55f;
            words = is_bright ? Color{0.09f, 0.07f, 0.05f} : Color();
            brush.fill(box, fill, look->corner());
            brush.raise(box, look->corner(), 1.5f * look->unit());
            if (is_lit) brush.fill(box, {1, 1, 1, 0.22f}, look->corner());
            if (is_lit)
                brush.outline({box.min - 2.0f, box.max + 2.0f}, look->text, grown_corner(*look, look->corner(), 2));
        } else {
            brush.control(box, is_lit);
        }
        if (is_down) brush.fill(box, {0, 0, 0, 0.2f}, look->corner());
        return paint_words(brush, caption, inset(box, {look->unit(), 0, look->unit(), 0}), draw::Align::center, words);
    }
};

}  // namespace

Result<bool> button(Context& ui, const Words& words, const ButtonOptions& options) {
    Button* made = TRY(ui.add<Button>("button", words.plain(), options));
    made->caption = words;
    made->options = options;
    made->is_heading = options.primary;
    const Touch touch = ui.steering.touch(*made);
    made->is_down = touch.is_held && touch.is_pointed_at && !ui.is_in_menu();
    return touch.activated();
}

}  // namespace chamfer::ui
