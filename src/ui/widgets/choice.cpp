#include "ui/widgets/choice.hpp"

#include "draw/shapes.hpp"

namespace chamfer::ui {
namespace {

class Choice final : public Control {
public:
    std::vector<Words> names;
    int index = 0;

protected:
    float handle_width() override {
        float widest = 0;
        for (const Words& name : names) widest = std::max(widest, width_of(name));
        return widest + 12 * look->unit();
    }

    Result<> paint(const Brush& brush) override {
        brush.control(box, is_lit);
        const Rect room = handle();
        const float unit = look->unit(), y = box.centre().y;
        for (const auto& [tip, back] : {std::pair(room.min.x, 3 * unit), std::pair(room.max.x, -3 * unit)})
            TRY(draw::polygon(brush.painter,
                              std::array{Vec2(tip, y), Vec2(tip + back, y - back), Vec2(tip + back, y + back)},
                              {{brush.faded(ink()), brush.z}}));
        TRY(paint_words(brush, names[index], inset(room, {4 * unit, 0, 4 * unit, 0}), draw::Align::center, ink()));
        return paint_caption(brush, room.min.x);
    }
};

}  // namespace

Result<> check_choice(int index, std::span<const Words> names) {
    if (index >= 0 && index < std::ssize(names)) return {};
    return fail(fmt::format("there is no choice {} among {}", index + 1, names.size()));
}

Result<int> choice(Context& ui, const Words& words, int index, std::span<const Words> names,
                   const WidgetOptions& options) {
    TRY(check_choice(index, names));
    Choice* made = TRY(ui.add<Choice>("choice", words.plain(), options));
    made->caption = words;
    made->takes_sideways = true;
    made->names.assign(names.begin(), names.end());
    const Touch touch = ui.steering.touch(*made);
    const Rect room = touch.shown != nullptr ? touch.shown->handle() : Rect();
    const bool is_on_left_arrow =
        (touch.is_held || touch.clicked) && std::abs((ui.steering.pointer().x - room.min.x) / room.size().x) < 0.2f;
    made->index = floor_mod(index + (touch.activated() ? (is_on_left_arrow ? -1 : 1) : touch.nudge),
                            static_cast<int>(names.size()));
    made->value = names[made->index].plain();
    return made->index;
}

}  // namespace chamfer::ui
