#include "ui/widgets/panel.hpp"

#include "ui/widgets/label.hpp"
#include "ui/widgets/scroll.hpp"

namespace chamfer::ui {
namespace {

class PanelFrame final : public Group {
protected:
    Result<> paint(const Brush& brush) override {
        if (window->layer == Layer::dialog) brush.fill({Vec2(0), brush.painter.surface_size()}, look->shadow);
        if (!paint_own_background(brush)) return {};
        const bool floats = window->layer > Layer::dialog;
        // What a window covers must not be legible through it.
        const float cover = window->layer >= Layer::dialog ? 1 : std::lerp(look->panel.a, 1.0f, look->panel.a * 0.6f);
        brush.plate(box, floats && look->images.tooltip ? look->images.tooltip : look->images.panel,
                    with_alpha(look->panel, cover));
        if (floats && !look->images.tooltip && !look->images.panel) brush.fill(box, look->row, 2 * look->corner());
        return {};
    }
};

class TitleBar final : public Group {
protected:
    Result<> paint(const Brush& brush) override {
        const Rect inner = inset(box, padding());
        const bool is_band = look->title.a > 0 && !look->images.panel;
        const Rect frame = inset(parent->box, Vec4(1));
        if (is_band) brush.band(frame, box.min.y, box.max.y, look->title, grown_corner(*look, 2 * look->corner(), -1));
        const Rect& span = is_band ? frame : inner;
        brush.fill({{span.min.x, box.max.y - 1}, {span.max.x, box.max.y}}, look->border);
        if (is_band)
            brush.fill({{inner.min.x, box.max.y - look->unit()}, {inner.min.x + look->ems(2.5f), box.max.y}},
                       look->accent);
        return {};
    }
};

class CloseButton final : public Widget {
protected:
    float measure_width() override { return look->ems(1.5f); }
    float measure_height(float /*at_width*/, bool /*least*/) override { return measure_width(); }

    Result<> paint(const Brush& brush) override {
        if (is_lit) brush.fill(box, look->row, look->corner());
        const Color color =
            is_lit ? look->accent
                   : Color{std::lerp(look->panel.r, look->text.r, 0.65f), std::lerp(look->panel.g, look->text.g, 0.65f),
                           std::lerp(look->panel.b, look->text.b, 0.65f)};
        for (const float side : {-1.0f, 1.0f}) brush.chevron(box.centre(), {side * look->em * 0.28f, 0}, color);
        return {};
    }
};

/// Gives whether its button has been clicked.
Result<bool> add_title_bar(Context& ui, const Words& title, bool is_closable, Length side) {
    GroupOptions options;
    options.padding.lengths = {side, Length::ems(0.8f), side, Length::ems(0.6f)};
    bool is_closed = false;
    TRY(ui.fill(*TRY(add_group<TitleBar>(ui, "title", 0, options)), [&]() -> Result<> {
        LabelOptions heading;
        heading.size = Length::ems(1.25f);
        heading.heading = true;
        heading.width = Length::fill();
        TRY(label(ui, title, heading));
        if (!is_closable) return {};
        CloseButton* close = TRY(ui.add<CloseButton>("close", "×", {}));
        close->takes_pointer = true;
        is_closed = ui.steering.touch(*close).clicked;
        return {};
    }));
    return is_closed;
}

}  // namespace

Result<bool> panel(Context& ui, Layer layer, const PanelOptions& options, const Body& body) {
    GroupOptions outer{options};
    outer.padding = {};
    outer.gap = Length::ems(0);
    outer.align.reset();
    outer.justify = Justify::start;
    outer.background = options.background.value_or(layer != Layer::hud);
    const bool has_background = outer.background->index() != 0 || std::get<bool>(*outer.background);
    ScrollOptions inner{{{.height = Length::fill()}, options.padding, options.gap, options.align, options.justify}};
    for (Length& side : inner.padding.lengths)
        if (side.is_automatic() && has_background) side = Length::ems(layer == Layer::hud ? 0.4f : 1);

    const bool is_closable = options.closable.value_or(layer == Layer::dialog);
    const std::string title = options.title.plain();
    const std::string name = title + choices(Anchor())[std::to_underlying(options.anchor.value_or(Anchor::center))];
    const Id id = options.id.empty() ? 0 : hash_text(options.id);
    bool is_closed = false;
    const auto declare = [&]() -> Result<> {
        return ui.fill(*TRY(add_group<PanelFrame>(ui, "panel", 1, outer)), [&]() -> Result<> {
            if (!title.empty())
                is_closed = TRY(add_title_bar(ui, options.title, is_closable, inner.padding.lengths[0]));
            return scroll(ui, inner, body, true);
        });
    };
    const auto lay_out = [&](Widget& top, const Rect& screen) {
        const float usual = std::min(top.look->padding(), std::floor(std::min(screen.max.x, screen.max.y) / 40));
        if (options.width.is_automatic() && layer != Layer::hud && !title.empty() && top.width() < top.look->ems(16))
            top.place.width = Length::ems(16);
        top.pin(inset(screen, top.look->pixels(options.margin, usual)));
    };
    return TRY(ui.show({layer, has_background, is_closable, id}, name, declare, lay_out)) || is_closed;
}

Result<bool> flyout(Context& ui, Layer layer, Id owner, const Rect& beside, const GroupOptions& options,
                    const Body& body) {
    const auto declare = [&]() -> Result<> {
        PanelFrame* frame = TRY(add_group<PanelFrame>(ui, "panel", 1, options));
        frame->options.background = true;
        return ui.fill(*frame, body, owner);
    };
    const auto lay_out = [&](Widget& top, const Rect& screen) {
        const float gap = top.look->unit();
        Vec2 size(std::min(top.width(), screen.max.x - 2 * gap), 0);
        const float below = screen.max.y - beside.max.y - 2 * gap, above = beside.min.y - 2 * gap;
        const bool is_below = top.height(size.x) <= below || below >= above;
        size.y = std::max(std::min(top.height(size.x), is_below ? below : above), top.height(size.x, true));
        const Vec2 corner(beside.min.x, is_below ? beside.max.y + gap : beside.min.y - gap - size.y);
        top.put(
            Rect::sized(glm::round(glm::max(glm::min(corner, screen.max - size - gap), 0.0f)), glm::max(size, 0.0f)));
    };
    return ui.show({layer, true, layer == Layer::popup}, "", declare, lay_out);
}

}  // namespace chamfer::ui
