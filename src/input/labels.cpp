#include "input/labels.hpp"

#include <fmt/ranges.h>

namespace chamfer::input {
namespace {

/// What a US keyboard has at each usage number. The labels of the blank ones do not depend on the layout.
constexpr std::string_view us_characters = "    ABCDEFGHIJKLMNOPQRSTUVWXYZ1234567890     -=[]\\ ;'`,./";

/// "Left Shift" for "left_shift".
std::string in_words(std::string_view name) {
    std::string words(name);
    std::ranges::replace(words, '_', ' ');
    for (std::size_t i = 0; i < words.size(); ++i)
        if ((i == 0 || words[i - 1] == ' ') && words[i] >= 'a' && words[i] <= 'z') words[i] += 'A' - 'a';
    return words;
}

}  // namespace

std::string keyboard_layout(const std::function<std::string(int usage)>& label_at) {
    std::vector<std::string> labels;
    bool differs = false;
    for (const auto [usage, usual] : std::views::enumerate(us_characters)) {
        if (usual == ' ') continue;
        std::string& label = labels.emplace_back(label_at(static_cast<int>(usage)));
        if (label.empty() || label.contains(' ')) label = usual;
        differs |= label != std::string(1, usual);
    }
    return differs ? fmt::to_string(fmt::join(labels, " ")) : "";
}

std::string key_label(std::string_view control, std::string_view layout) {
    for (const auto [usage, usual] : std::views::enumerate(us_characters)) {
        if (usual == ' ') continue;
        const std::string_view label = layout.substr(0, layout.find(' '));
        if (key_name(static_cast<int>(usage)) == control)
            return label.empty() ? std::string(1, usual) : std::string(label);
        layout.remove_prefix(std::min(label.size() + 1, layout.size()));
    }
    return in_words(control);
}

std::string pad_label(std::string_view part, PadKind kind) {
    // The part, and then its label on each kind. SDL names a Nintendo pad's four buttons by their letters.
    constexpr std::array<std::array<std::string_view, 7>, 13> labels{{
        {"a", "A", "A", "Cross", "Cross", "Cross", "A"},
        {"b", "B", "B", "Circle", "Circle", "Circle", "B"},
        {"x", "X", "X", "Square", "Square", "Square", "X"},
        {"y", "Y", "Y", "Triangle", "Triangle", "Triangle", "Y"},
        {"back", "Back", "View", "Select", "Share", "Create", "-"},
        {"guide", "Guide", "Xbox", "PS", "PS", "PS", "Home"},
        {"start", "Start", "Menu", "Start", "Options", "Options", "+"},
        {"left_stick", "LS", "LS", "L3", "L3", "L3", "L Stick"},
        {"right_stick", "RS", "RS", "R3", "R3", "R3", "R Stick"},
        {"left_shoulder", "LB", "LB", "L1", "L1", "L1", "L"},
        {"right_shoulder", "RB", "RB", "R1", "R1", "R1", "R"},
        {"left_trigger", "LT", "LT", "L2", "L2", "L2", "ZL"},
        {"right_trigger", "RT", "RT", "R2", "R2", "R2", "ZR"},
    }};
    for (const auto& row : labels)
        if (row[0] == part) return std::string(row[std::max(std::to_underlying(kind), 1)]);
    const std::string_view group = part.starts_with("stick_")  ? "Left Stick "
                                   : part.starts_with("look_") ? "Right Stick "
                                                               : "D-pad ";
    return std::string(group) + in_words(part.substr(part.find('_') + 1));
}

}  // namespace chamfer::input
