#pragma once

#include <span>

#include "assets/font.hpp"

// Lengths are in ems, from the left end of a line, and places in the text are in bytes.
namespace chamfer::draw {

struct PlacedGlyph {
    std::uint32_t glyph = 0;
    Typeface* typeface = nullptr;
    Vec2 at{0};
    std::size_t source = 0;
};

/// The room that one grapheme takes.
struct TextCell {
    std::size_t begin = 0, end = 0;
    float x = 0, width = 0;
    bool right_to_left = false;

    [[nodiscard]] float start_x() const { return right_to_left ? x + width : x; }
    [[nodiscard]] float end_x() const { return right_to_left ? x : x + width; }
};

/// The room that is left for characters which no typeface has.
struct TextGap : TextCell {
    std::u32string characters;
};

struct TextLine {
    std::size_t begin = 0, end = 0;
    float width = 0;
    bool right_to_left = false;  ///< Its paragraph's direction.
    std::vector<PlacedGlyph> glyphs;
    std::vector<TextCell> cells;  ///< From left to right.
    std::vector<TextGap> gaps;
};

/// Shapes text and breaks it into lines, with each grapheme from the first typeface that has it. Lines wrap where
/// `may_break` allows, and inside a word only if it fills a line. No gap reaches over one of the sorted `seams`.
/// Without `shapes_all`, words of the scripts that can do without shaping are set letter by letter.
std::vector<TextLine> lay_out(std::string_view utf8, std::span<Typeface* const> typefaces, float max_width,
                              std::span<const std::size_t> seams = {}, bool shapes_all = false);

}  // namespace chamfer::draw
