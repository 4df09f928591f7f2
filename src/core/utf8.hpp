#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace chamfer {

inline constexpr char32_t replacement_character = U'\uFFFD';

/// Takes one character off the front. Bytes that are not UTF-8 give the replacement character.
inline char32_t take_character(std::string_view& text) {
    const auto lead = static_cast<std::uint8_t>(text.front());
    text.remove_prefix(1);
    const int length = std::countl_one(lead);
    if (length == 0) return lead;
    if (length == 1 || length > 4) return replacement_character;
    char32_t character = lead & (0x7f >> length);
    for (int i = 1; i < length; ++i) {
        if (text.empty() || (text.front() & 0xc0) != 0x80) return replacement_character;
        character = character << 6 | (text.front() & 0x3f);
        text.remove_prefix(1);
    }
    const bool is_surrogate = character >= 0xd800 && character <= 0xdfff;
    return is_surrogate || character > 0x10ffff ? replacement_character : character;
}

inline void append_character(std::string& text, char32_t character) {
    const int more = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    text += static_cast<char>(character >> 6 * more | (more > 0 ? 0xff80 >> more : 0));
    for (int i = more - 1; i >= 0; --i) text += static_cast<char>(0x80 | (character >> 6 * i & 0x3f));
}

/// The characters that `keep` accepts, as sound UTF-8.
template <class Predicate>
std::string characters_where(std::string_view text, const Predicate& keep) {
    std::string kept;
    while (!text.empty())
        if (const char32_t character = take_character(text); keep(character)) append_character(kept, character);
    return kept;
}

/// Whether it opens or closes a stretch of text that runs in a direction of its own.
constexpr bool is_direction_control(char32_t c) {
    return (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

}  // namespace chamfer
