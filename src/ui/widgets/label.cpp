#include "ui/widgets/label.hpp"
#include "ui/ellipsis.hpp"

namespace chamfer::ui {
namespace {

constexpr float longest_line_ems = 28;

class Label final : public Widget {
public:
    Words words;
    LabelOptions options;
    bool is_accented = false;

protected:
    float measure_width() override { return std::min(set(INFINITY).size.x, look->ems(longest_line_ems)); }

    float measure_height(float at_width, bool /*least*/) override {
        return set(at_width).size.y + (is_menu_row() ? look->ems(0.25f) : 0);
    }

    Result<> paint(const Brush& brush) override {
        const draw::TextBlock& block = set(box.size().x);
        draw::TextOptions drawn = style();
        drawn.width = box.size().x;
        if (options.wrap || block.size.x <= box.size().x) {
            brush.text(block, words, box.min, drawn);
            return {};
        }
        if (place.tooltip.text.empty()) place.tooltip = words;
        const Words cut = shortened(*look, words, drawn, box.size().x);
        brush.text(set_words(*look, cut, style()), cut, box.min, drawn);
        return {};
    }

private:
    [[nodiscard]] bool is_menu_row() const { return parent->kind == "menu"; }

    [[nodiscard]] draw::TextOptions style() const {
        draw::TextOptions made = text_style(*look, options.heading);
        made.size = std::clamp(look->pixels(options.size, look->em).value_or(look->em), 1.0f, 4096.0f);
        made.color = options.color.value_or(is_accented ? look->accent : look->text);
        if (options.dim) made.color.a *= 0.6f;
        made.align = options.align.value_or(is_menu_row() ? draw::Align::center : draw::Align::start);
        made.shadow = options.shadow;
        made.outline = options.outline;
        return made;
    }

    /// Text that fits on its lines as it is need not be laid out again.
    const draw::TextBlock& set(float width) {
        if (!options.wrap) width = INFINITY;
        if (!block_ || (width != block_width_ && !(std::isinf(block_width_) && block_->size.x <= width))) {
            draw::TextOptions wrapped = style();
            wrapped.width = block_width_ = width;
            block_ = set_words(*look, words, wrapped);
        }
        return *block_;
    }

    std::optional<draw::TextBlock> block_;
    float block_width_ = 0;
};

Result<Label*> add_label(Context& ui, const Words& words, const LabelOptions& options) {
    Label* made = TRY(ui.add<Label>("label", words.plain(), options));
    made->words = words;
    made->options = options;
    for (const Widget* outer = made; outer != nullptr; outer = outer->parent) made->options.wrap &= !outer->is_list;
    return made;
}

}  // namespace

Result<> label(Context& ui, const Words& words, const LabelOptions& options) {
    TRY(add_label(ui, words, options));
    return {};
}

Result<> menu_title(Context& ui, const Words& words) {
    LabelOptions options;
    options.size = Length::ems(1.5f);
    options.heading = true;
    TRY(add_label(ui, words, options))->is_accented = true;
    return {};
}

}  // namespace chamfer::ui
