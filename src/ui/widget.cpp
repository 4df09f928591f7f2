#include "ui/widget.hpp"

#include "ui/window.hpp"

namespace chamfer::ui {
namespace {

bool has_room_for_caption(const Control& control) {
    const Look& look = *control.look;
    const float left = control.handle().min.x - control.box.min.x;
    const float room = control.kind == "toggle" ? control.handle().max.x - control.box.min.x - 23 * look.unit()
                       : left > 0               ? left - 7 * look.unit()
                                                : control.box.size().x - 2 * look.unit();
    return set_words(look, control.caption, text_style(look, control.is_heading)).size.x <= room;
}

}  // namespace

float Widget::width() {
    if (!width_) width_ = fixed(0) ? *fixed(0) : measure_width();
    return *width_;
}

float Widget::height(float at_width, bool least) {
    if (const std::optional<float> given = fixed(1)) return *given;
    std::optional<Vec2>& known = heights_[least ? 1 : 0];
    if (!known || known->x != at_width) known = Vec2(at_width, measure_height(at_width, least));
    return known->y;
}

void Widget::put(const Rect& where) {
    box = where;
    arrange();
}

void Widget::pin(const Rect& within) {
    const Vec2 room = within.size();
    Vec2 size;
    size.x = place.width.fills() ? room.x : std::min(fixed(0, room.x).value_or(width()), room.x);
    size.y = place.height.fills() ? room.y : std::min(fixed(1, room.y).value_or(height(size.x)), room.y);
    const int anchor = std::to_underlying(place.anchor.value_or(Anchor::center));
    const Vec2 share = Vec2(IVec2(anchor % 3, anchor / 3)) / 2.0f;
    put(Rect::sized(glm::round(within.min + (room - size) * share + place.offset * look->scale), size));
}

Result<> Widget::paint_all(draw::Painter& painter, float z, float opacity) {
    if (place.disabled) opacity = 0.4f;
    if (const auto* control = is_lit && window->layer != Layer::menu ? dynamic_cast<const Control*>(this) : nullptr;
        control != nullptr && place.tooltip.text.empty() && !has_room_for_caption(*control))
        place.tooltip = control->caption;
    TRY(paint({painter, *look, z, opacity}));
    const auto paint_children = [&]() -> Result<> {
        for (const auto& child : children)
            if (!scrolling || child->box.overlaps(box)) TRY(child->paint_all(painter, z, opacity));
        return {};
    };
    return scrolling && scrolling->most() > 0 ? painter.clipped(box, paint_children) : paint_children();
}

Rect Widget::visible() const {
    Rect shown = box;
    for (const Widget* outer = parent; outer != nullptr; outer = outer->parent)
        if (outer->scrolling) shown = {glm::max(shown.min, outer->box.min), glm::min(shown.max, outer->box.max)};
    return {shown.min, glm::max(shown.min, shown.max)};
}

bool Widget::is_inside(const Widget* other) const {
    return this == other || (parent != nullptr && parent->is_inside(other));
}

Widget* Widget::at(Vec2 point) {
    if (scrolling && !box.contains(point)) return nullptr;
    for (const auto& child : children | std::views::reverse)
        if (Widget* found = child->at(point)) return found;
    return box.contains(point) ? this : nullptr;
}

void Widget::reveal() const {
    Vec2 span(box.min.y, box.max.y);
    for (const Widget* outer = parent; outer != nullptr; outer = outer->parent) {
        if (!outer->scrolling) continue;
        const float margin = std::clamp((outer->box.size().y - (span.y - span.x)) / 2, 0.0f, look->ems(0.25f));
        const float above = span.x - margin - outer->box.min.y, below = span.y + margin - outer->box.max.y;
        const float by = above < 0 ? above : std::clamp(below, 0.0f, above);
        outer->scrolling->move(by);
        span -= by;
    }
}

void Widget::each(const std::function<void(Widget&)>& visit) {
    visit(*this);
    for (const auto& child : children) child->each(visit);
}

Rect Control::handle() const {
    const float margin = look->row_height() / 2;
    const bool is_halved = !caption.text.empty() || window->layer == Layer::menu;
    return {{is_halved ? box.centre().x : box.min.x + margin, box.min.y}, {box.max.x - margin, box.max.y}};
}

float Control::width_of(const Words& words) const {
    return set_words(*look, words, text_style(*look, is_heading)).size.x;
}

float Control::measure_width() {
    const float margin = look->row_height() / 2;
    if (caption.text.empty()) return std::ceil(handle_width() + 2 * margin);
    return 2 * std::ceil(std::max(width_of(caption) + 10 * look->unit(), handle_width() + margin));
}

Result<> Control::paint_words(const Brush& brush, const Words& words, const Rect& room, draw::Align align,
                              const Color& color) const {
    if (window->layer != Layer::menu) return brush.caption(words, room, align, color, is_heading);
    draw::TextOptions style = text_style(*look, is_heading);
    style.color = color;
    style.align = align;
    style.valign = draw::VerticalAlign::middle;
    const float x = align == draw::Align::center ? room.centre().x
                    : align == draw::Align::left ? room.min.x
                                                 : room.max.x;
    brush.text(set_words(*look, words, style), words, {x, room.centre().y}, style);
    return {};
}

Result<> Control::paint_caption(const Brush& brush, float right) const {
    const Rect room{{box.min.x + 5 * look->unit(), box.min.y},
                    {right - 2 * look->unit(),
                     box.min.y + std::min(box.size().y, typed_lines > 1 ? look->row_height() : INFINITY)}};
    return paint_words(brush, caption, room, draw::Align::left, ink());
}

}  // namespace chamfer::ui
