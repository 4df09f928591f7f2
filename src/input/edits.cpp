#include "input/edits.hpp"

#include <algorithm>

namespace chamfer::input {

std::optional<Edit> edit_for(std::string_view key, bool shift, bool ctrl) {
    using enum EditKey;
    if (key == "delete" && shift) return Edit{cut};
    if (key == "insert" && shift != ctrl) return Edit{shift ? paste : copy};
    if (key == "keypad_enter") key = "enter";
    constexpr auto names = choices(EditKey());
    for (int i = 0; i <= std::to_underlying(enter); ++i)
        if (key == names[i]) return Edit{static_cast<EditKey>(i), shift, ctrl};
    if (ctrl && shift && key == "z") return Edit{redo};
    constexpr std::string_view letters = "axcvzy";
    if (!ctrl || key.size() != 1 || !letters.contains(key)) return std::nullopt;
    return Edit{static_cast<EditKey>(std::to_underlying(all) + letters.find(key))};
}

}  // namespace chamfer::input
