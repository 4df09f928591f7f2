#include "input/actions.hpp"

#include <algorithm>

#include "input/controls.hpp"

namespace chamfer::input {
namespace {

constexpr std::size_t pad_prefix_length = std::string_view("pad1_").size();

std::string_view without_sign(std::string_view binding) {
    return binding.substr(binding.starts_with('-') ? 1 : 0);
}

bool is_control(std::string_view name) {
    return std::ranges::binary_search(control_names(), name, std::less<>());
}

/// Whether a binding means this control, which names its pad by number.
bool matches(std::string_view binding, std::string_view control) {
    binding = without_sign(binding);
    if (binding.starts_with("pad_") && control.starts_with("pad") && control.size() > pad_prefix_length)
        return binding.substr(pad_prefix_length - 1) == control.substr(pad_prefix_length);
    return binding == control;
}

}  // namespace

Actions::Actions()
    : bindings_{
          {"left", {"a", "left", "pad_left", "pad_stick_left"}},
          {"right", {"d", "right", "pad_right", "pad_stick_right"}},
          {"up", {"w", "up", "pad_up", "pad_stick_up"}},
          {"down", {"s", "down", "pad_down", "pad_stick_down"}},
          {"move_x", {"d", "-a", "right", "-left", "pad_right", "-pad_left", "pad_stick_right", "-pad_stick_left"}},
          {"move_y", {"s", "-w", "down", "-up", "pad_down", "-pad_up", "pad_stick_down", "-pad_stick_up"}},
          {"look_x", {"pad_look_right", "-pad_look_left"}},
          {"look_y", {"pad_look_down", "-pad_look_up"}},
          {"jump", {"space", "pad_a"}},
          {"sprint", {"left_shift", "pad_left_stick"}},
          {"fire", {"mouse_left", "left_ctrl", "pad_right_trigger"}},
          {"use", {"mouse_right", "pad_left_trigger"}},
          {"confirm", {"enter", "space", "pad_a"}},
          {"cancel", {"escape", "pad_b"}},
          {"pause", {"escape", "pad_start"}},
      } {}

Result<> Actions::bind(const std::string& action, std::vector<std::string> controls) {
    for (const std::string& binding : controls)
        if (!is_control(without_sign(binding)))
            return fail(fmt::format("'{}', bound to '{}', is not a key or button", binding, action),
                        suggest(without_sign(binding), control_names()));
    bindings_[action] = std::move(controls);
    return {};
}

Result<std::span<const std::string>> Actions::controls_of(const std::string& name) const {
    if (const auto action = bindings_.find(name); action != bindings_.end()) return action->second;
    if (is_control(name)) return std::span(&name, 1);
    std::vector<std::string> names;
    for (const auto& [action, controls] : bindings_) names.push_back(action);
    names.insert(names.end(), control_names().begin(), control_names().end());
    const std::string hint = suggest(name, names);
    return fail(fmt::format("'{}' is not an action, key or button", name),
                hint.ends_with('?') ? hint : "add it to \"input\" in game.json, or call input.bind");
}

float Actions::past_dead_zone(const std::string& control, float value) const {
    if (!control.starts_with("pad") || control.size() <= pad_prefix_length) return value;
    // A stick's dead zone is round, so that it does not snap to the axes.
    const std::string_view stick = std::string_view(control).substr(0, control.rfind('_') + 1);
    float reach = value;
    if (stick.ends_with("_stick_") || stick.ends_with("_look_")) {
        for (const auto& [other, amount] : now_.held)
            if (other != control && other.starts_with(stick)) reach = std::sqrt(reach * reach + amount * amount);
    }
    return reach <= dead_zone ? 0 : value / reach * std::min(1.0f, (reach - dead_zone) / (1 - dead_zone));
}

Result<float> Actions::value(const std::string& name) const {
    std::array<float, 2> strongest{};
    for (const std::string& binding : TRY(controls_of(name))) {
        float& side = strongest[binding.starts_with('-') ? 1 : 0];
        for (const auto& [control, amount] : now_.held)
            if (matches(binding, control)) side = std::max(side, past_dead_zone(control, amount));
    }
    return strongest[0] - strongest[1];
}

Result<bool> Actions::is_among(const std::vector<std::string>& events, const std::string& name) const {
    for (const std::string& binding : TRY(controls_of(name)))
        for (const std::string& control : events)
            if (matches(binding, control)) return true;
    return false;
}

Result<bool> Actions::down(const std::string& name) const {
    std::vector<std::string> controls = now_.pressed;
    for (const auto& [control, amount] : now_.held)
        if (amount > press_threshold) controls.push_back(control);
    return is_among(controls, name);
}

Result<bool> Actions::pressed(const std::string& name) const {
    return is_among(now_.pressed, name);
}

Result<bool> Actions::released(const std::string& name) const {
    return is_among(now_.released, name);
}

}  // namespace chamfer::input
