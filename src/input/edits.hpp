#pragma once

#include <optional>

#include "reflect/fields.hpp"

namespace chamfer::input {

inline constexpr std::size_t max_pasted_bytes = 1UZ << 18;

enum class EditKey { left, right, up, down, home, end, backspace, erase, enter, all, cut, copy, paste, undo, redo };
constexpr auto choices(EditKey) {
    return std::array{"left",  "right", "up",  "down", "home",  "end",  "backspace", "delete",
                      "enter", "all",   "cut", "copy", "paste", "undo", "redo"};
}

/// What a key does to a text that is being typed. A key that is held repeats, as the player's desktop has it.
struct Edit {
    EditKey key = EditKey::left;
    bool shift = false;
    bool ctrl = false;
    std::size_t after = 0;
    std::optional<std::string> pasted;

    bool operator==(const Edit&) const = default;

    static constexpr auto fields() {
        return std::tuple{Field{"key", &Edit::key, "What it does."}, Field{"shift", &Edit::shift, "It selects."},
                          Field{"ctrl", &Edit::ctrl, "It goes by words."},
                          Field{"after", &Edit::after, "How many bytes of the step's text were typed before it."},
                          Field{"pasted", &Edit::pasted, "What the desktop's clipboard held."}};
    }
};

/// For a key by its name, or by the letter on it. Nothing if it is not one that edits.
std::optional<Edit> edit_for(std::string_view key, bool shift, bool ctrl);

}  // namespace chamfer::input
