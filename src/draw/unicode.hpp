#pragma once

#include <string>
#include <string_view>
#include <vector>

// What text layout needs to know about characters.
namespace chamfer::draw {

/// Stands in a text for a picture, which gets a space of `icon_ems`.
inline constexpr char32_t icon_character = U'\uFFFC';
inline constexpr float icon_ems = 1.25f;

/// Whether it runs left to right, and has one glyph whatever stands beside it: most of Latin, Greek, Cyrillic and CJK.
bool stands_alone(char32_t c);
bool is_invisible(char32_t c);
/// 0 for what belongs to the script of its neighbours.
std::uint32_t script_of(char32_t c);
/// Whether a line may end between two characters, the second of which starts a grapheme.
bool may_break(char32_t before, char32_t after);
/// About how many ems a grapheme takes in a usual font.
float estimated_advance(std::u32string_view grapheme);

/// The byte at which each grapheme (what a reader takes for one character) starts, and then the text's size.
std::vector<std::size_t> grapheme_starts(std::string_view utf8);

/// By Unicode's bidirectional algorithm. Odd levels run right to left.
struct Directions {
    std::vector<std::int8_t> levels;  ///< One for each character.
    bool right_to_left = false;       ///< The paragraph's own direction: that of its first letter.
};
Directions directions_of(std::u32string_view paragraph);
/// The indices of a line's levels, from left to right.
std::vector<int> visual_order(std::vector<std::int8_t> levels);

}  // namespace chamfer::draw
