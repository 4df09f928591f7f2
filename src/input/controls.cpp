#include "input/controls.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace chamfer::input {
namespace {

constexpr int first_key = 4;
// clang-format off
constexpr std::array keys{
    "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r", "s", "t", "u", "v", "w",
    "x", "y", "z", "1", "2", "3", "4", "5", "6", "7", "8", "9", "0", "enter", "escape", "backspace", "tab", "space",
    "minus", "equals", "left_bracket", "right_bracket", "backslash", "", "semicolon", "apostrophe", "grave", "comma",
    "period", "slash", "caps_lock", "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
    "print_screen", "scroll_lock", "break", "insert", "home", "page_up", "delete", "end", "page_down", "right", "left",
    "down", "up", "num_lock", "keypad_divide", "keypad_multiply", "keypad_minus", "keypad_plus", "keypad_enter",
    "keypad_1", "keypad_2", "keypad_3", "keypad_4", "keypad_5", "keypad_6", "keypad_7", "keypad_8", "keypad_9",
    "keypad_0", "keypad_period"};
// clang-format on
constexpr int first_modifier = 224;
constexpr std::array modifiers{"left_ctrl",  "left_shift",  "left_alt",  "left_super",
                               "right_ctrl", "right_shift", "right_alt", "right_super"};

std::vector<std::string> list_controls() {
    std::vector<std::string> names{"wheel_up", "wheel_down"};
    names.insert(names.end(), keys.begin(), keys.end());
    names.insert(names.end(), modifiers.begin(), modifiers.end());
    names.insert(names.end(), mouse_buttons.begin(), mouse_buttons.end());
    std::erase(names, "");
    for (int pad = 0; pad <= max_pads; ++pad) {
        for (const char* button : pad_buttons) names.push_back(pad_control(pad, button));
        for (const auto& ends : pad_axes)
            for (const std::string_view end : ends)
                if (!end.empty()) names.push_back(pad_control(pad, end));
    }
    std::ranges::sort(names);
    return names;
}

}  // namespace

std::string_view key_name(int usage) {
    if (usage >= first_key && usage < first_key + std::ssize(keys)) return keys[usage - first_key];
    if (usage >= first_modifier && usage < first_modifier + std::ssize(modifiers))
        return modifiers[usage - first_modifier];
    return {};
}

std::string pad_control(int pad, std::string_view part) {
    return pad == 0 ? fmt::format("pad_{}", part) : fmt::format("pad{}_{}", pad, part);
}

const std::vector<std::string>& control_names() {
    static const std::vector<std::string> names = list_controls();
    return names;
}

}  // namespace chamfer::input
