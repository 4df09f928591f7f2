#include "ui/widgets/menu.hpp"

#include "ui/widgets/group.hpp"
#include "ui/widgets/label.hpp"

namespace chamfer::ui {
namespace {

class MenuFrame final : public Group {
protected:
    Result<> paint(const Brush& brush) override {
        if (look->images.panel || look->relief > 0)
            brush.plate(box, look->images.panel, look->panel);
        else
            brush.fill(box, look->panel, 2 * look->corner());
        return {};
    }
};

}  // namespace

Result<> menu(Context& ui, const MenuOptions& options, const Body& body) {
    const auto declare = [&]() -> Result<> {
        MenuFrame* frame = TRY(add_group<MenuFrame>(ui, "menu", 1, {}));
        frame->usual_padding_ems = 0.75f;
        frame->usual_gap_ems = 0.25f;
        return ui.fill(*frame, [&]() -> Result<> {
            if (!options.title.empty()) TRY(menu_title(ui, options.title));
            return body();
        });
    };
    const auto lay_out = [&](Widget& top, const Rect& screen) {
        const float width =
            options.width ? *options.width * top.look->scale : std::min(17 * top.look->em, screen.max.x);
        const Vec2 size(width, top.height(width));
        Vec2 corner = glm::round(options.position.value_or(screen.centre()) - size / 2.0f);
        // A menu that is taller than the screen scrolls to keep the chosen row in view.
        if (const float excess = size.y - screen.max.y; excess > 0) {
            const auto rows = std::span(top.children).subspan(options.title.empty() ? 0 : 1);
            const Window& window = *top.window;
            const auto chosen = std::ranges::find_if(rows, [&](const auto& row) {
                return !window.stops.empty() && window.stops[window.focus->index]->is_inside(row.get());
            });
            corner.y = -std::round(excess * static_cast<float>(chosen - rows.begin()) /
                                   std::max(static_cast<float>(rows.size()) - 1, 1.0f));
        }
        top.put(Rect::sized(corner, size));
    };
    TRY(ui.show({Layer::menu}, options.title, declare, lay_out));
    return {};
}

}  // namespace chamfer::ui
