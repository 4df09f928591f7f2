#include "ui/widgets/picture.hpp"

namespace chamfer::ui {
namespace {

class Picture final : public Widget {
public:
    Icon icon;
    Color color;

protected:
    float measure_width() override { return std::round(fixed(1) ? *fixed(1) * aspect() : icon.size().x * look->scale); }
    float measure_height(float at_width, bool /*least*/) override { return std::round(at_width / aspect()); }

    Result<> paint(const Brush& brush) override {
        brush.icon(icon, box, color);
        return {};
    }

private:
    [[nodiscard]] float aspect() const { return std::max(icon.size().x, 1.0f) / std::max(icon.size().y, 1.0f); }
};

class CustomDrawing final : public Widget {
public:
    std::function<Result<>(Vec2)> draw;

protected:
    float measure_width() override { return look->ems(4); }
    float measure_height(float /*at_width*/, bool /*least*/) override { return look->ems(4); }

    Result<> paint(const Brush& brush) override {
        draw::Painter& painter = brush.painter;
        std::vector<draw::Run>& runs = painter.canvas.hud.runs;
        const std::size_t before = runs.size();
        Result<> drawn = painter.clipped(
            box, [&] { return painter.transformed(draw::Affine::moved(box.min), [&] { return draw(box.size()); }); });
        // It all lies at the depth of its window, in the order drawn.
        for (draw::Run& run : runs | std::views::drop(before)) run.z = brush.z;
        return drawn;
    }
};

}  // namespace

Result<> picture(Context& ui, const Icon& icon, const PictureOptions& options) {
    if (!icon.image) return fail("the image is missing", "give one from assets.image, world.icon or assets.icon");
    Picture* made = TRY(ui.add<Picture>("image", "", options));
    made->icon = icon;
    made->color = options.color;
    made->stretches = false;
    return {};
}

Result<> custom(Context& ui, const WidgetOptions& options, std::function<Result<>(Vec2)> paint) {
    TRY(ui.add<CustomDrawing>("custom", "", options))->draw = std::move(paint);
    return {};
}

}  // namespace chamfer::ui
