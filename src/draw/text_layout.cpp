#include "draw/text_layout.hpp"

#include <algorithm>
#include <bit>

namespace chamfer::draw {
namespace {

constexpr char32_t replacement = U'\uFFFD';
constexpr float tab_ems = 2;

// Japanese and Chinese typography keeps these off the start and the end of a line.
constexpr std::u32string_view never_first =
    U"、。，．・：；？！）」』】〕〉》’”ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ…,.:;?!)]";
constexpr std::u32string_view never_last = U"（「『【〔〈《‘“([";

/// Takes one character off the front. A byte that is not UTF-8 gives the replacement character.
char32_t take_character(std::string_view& text) {
    const auto lead = static_cast<std::uint8_t>(text.front());
    text.remove_prefix(1);
    const int length = std::countl_one(lead);
    if (length == 0) return lead;
    if (length == 1 || length > 4) return replacement;
    char32_t character = lead & (0x7f >> length);
    for (int i = 1; i < length; ++i) {
        if (text.empty() || (text.front() & 0xc0) != 0x80) return replacement;
        character = character << 6 | (text.front() & 0x3f);
        text.remove_prefix(1);
    }
    return character;
}

bool is_ideographic(char32_t c) {
    return (c >= 0x2e80 && c <= 0x9fff) || (c >= 0xf900 && c <= 0xfaff) || (c >= 0xff00 && c <= 0xffef) ||
           (c >= 0x20000 && c <= 0x3ffff);
}

bool is_invisible(char32_t c) {
    return c < ' ' || c == 0xfeff || (c >= 0x200b && c <= 0x200f) || (c >= 0xfe00 && c <= 0xfe0f);
}

bool may_break(char32_t before, char32_t after) {
    if (before == ' ' || before == '\t') return true;
    if (never_first.contains(after) || never_last.contains(before)) return false;
    return before == '-' || is_ideographic(before) || is_ideographic(after);
}

class LineBreaker {
public:
    LineBreaker(std::span<Typeface* const> typefaces, float max_width) : typefaces_(typefaces), max_width_(max_width) {}

    void add(char32_t character) {
        if (character == '\n') {
            start_line();
            return;
        }
        if (character == '\t')
            pen_ = (std::floor(pen_ / tab_ems) + 1) * tab_ems;
        else if (is_invisible(character))
            return;
        else if (character == ' ')
            pen_ += typefaces_.front()->advance(' ').value_or(0.25f);
        else
            place(character);
        previous_ = character;
    }

    std::vector<TextLine> finish() {
        lines_.back().width = pen_;
        return std::move(lines_);
    }

private:
    void start_line() {
        lines_.back().width = std::exchange(pen_, 0);
        lines_.emplace_back();
        break_at_ = 0;
        previous_ = 0;
    }

    /// Carries what follows the last break point over to a new line.
    void wrap() {
        std::vector<PlacedCharacter>& line = lines_.back().characters;
        const auto first = break_at_ > 0 ? line.begin() + static_cast<std::ptrdiff_t>(break_at_) : line.end();
        std::vector<PlacedCharacter> carried(first, line.end());
        line.erase(first, line.end());
        const float shift = carried.empty() ? pen_ : carried.front().x;
        const float pen = std::exchange(pen_, break_at_ > 0 ? width_at_break_ : ink_end_) - shift;
        start_line();
        for (PlacedCharacter& character : carried) character.x -= shift;
        lines_.back().characters = std::move(carried);
        pen_ = ink_end_ = pen;
    }

    void place(char32_t character) {
        const auto found = std::ranges::find_if(typefaces_, [&](Typeface* face) { return !!face->advance(character); });
        Typeface* typeface = found == typefaces_.end() ? typefaces_.back() : *found;
        const float advance = typeface->advance(character).value_or(0.6f);
        const std::vector<PlacedCharacter>& line = lines_.back().characters;
        if (!line.empty() && advance > 0 && may_break(previous_, character)) {
            break_at_ = line.size();
            width_at_break_ = ink_end_;
        }
        if (!line.empty() && line.back().character == previous_ && line.back().typeface == typeface)
            pen_ += typeface->kerning(previous_, character);
        while (pen_ + advance > max_width_ && advance > 0 && !lines_.back().characters.empty()) wrap();
        lines_.back().characters.push_back({character, typeface, pen_});
        ink_end_ = pen_ += advance;
    }

    std::span<Typeface* const> typefaces_;
    float max_width_;
    std::vector<TextLine> lines_{1};
    char32_t previous_ = 0;
    float pen_ = 0;
    float ink_end_ = 0;
    std::size_t break_at_ = 0;  ///< The character of this line before which it may wrap, or 0.
    float width_at_break_ = 0;
};

}  // namespace

std::vector<TextLine> lay_out(std::string_view utf8, std::span<Typeface* const> typefaces, float max_width) {
    LineBreaker breaker(typefaces, max_width);
    while (!utf8.empty()) breaker.add(take_character(utf8));
    return breaker.finish();
}

}  // namespace chamfer::draw
