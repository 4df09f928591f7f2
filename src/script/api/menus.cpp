// `ui`: menus, and the overlay.
#include "draw/menu.hpp"
#include "draw/shapes.hpp"
#include "input/actions.hpp"
#include "script/api/drawing.hpp"

namespace chamfer::script {
namespace {

struct SliderOptions {
    double min = 0;
    double max = 1;
    std::optional<double> step;

    static constexpr auto fields() {
        return std::tuple{Field{"min", &SliderOptions::min, "The value at the left end."},
                          Field{"max", &SliderOptions::max, "The value at the right end."},
                          Field{"step", &SliderOptions::step, "By default a twentieth of the range."}};
    }
};

draw::MenuInput menu_input(const input::Actions& actions) {
    const auto direction = [&](auto state) {
        const auto is = [&](const char* name) { return int{(actions.*state)(name).value_or(false)}; };
        return IVec2(is("right") - is("left"), is("down") - is("up"));
    };
    return {.pointer = actions.snapshot().pointer,
            .pointer_pressed = actions.pressed("mouse_left").value_or(false),
            .pointer_down = actions.down("mouse_left").value_or(false),
            .pressed = direction(&input::Actions::pressed),
            .held = direction(&input::Actions::down),
            .confirm = actions.pressed("confirm").value_or(false)};
}

Result<> draw_overlay(draw::Painter& painter, const Status& status) {
    constexpr float in_front = 1e9f;
    const std::string line = fmt::format("{:.0f} fps   CPU {:.0f}%", status.frames_per_second, 100 * status.cpu_load);
    draw::TextOptions style{{.z = in_front}};
    style.size = std::clamp(std::round(painter.surface_size().y / 30), 9.0f, 16.0f);
    const Vec2 size = TRY(draw::measure(painter, "000 fps   CPU 100%", style));
    const Vec2 corner(painter.surface_size().x - size.x - 12, 4);
    draw::rectangle(painter, draw::Rect::sized(corner, size + Vec2(8, 9)), {{{0, 0, 0, 0.7f}, in_front}, 0, 3});
    const Color load = status.cpu_load < 0.8f ? Color{0.4f, 0.9f, 0.5f} : Color{1, 0.4f, 0.3f};
    draw::rectangle(painter, draw::Rect::sized(corner + Vec2(4, size.y + 4), {size.x * status.cpu_load, 2}),
                    {{load, in_front}});
    return draw::text(painter, line, corner + Vec2(4, 2), style);
}

void bind_overlay(Api& api, const Parts& parts) {
    bool& is_shown = api.keep<bool>(false);
    api.module("ui").property("overlay", is_shown, "Shows the frame rate and CPU load. F3 switches it.");
    api.before_update.emplace_back([parts, &is_shown]() -> Result<> {
        is_shown ^= TRY(parts.input.pressed("f3"));
        return {};
    });
    api.after_draw.emplace_back([parts, &is_shown]() -> Result<> {
        if (!is_shown) return {};
        return parts.painter.hud([&] { return draw_overlay(parts.painter, parts.status); });
    });
}

}  // namespace

void bind_menus(Api& api, const Parts& parts) {
    auto& menus = api.keep<draw::Menus>(parts.painter);
    api.before_update.emplace_back([parts, &menus]() -> Result<> {
        menus.begin(menu_input(parts.input));
        return {};
    });
    api.module("ui", "Menus for mouse, keyboard and gamepad. Declare them afresh in each game.draw.")
        .property("theme", menus.theme, "How menus look.")
        .function("menu", "options, body", "A panel on the HUD, holding the rows that the function adds.",
                  [&](const draw::MenuOptions& options, Callback& body) { return menus.menu(options, body_of(body)); })
        .function("label", "text", "Words, wrapped to fit.", [&](const std::string& text) { return menus.label(text); })
        .function("button", "text", "Whether it has just been pressed.",
                  [&](const std::string& text) { return menus.button(text); })
        .function(
            "toggle", "text, on", "A switch. Gives its new state.",
            [&](const std::string& text, std::optional<bool> on) { return menus.toggle(text, on.value_or(false)); })
        .function("slider", "text, value, options", "Gives the new value.",
                  [&](const std::string& text, double value, const SliderOptions& range) {
                      return menus.slider(text, value, range.min, range.max,
                                          range.step.value_or((range.max - range.min) / 20));
                  })
        .function("choice", "text, index, names", "One of several. Gives the new index.",
                  [&](const std::string& text, int index, const std::vector<std::string>& names) {
                      return menus.choice(text, std::max(index, 0) - 1, names).transform([](int chosen) {
                          return chosen + 1;
                      });
                  });
    bind_overlay(api, parts);
}

}  // namespace chamfer::script
