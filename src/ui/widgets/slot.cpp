#include "ui/widgets/slot.hpp"

namespace chamfer::ui {
namespace {

constexpr float slot_ems = 2.75f;
constexpr std::array slot_shortcuts{"pad_x", "pad_y", "pad_right_stick", "delete"};

Result<> paint_item(const Brush& brush, const SlotOptions& item, const Rect& box) {
    const Look& look = brush.look;
    const float side = box.size().y;
    const Rect inner = inset(box, Vec4(std::round(side / 9)));
    brush.icon(item.icon, inner);
    draw::TextOptions style = text_style(look);
    if (!item.icon.image && !item.text.text.empty()) {
        style.size = std::max(std::round(side / 4.2f), 1.0f);
        style.width = std::max(box.size().x - 2, 0.0f);
        style.align = draw::Align::center;
        style.valign = draw::VerticalAlign::middle;
        TRY(brush.painter.clipped(box, [&]() -> Result<> {
            brush.text(set_words(look, item.text, style), item.text, {box.min.x + 1, box.centre().y}, style);
            return {};
        }));
    }
    if (item.wear && *item.wear > 0) {
        Rect bar{{inner.min.x, inner.max.y - look.unit()}, inner.max};
        brush.fill(bar, {0, 0, 0, 0.7f});
        bar.max.x = std::lerp(bar.max.x, bar.min.x, *item.wear);
        brush.fill(bar, {std::min(0.35f + 1.3f * *item.wear, 1.0f), std::min(2 - 1.8f * *item.wear, 0.85f), 0.3f});
    }
    if (item.count <= 1) return {};
    const Words count = item.count < 10'000 ? fmt::format("{}", item.count) : fmt::format("{}k", item.count / 1000);
    style = {{}, look.font_for(true), std::max(std::round(side * 0.3f), 1.0f),
             {}, draw::Align::right,  draw::VerticalAlign::bottom};
    style.outline = {0.03f, 0.03f, 0.06f, 0.85f};
    brush.text(set_words(look, count, style), count, box.max - Vec2(std::round(side / 12), std::round(side / 30)),
               style);
    return {};
}

class Slot final : public Widget {
public:
    SlotOptions item;

protected:
    float measure_width() override { return fixed(1).value_or(look->ems(slot_ems)); }
    float measure_height(float at_width, bool /*least*/) override { return at_width; }

    Result<> paint(const Brush& brush) override {
        brush.well(box, look->images.slot);
        if (!look->images.slot && look->relief == 0)
            brush.fill(box, with_alpha(look->row, look->row.a * 0.6f), look->corner());
        if (is_lit || item.selected) {
            const Color color = is_lit ? look->accent : look->text;
            brush.fill(box, with_alpha(color, 0.14f), look->corner());
            brush.outline(box, color, look->corner());
            if (item.selected)
                brush.outline({box.min - 1.0f, box.max + 1.0f}, color, grown_corner(*look, look->corner(), 1));
        }
        return paint_item({brush.painter, brush.look, brush.z, brush.opacity * (item.dim ? 0.3f : 1)}, item, box);
    }
};

}  // namespace

Result<std::optional<SlotAction>> slot(Context& ui, const std::string& name, const SlotOptions& options) {
    Slot* made = TRY(ui.add<Slot>("slot", name, options));
    made->item = options;
    made->value = fmt::format("{}", options.count);
    made->stretches = false;
    made->takes_pointer = made->takes_focus = true;
    made->shortcuts = slot_shortcuts;
    const Steering& steering = ui.steering;
    const Touch touch = steering.touch(*made);
    const auto is_pressed = [&](const char* control) {
        return steering.pressed(control, made->window).value_or(false);
    };
    if (const Widget* from = ui.shown.widget(touch.dropped_from); from != nullptr && from->kind == "slot")
        return SlotAction::drop;
    if (touch.presses > 0 || touch.confirmed) {
        if (steering.is_down("left_shift") || steering.is_down("right_shift")) return SlotAction::send;
        return steering.is_down("left_ctrl") || steering.is_down("right_ctrl") ? SlotAction::split : SlotAction::press;
    }
    if ((touch.is_pointed_at && is_pressed("mouse_right")) || (touch.has_keys && is_pressed("pad_x")))
        return SlotAction::split;
    if (touch.has_keys && is_pressed("pad_y")) return SlotAction::send;
    return std::nullopt;
}

Result<std::optional<CarryAction>> carry(Context& ui, const SlotOptions& item) {
    ui.defer([&ui, item, look = TRY(ui.look())] {
        constexpr float above_windows = 1.002e6f;
        const Widget* focus = ui.steering.is_pointing() ? nullptr : ui.steering.focused();
        const Vec2 size = focus != nullptr && focus->kind == "slot" ? focus->box.size() : Vec2(look->ems(slot_ems));
        const Vec2 centre = focus != nullptr ? focus->box.centre() - size * 0.3f : ui.steering.pointer();
        return paint_item({ui.painter, *look, above_windows}, item,
                          Rect::sized(glm::round(centre - size / 2.0f), size));
    });
    if (ui.steering.claim_cancel()) return CarryAction::cancel;
    const auto is_pressed = [&](const char* name) {
        return ui.steering.pressed(name, ui.open_window()).value_or(false);
    };
    if (ui.steering.has_clicked_outside() || is_pressed("delete") || is_pressed("pad_right_stick"))
        return CarryAction::outside;
    return std::nullopt;
}

}  // namespace chamfer::ui
