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

bool is_on_pad(std::string_view binding) {
    return without_sign(binding).starts_with("pad");
}

/// From 1; 0 for "pad_", and for what is on no pad.
int pad_number(std::string_view control) {
    const bool is_numbered = control.starts_with("pad") && control.size() > pad_prefix_length;
    return is_numbered && control[3] >= '1' && control[3] <= '0' + max_pads ? control[3] - '0' : 0;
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

void Actions::advance(Snapshot snapshot) {
    now_ = whole_ = std::move(snapshot);
    typing_at.reset();
    shows_pointer = false;
    if (!now_.pressed.empty()) last_pad_ = pad_number(now_.pressed.back());
    if (last_pad_ != 0 && now_.devices.pads[last_pad_ - 1] == PadKind::none) last_pad_ = 0;
    std::erase_if(taken_, [&](const std::string& control) {
        if (std::ranges::contains(whole_.pressed, control)) return true;
        hide(control);
        const auto held = whole_.held.find(control);
        return held == whole_.held.end() || held->second <= dead_zone;
    });
}

void Actions::hide(const std::string& control) {
    now_.held.erase(control);
    std::erase(now_.pressed, control);
    std::erase(now_.released, control);
    if (control == (now_.wheel > 0 ? "wheel_up" : "wheel_down")) now_.wheel = 0;
}

void Actions::take_if(const std::function<bool(const std::string&)>& is_wanted) {
    std::set<std::string> controls(now_.pressed.begin(), now_.pressed.end());
    for (const auto& [control, amount] : now_.held) controls.insert(control);
    if (now_.wheel != 0) controls.insert(now_.wheel > 0 ? "wheel_up" : "wheel_down");
    for (const std::string& control : controls) {
        if (!is_wanted(control)) continue;
        const auto held = now_.held.find(control);
        const bool was_down =
            held != now_.held.end() && held->second > press_threshold && !std::ranges::contains(now_.pressed, control);
        hide(control);
        taken_.insert(control);
        if (was_down) now_.released.push_back(control);
    }
}

void Actions::take(const std::string& name) {
    const std::span<const std::string> bindings = controls_of(name).value_or(std::span<const std::string>());
    take_if([&](const std::string& control) {
        return std::ranges::any_of(bindings, [&](const std::string& binding) { return matches(binding, control); });
    });
}

void Actions::take_text() {
    now_.text.clear();
    now_.composition.clear();
    now_.composition_cursor = 0;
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

Result<bool> Actions::down_in(const Snapshot& input, const std::string& name) const {
    std::vector<std::string> controls = input.pressed;
    for (const auto& [control, amount] : input.held)
        if (amount > press_threshold) controls.push_back(control);
    return is_among(controls, name);
}

Result<bool> Actions::pressed_in(const Snapshot& input, const std::string& name) const {
    return is_among(input.pressed, name);
}

Result<bool> Actions::down(const std::string& name) const {
    return down_in(now_, name);
}

Result<bool> Actions::pressed(const std::string& name) const {
    return pressed_in(now_, name);
}

Result<bool> Actions::released(const std::string& name) const {
    return is_among(now_.released, name);
}

Result<std::string> Actions::label(const std::string& name) const {
    const std::span<const std::string> bindings = TRY(controls_of(name));
    if (bindings.empty()) return "";
    const auto in_hand = std::ranges::find(bindings, last_pad_ != 0, is_on_pad);
    const std::string_view control = without_sign(in_hand != bindings.end() ? *in_hand : bindings.front());
    if (!is_on_pad(control)) return key_label(control, now_.devices.keys);
    const int pad = pad_number(control) != 0 ? pad_number(control) : last_pad_;
    const auto& pads = now_.devices.pads;
    const auto* kind =
        pad != 0 ? &pads[pad - 1] : std::ranges::find_if(pads, [](PadKind one) { return one != PadKind::none; });
    return pad_label(control.substr(control.find('_') + 1), kind != pads.end() ? *kind : PadKind::none);
}

}  // namespace chamfer::input
