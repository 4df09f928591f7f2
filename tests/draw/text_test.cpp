#include <random>

#include "core/system.hpp"
#include "core/utf8.hpp"
#include "draw/text_layout.hpp"
#include "draw/unicode.hpp"
#include "support/expect.hpp"

namespace chamfer::test {
namespace {

using draw::TextLine;
using Lines = std::vector<std::string>;

std::shared_ptr<Typeface> typeface_at(const Path& path) {
    return must(Typeface::open(must(read_bytes(path))));
}

Path noto_font(std::string_view script) {
    return fmt::format("/usr/share/fonts/truetype/noto/NotoSans{}-Regular.ttf", script);
}

class TextLayout : public testing::Test {
protected:
    std::shared_ptr<Typeface> face = typeface_at(bundled_path("fonts/DejaVuSans.ttf"));

    [[nodiscard]] std::vector<TextLine> laid_out(std::string_view text, float ems = INFINITY) const {
        return draw::lay_out(text, std::array{face.get()}, ems);
    }

    [[nodiscard]] Lines wrapped(std::string_view text, float ems) const {
        Lines lines;
        for (const TextLine& line : laid_out(text, ems)) {
            EXPECT_LE(line.width, ems);
            lines.emplace_back(text.substr(line.begin, line.end - line.begin));
        }
        return lines;
    }

    /// Each line's graphemes from left to right.
    [[nodiscard]] Lines as_seen(std::string_view text, float ems = INFINITY) const {
        Lines lines;
        for (const TextLine& line : laid_out(text, ems)) {
            lines.emplace_back();
            for (const draw::TextCell& cell : line.cells)
                if (cell.width > 0) lines.back() += text.substr(cell.begin, cell.end - cell.begin);
        }
        return lines;
    }

    /// Of all its lines, from left to right.
    [[nodiscard]] std::vector<std::uint32_t> glyphs(std::string_view text, float ems = INFINITY) const {
        std::vector<std::uint32_t> found;
        for (const TextLine& line : laid_out(text, ems))
            for (const draw::PlacedGlyph& placed : line.glyphs) found.push_back(placed.glyph);
        return found;
    }

    [[nodiscard]] std::vector<std::uint32_t> letters(std::u32string_view characters) const {
        std::vector<std::uint32_t> found;
        for (const char32_t character : characters) found.push_back(face->letter(character).glyph);
        return found;
    }
};

// The numbers are SDL_ttf 2.24's at 2,048 pixels, by which release 0.1 measured.
TEST_F(TextLayout, LatinTextMeasuresAsItDidWhenReleased) {
    const std::map<std::string, std::array<float, 4>> released{{"DejaVuSans", {1901, 2384, 27759, 34873}},
                                                               {"Ubuntu-R", {1909, 2354, 26004, 31183}},
                                                               {"Inconsolata-Regular", {1760, 2149, 28672, 30720}}};
    for (const auto& [name, expected] : released) {
        face = typeface_at(bundled_path("fonts/" + name + ".ttf"));
        EXPECT_EQ((std::array{face->ascent() * 2048, face->line_height() * 2048,
                              laid_out("AVATAR To You, office fjord!")[0].width * 2048,
                              laid_out("Größe déjà vu — «Ÿ» 1234567890")[0].width * 2048}),
                  expected)
            << name;
    }
}

TEST_F(TextLayout, ChamferSansHasEuropesLettersAndKeepsItsMeasures) {
    for (const auto& [name, width] : {std::pair("sans.ttf", 28510), std::pair("sans-bold.ttf", 30971)}) {
        face = typeface_at(bundled_path("data/fonts") / name);
        for (const char32_t c : std::u32string_view(U"~ÄßéñçøåæþðłőčşğıİņțħđệưёїґџЖя€„“…")) {
            EXPECT_TRUE(face->glyph(face->letter(c).glyph, 16, true).page && face->letter(c).glyph != 0)
                << name << std::uint32_t{c};
        }
        EXPECT_EQ(glyphs("e\u0301"), letters(U"é"));
        EXPECT_EQ(laid_out("1111")[0].width, laid_out("4070")[0].width);
        EXPECT_LT(laid_out("AV")[0].width, laid_out("A")[0].width + laid_out("V")[0].width);
        EXPECT_EQ(laid_out("AVATAR To You, 12 Äpfel; ещё!")[0].width * 2048, width) << name;
    }
}

TEST_F(TextLayout, LatinGetsItsLigaturesWhenAsked) {
    const TextLine line = draw::lay_out("fin", std::array{face.get()}, INFINITY, {}, true)[0];
    ASSERT_EQ(line.glyphs.size(), 2);
    EXPECT_EQ(line.glyphs[0].glyph, face->letter(U'\uFB01').glyph);
    EXPECT_EQ(line.cells.size(), 3);
    EXPECT_EQ(glyphs("fin"), letters(U"fin"));
}

TEST_F(TextLayout, LinesWrapAtSpacesAndBetweenIdeographs) {
    EXPECT_EQ(wrapped("one two three\r\n\nHHHHHHH", 4.3f), (Lines{"one two ", "three\r", "", "HHHHH", "HH"}));
    // Closing marks and small kana never start a line.
    EXPECT_EQ(wrapped("今日は、「晴れ」だった", 3.1f), (Lines{"今日", "は、", "「晴", "れ」", "だった"}));
    EXPECT_EQ(glyphs("a\xe3\x81z"), letters(U"a\uFFFDz"));
}

// Unicode has a character of its own for each joined form.
TEST_F(TextLayout, ArabicLettersJoinAndRunRightToLeft) {
    EXPECT_EQ(glyphs("ببب ب"), letters(U"\u0628\uFE90\uFE92\uFE91"));
    EXPECT_EQ(glyphs("سلام"), letters(U"\u0645\uFEFC\uFEB3"));
    EXPECT_EQ(glyphs("ب\u200cب").back(), face->letter(U'\u0628').glyph);
}

TEST_F(TextLayout, MixedDirectionsAreOrderedLineByLineAndBracketsMirrored) {
    EXPECT_EQ(as_seen("abc אבג דה 12 def"), Lines{"abc 12 הד גבא def"});
    EXPECT_EQ(as_seen("אבג abc def דה!"), Lines{"!הד abc def גבא"});
    EXPECT_EQ(as_seen("אבג abc def דה!", 4), (Lines{"abc גבא", "!הד def"}));
    EXPECT_EQ(glyphs("א(ב)"), letters(U"(ב)א"));
    const std::vector<TextLine> lines = laid_out("123 אב\nab אב");
    EXPECT_TRUE(lines[0].right_to_left && !lines[1].right_to_left);
}

TEST_F(TextLayout, DevanagariVowelsMoveAndConjunctsForm) {
    if (!is_file(noto_font("Devanagari"))) GTEST_SKIP() << "Noto's fonts are not installed";
    face = typeface_at(noto_font("Devanagari"));
    const std::vector<std::uint32_t> ki = glyphs("कि");
    ASSERT_EQ(ki.size(), 2);
    EXPECT_EQ(ki[1], face->letter(U'क').glyph);
    EXPECT_EQ(glyphs("क्ष").size(), 1);
    EXPECT_EQ(wrapped("क्षत्रिय", 1.0f), (Lines{"क्ष", "त्रि", "य"}));
}

TEST_F(TextLayout, ThaiMarksStackAndLinesEndBetweenSyllables) {
    if (!is_file(noto_font("Thai"))) GTEST_SKIP() << "Noto's fonts are not installed";
    face = typeface_at(noto_font("Thai"));
    EXPECT_EQ(laid_out("ที่")[0].width, laid_out("ท")[0].width);
    // Its last vowel is a ring, which goes under the tone mark, and a stroke.
    EXPECT_EQ(glyphs("น้ำ").size(), 4);
    EXPECT_EQ(glyphs("น้ำ").back(), face->letter(U'า').glyph);
    EXPECT_EQ(wrapped("ไปโรงเรียนแล้ว", 3.0f), (Lines{"ไปโรง", "เรียน", "แล้ว"}));
    EXPECT_EQ(wrapped("มาก\u200bมาย", 2.5f), (Lines{"มาก\u200b", "มาย"}));
}

TEST_F(TextLayout, WhatNoFontHasGetsAboutTheRoomThatItWillNeed) {
    if (!is_file(noto_font("Thai"))) GTEST_SKIP() << "Noto's fonts are not installed";
    const std::shared_ptr<Typeface> plain = face;
    for (const auto& [script, text] :
         {std::pair("Thai", "นี่คือประโยคภาษาไทยที่ยาวพอจะต้องขึ้นบรรทัดใหม่"),
          std::pair("Devanagari", "यह हिन्दी में लिखा गया एक लंबा वाक्य है"), std::pair("Tamil", "இது ஒரு தமிழ் வாக்கியம்")}) {
        face = plain;
        const TextLine guessed = laid_out(text)[0];
        face = typeface_at(noto_font(script));
        ASSERT_EQ(guessed.gaps.size(), 1) << script;
        EXPECT_NEAR(guessed.gaps[0].width / laid_out(text)[0].width, 1, 0.12) << script;
    }
}

TEST(Graphemes, AreWhatAReaderTakesForOneCharacter) {
    const Lines whole{"a",  "e\u0301", "🇩🇪",   "🇫🇷", "👩‍👩‍👧", "👍🏽", "\r\n", "\u1112\u1161\u11ab", "क्षि",
                      "น้ำ", "بَ",       "\xff", "語"};
    std::string text;
    std::vector<std::size_t> starts{0};
    for (const std::string& one : whole) starts.push_back((text += one).size());
    EXPECT_EQ(draw::grapheme_starts(text), starts);
    EXPECT_EQ(draw::grapheme_starts(""), std::vector{0UZ});
}

TEST_F(TextLayout, AnyTextIsCoveredOnceByCellsThatFitTheirLines) {
    const Lines pieces{"a", "Wo",     " ",      "  ",     "\t",     "-",      "\n",     "אב", "سلا",      "م",
                       "َ",  "\u0301", "क्",      "ष",      "ि",      "ไทย",    "語",     "。", "12",       "(",
                       ")", "\u202e", "\u2068", "\u2069", "\u200d", "\u200b", "\ufffc", "🇩",  "\xf0\x9f", "\r"};
    std::mt19937 random(7);
    for (int round = 0; round < 400; ++round) {
        std::string text;
        for (auto count = random() % 30; count > 0; --count) text += pieces[random() % pieces.size()];
        std::size_t covered = 0;
        for (const TextLine& line : laid_out(text, static_cast<float>(random() % 80) / 8)) {
            if (covered < line.begin) ASSERT_EQ(text[covered++], '\n') << text;
            std::vector<draw::TextCell> cells = line.cells;
            std::ranges::sort(cells, {}, &draw::TextCell::begin);
            for (const draw::TextCell& cell : cells) {
                ASSERT_EQ(std::exchange(covered, cell.end), cell.begin) << text;
                ASSERT_TRUE(cell.x >= -0.5f && cell.x + cell.width <= line.width + 0.5f) << text;
            }
            ASSERT_EQ(covered, line.end) << text;
        }
        ASSERT_EQ(covered, text.size()) << text;
    }
}

}  // namespace
}  // namespace chamfer::test
