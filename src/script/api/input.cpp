#include "input/actions.hpp"
#include "script/bind.hpp"

namespace chamfer::script {

void bind_input(Api& api, const Parts& parts) {
    input::Actions& input = parts.input;
    const input::Snapshot& now = input.seen();
    auto& configured = api.keep<input::Bindings>();
    api.setting("input", configured, "Controls by action, added to the stock actions.", [&]() -> Result<> {
        for (const auto& [action, controls] : configured) TRY(input.bind(action, controls));
        return {};
    });

    using Name = const std::string&;
    api.module("input", "Keyboard, mouse and gamepads. Where an action is named, a key or button will do too.")
        .function("down", "action", "Whether it is held.", [&](Name action) { return input.down(action); })
        .function("pressed", "action", "True for the one update after it goes down.",
                  [&](Name action) { return input.pressed(action); })
        .function("released", "action", "True for the one update after it comes up.",
                  [&](Name action) { return input.released(action); })
        .function("axis", "action, opposite",
                  "An action's value from -1 to 1; given two, the second's less the first's.",
                  [&](Name action, const std::optional<std::string>& second) -> Result<float> {
                      const float value = TRY(input.value(action));
                      return second ? TRY(input.value(*second)) - value : value;
                  })
        .function("pointer", "", "Where the mouse is, in the units that `draw` uses.",
                  [&] { return std::tuple(now.pointer.x, now.pointer.y); })
        .function("motion", "", "How far the mouse moved, right and down, also while captured.",
                  [&] { return std::tuple(now.motion.x, now.motion.y); })
        .function("wheel", "", "Notches that the wheel turned away from the user.", [&] { return now.wheel; })
        .function("text", "x, y",
                  "What was typed since the last update. An input method is on only while each update calls "
                  "this, and shows its choices at x, y.",
                  [&](std::optional<float> x, std::optional<float> y) {
                      input.typing_at =
                          x && y && std::isfinite(*x + *y) ? Vec2(*x, *y) : input.typing_at.value_or(Vec2(0));
                      return now.text;
                  })
        .function("composition", "", "What an input method has so far, and how many characters precede its cursor.",
                  [&] { return std::tuple(now.composition, now.composition_cursor); })
        .function("label", "action", "What is printed on a control, or on an action's control on the device in use.",
                  [&](Name action) { return input.label(action); })
        .function("language", "",
                  "The desktop's language, such as \"pt-BR\", from the first update; \"\" with no window.",
                  [&] { return now.devices.language; })
        .function("pads", "", "How many gamepads are plugged in.", [&] { return now.pads; })
        .function("capture", "captured", "Hides the mouse and holds it in the window; false lets it go.",
                  [&](std::optional<bool> captured) { input.captured = captured.value_or(true); })
        .function("captured", "", "Whether the game has captured the mouse.", [&] { return input.captured; })
        .function(
            "bind", "action, controls", "Adds or replaces an action. A control written \"-a\" counts against it.",
            [&](Name action, std::vector<std::string> controls) { return input.bind(action, std::move(controls)); })
        .function("bindings", "", "A copy of every action's controls.", [&] { return input.bindings(); })
        .function("any_pressed", "", "The name of a control that has just gone down, for a rebinding menu.",
                  [&] { return now.pressed.empty() ? std::nullopt : std::optional(now.pressed.front()); })
        .property("dead_zone", input.dead_zone, "How far a stick moves before it counts.", {.min = 0, .max = 0.95});
}

}  // namespace chamfer::script
