#include "ui/widgets/bar.hpp"

namespace chamfer::ui {
namespace {

class Bar final : public Widget {
public:
    BarOptions options;
    float share = 0;

protected:
    float measure_width() override { return look->ems(10); }
    float measure_height(float /*at_width*/, bool /*least*/) override {
        return look->ems(options.text.text.empty() ? 0.6f : 1.25f);
    }

    Result<> paint(const Brush& brush) override {
        brush.well(box, {});
        Rect full = box;
        full.max.x = std::lerp(box.min.x, box.max.x, share);
        const Color color = options.color.value_or(look->accent);
        if (share > 0) {
            brush.fill(full, color, look->corner());
            brush.raise(full, look->corner(), look->unit());
        }
        if (options.text.text.empty()) return {};
        draw::TextOptions style = text_style(*look);
        style.size = look->ems(0.8f);
        style.align = draw::Align::center;
        style.valign = draw::VerticalAlign::middle;
        const draw::TextBlock block = set_words(*look, options.text, style);
        // Each part of the words stands out from what is behind it.
        const bool is_bright = 0.3f * color.r + 0.6f * color.g + 0.1f * color.b > 0.55f;
        for (const auto& [part, ink] : {std::pair(full, is_bright ? Color{0.09f, 0.07f, 0.05f} : Color()),
                                        std::pair(Rect{{full.max.x, box.min.y}, box.max}, look->text)})
            TRY(brush.painter.clipped(part, [&]() -> Result<> {
                style.color = ink;
                brush.text(block, options.text, box.centre(), style);
                return {};
            }));
        return {};
    }
};

}  // namespace

Result<> bar(Context& ui, double value, const BarOptions& options) {
    Bar* made = TRY(ui.add<Bar>("bar", options.text.plain(), options));
    made->options = options;
    made->share = options.max > 0 ? static_cast<float>(std::clamp(value / options.max, 0.0, 1.0)) : 0;
    made->value = fmt::format("{:.14g}", value);
    return {};
}

}  // namespace chamfer::ui
