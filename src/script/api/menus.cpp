// `ui`: menus, and the overlay.
#include "scene/menus.hpp"

#include "scene/scene.hpp"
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

}  // namespace

void bind_menus(Api& api, const Parts& parts) {
    auto& system = parts.scene.system<scene::MenuSystem>();
    draw::Menus& menus = system.menus;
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
                  })
        .property("overlay", system.shows_overlay, "Shows the frame rate and CPU load. F3 switches it.");
}

}  // namespace chamfer::script
