#include "ui/widgets/tooltip.hpp"

#include "ui/widgets/label.hpp"
#include "ui/widgets/panel.hpp"

namespace chamfer::ui {

Result<> show_tooltip(Context& ui, const Widget& widget) {
    const Vec2 pointer = ui.steering.pointer();
    const Rect beside = ui.steering.is_pointing()
                            ? Rect::sized(pointer + Vec2(widget.look->ems(0.5f), 0), Vec2(widget.look->em))
                            : widget.visible();
    GroupOptions options;
    options.padding.lengths = {Length::ems(0.6f), Length::ems(0.4f), Length::ems(0.6f), Length::ems(0.4f)};
    LabelOptions words;
    words.size = Length::ems(0.875f);
    return ui.themed(*widget.look, [&]() -> Result<> {
        TRY(flyout(ui, Layer::tooltip, 0, beside, options, [&] { return label(ui, widget.place.tooltip, words); }));
        return {};
    });
}

}  // namespace chamfer::ui
