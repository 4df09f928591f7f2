#include "ui/widgets/scroll.hpp"

namespace chamfer::ui {
namespace {

constexpr std::array scroll_shortcuts{"page_up",          "page_down",         "home",        "end",
                                      "pad_left_trigger", "pad_right_trigger", "pad_look_up", "pad_look_down"};

class ScrollBar final : public Widget {
public:
    Rect thumb;

    [[nodiscard]] Rect track() const { return inset(box, {0, look->unit(), 0, look->unit()}); }

protected:
    float measure_width() override { return 0; }
    float measure_height(float /*at_width*/, bool /*least*/) override { return 0; }

    void arrange() override {
        const Scrolling& state = *parent->scrolling;
        if (state.most() <= 0) return;
        const float room = track().size().y;
        const float length =
            std::min(std::max(static_cast<float>(room * state.view / state.extent), look->ems(1.25f)), room);
        const float top = track().min.y + static_cast<float>((room - length) * state.offset / state.most());
        thumb = {{box.min.x, top}, {box.max.x, top + length}};
    }

    Result<> paint(const Brush& brush) override {
        const float half = look->unit() * (is_lit ? 1.5f : 1);
        const float x = std::round(box.centre().x);
        const bool is_chosen = is_lit || parent->is_lit;
        brush.fill({{x - half, thumb.min.y}, {x + half, thumb.max.y}},
                   is_chosen ? look->accent : with_alpha(look->text, 0.32f), half);
        return {};
    }
};

class ScrollArea final : public Scroller {
public:
    bool follows = false, squeezes = false;

protected:
    float measure_width() override { return content().width(); }

    float measure_height(float at_width, bool least) override {
        return std::min(content().height(at_width), least ? look->ems(4) : INFINITY);
    }

    void arrange() override {
        Vec2 size = box.size();
        // The bar lies in the padding if it can.
        if (content().height(size.x, squeezes) > size.y)
            size.x -= std::clamp(bar_width() - content().padding().z, 0.0f, size.x);
        size.y = std::max(content().height(size.x, squeezes), size.y);
        settle_scrolling(size.y, follows);
        content().put(Rect::sized(box.min - Vec2(0, std::round(scrolling->offset)), size));
        // The keys could not reach what is below otherwise.
        takes_focus = scrolling->most() > 0 && !follows;
        content().each([&](const Widget& one) { takes_focus &= !one.takes_focus; });
    }

private:
    [[nodiscard]] Group& content() const { return static_cast<Group&>(*children.front()); }
};

}  // namespace

Result<> Scroller::add_bar(Context& ui) {
    return ui.fill(
        *this,
        [&]() -> Result<> {
            ScrollBar* bar = TRY(ui.add<ScrollBar>("scroll bar", "", {}));
            bar->takes_pointer = true;
            const Touch touch = ui.steering.touch(*bar);
            const auto* shown = dynamic_cast<const ScrollBar*>(touch.shown);
            const std::shared_ptr<float> grip = ui.memory<float>(bar->id);
            if (shown == nullptr || !touch.is_held) return {};
            const Vec2 pointer = ui.steering.pointer();
            const float length = shown->thumb.size().y;
            if (touch.presses > 0) *grip = shown->thumb.contains(pointer) ? pointer.y - shown->thumb.min.y : length / 2;
            const float share =
                (pointer.y - *grip - shown->track().min.y) / std::max(shown->track().size().y - length, 1.0f);
            scrolling->move(share * scrolling->most() - scrolling->offset);
            return {};
        },
        id);
}

void Scroller::settle_scrolling(double extent, bool follows) {
    const bool was_at_end = scrolling->offset >= scrolling->most() - 1;
    scrolling->extent = extent;
    scrolling->view = box.size().y;
    scrolling->move(follows && was_at_end ? extent : 0);
    if (scrolling->most() > 0) shortcuts = scroll_shortcuts;
    if (children.empty() || children.back()->kind != "scroll bar") return;
    children.back()->put(scrolling->most() > 0 ? Rect{{box.max.x - bar_width(), box.min.y}, box.max}
                                               : Rect{box.max, box.max});
}

Result<> scroll(Context& ui, const ScrollOptions& options, const Body& body, bool squeezes) {
    ScrollArea* area = TRY(add_group<ScrollArea>(ui, "scroll", 1, options));
    area->follows = options.follow;
    area->squeezes = squeezes;
    area->scrolling = ui.memory<Scrolling>(area->id);
    GroupOptions inner{{}, options.padding, options.gap, options.align, options.justify};
    TRY(ui.fill(*area, [&]() -> Result<> {
        Group* content = TRY(add_group(ui, "column", 1, inner));
        if (area->has_background()) content->usual_padding_ems = 0.5f;
        return ui.fill(*content, body);
    }));
    return area->add_bar(ui);
}

}  // namespace chamfer::ui
