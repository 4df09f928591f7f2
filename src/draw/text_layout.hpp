#pragma once

#include <span>

#include "assets/font.hpp"

namespace chamfer::draw {

struct PlacedCharacter {
    char32_t character = 0;
    Typeface* typeface = nullptr;
    float x = 0;  ///< From the start of its line.
};

struct TextLine {
    std::vector<PlacedCharacter> characters;
    float width = 0;
};

/// Breaks text into lines, with each character from the first typeface that has it. Lengths are in ems.
/// Lines wrap at spaces, after hyphens and between CJK characters, and inside a word only if it fills a line.
std::vector<TextLine> lay_out(std::string_view utf8, std::span<Typeface* const> typefaces, float max_width);

}  // namespace chamfer::draw
