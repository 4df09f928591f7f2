#include "draw/text_layout.hpp"

#include <algorithm>

#include "core/utf8.hpp"
#include "draw/unicode.hpp"

namespace chamfer::draw {
namespace {

constexpr float tab_ems = 2;
constexpr std::size_t longest_gap = 48;  ///< In characters, after which the next word or ideograph starts another.

/// The text between two newlines.
class Paragraph {
public:
    Paragraph(std::string_view utf8, std::size_t origin, std::span<Typeface* const> typefaces, bool shapes_all)
        : typefaces_(typefaces), shapes_all_(shapes_all) {
        characters_.reserve(utf8.size());
        bytes_.reserve(utf8.size() + 1);
        for (std::string_view rest = utf8; !rest.empty();) {
            bytes_.push_back(origin + utf8.size() - rest.size());
            characters_ += take_character(rest);
        }
        bytes_.push_back(origin + utf8.size());
        if (std::ranges::all_of(characters_, stands_alone)) {
            units_.reserve(characters_.size());
            for (std::size_t i = 0; i < characters_.size(); ++i) add_unit(i, i + 1);
        } else {
            add_graphemes(utf8, origin);
        }
        shape(0, units_.size());
    }

    void break_into(std::vector<TextLine>& lines, float max_width, std::span<const std::size_t> seams) {
        std::size_t start = 0, break_at = 0;
        float pen = 0;
        bool has_ink = false;
        char32_t previous = 0;
        std::vector<std::size_t> ends;
        for (std::size_t i = 0; i < units_.size(); ++i) {
            Unit& unit = units_[i];
            const char32_t character = characters_[unit.first];
            if (unit.sort == Sort::invisible && character != U'\u200b') continue;
            if (character == '\t') unit.advance = (std::floor(pen / tab_ems) + 1) * tab_ems - pen;
            if (has_ink && unit.is_ink() && unit.advance > 0 && may_break(previous, character)) break_at = i;
            pen += unit.kerning;
            while (has_ink && unit.is_ink() && unit.advance > 0 && pen + unit.advance > max_width) {
                ends.push_back(start = break_at > start ? break_at : i);
                units_[start].kerning = 0;
                pen = unit.kerning;
                for (std::size_t k = start; k < i; ++k) pen += units_[k].kerning + units_[k].advance;
                has_ink = start < i;
            }
            pen += unit.advance;
            has_ink |= unit.is_ink();
            previous = characters_[unit.end - 1];
        }
        ends.push_back(units_.size());
        for (start = 0; const std::size_t end : ends) {
            // A word that is cut in two joins and kerns in another way.
            if (ends.size() > 1 && !glyphs_.empty()) shape(start, end);
            for (std::size_t i = end; end < units_.size() && i > start && !units_[i - 1].is_ink(); --i) {
                units_[i - 1].advance = 0;
                units_[i - 1].level = right_to_left_ ? 1 : 0;
            }
            lines.push_back(place(std::exchange(start, end), end, seams));
        }
    }

private:
    enum class Sort { letter, missing, icon, space, invisible };

    /// A grapheme.
    struct Unit {
        std::size_t first = 0, end = 0;  ///< Of `characters_`.
        Sort sort = Sort::letter;
        Typeface* typeface = nullptr;
        std::uint32_t glyph = 0;  ///< 0 if it is shaped.
        float advance = 0, kerning = 0;
        std::int8_t level = 0;
        std::uint32_t script = 0;
        bool needs_shaping = false;
        std::size_t first_glyph = 0, end_glyph = 0;  ///< The leftmost unit of a shaped word has all of its `glyphs_`.

        [[nodiscard]] bool is_ink() const { return sort <= Sort::icon; }
        [[nodiscard]] bool is_reversed() const { return level % 2 != 0; }
    };

    [[nodiscard]] std::u32string_view text_of(const Unit& unit) const {
        return std::u32string_view(characters_).substr(unit.first, unit.end - unit.first);
    }

    /// The first that has all of it, or else the first that has its base.
    [[nodiscard]] std::pair<Typeface*, Letter> typeface_for(std::u32string_view grapheme) const {
        std::pair<Typeface*, Letter> best;
        for (Typeface* typeface : typefaces_) {
            const Letter base = typeface->letter(grapheme.front());
            if (base.glyph == 0) continue;
            const auto has = [&](char32_t c) { return is_invisible(c) || typeface->letter(c).glyph != 0; };
            if (grapheme.size() == 1 || std::ranges::all_of(grapheme, has)) return {typeface, base};
            if (best.first == nullptr) best = {typeface, base};
        }
        return best;
    }

    Unit& add_unit(std::size_t first, std::size_t end) {
        Unit& unit = units_.emplace_back(first, end);
        const char32_t character = characters_[first];
        if (character == ' ' || character == '\t') {
            const Letter space = typefaces_.front()->letter(' ');
            unit.sort = Sort::space;
            unit.advance = space.glyph != 0 ? space.advance : 0.25f;
        } else if (character == icon_character) {
            unit.sort = Sort::icon;
            unit.advance = icon_ems;
        } else if (is_invisible(character)) {
            unit.sort = Sort::invisible;
        } else if (const auto [typeface, letter] = typeface_for(text_of(unit)); typeface != nullptr) {
            std::tie(unit.typeface, unit.glyph, unit.advance) = std::tie(typeface, letter.glyph, letter.advance);
        } else {
            unit.sort = Sort::missing;
            unit.advance = estimated_advance(text_of(unit));
        }
        return unit;
    }

    void add_graphemes(std::string_view utf8, std::size_t origin) {
        const Directions directions = directions_of(characters_);
        right_to_left_ = directions.right_to_left;
        std::uint32_t script = 0;
        for (std::size_t first = 0, end = 0; const std::size_t next : grapheme_starts(utf8) | std::views::drop(1)) {
            while (bytes_[end] < origin + next) ++end;
            Unit& unit = add_unit(std::exchange(first, end), end);
            if (const std::uint32_t own = script_of(characters_[unit.first]); own != 0) script = own;
            unit.script = script;
            unit.level = directions.levels[unit.first];
            unit.needs_shaping = unit.is_reversed() || !std::ranges::all_of(text_of(unit), stands_alone);
        }
    }

    /// Works out the advances of the words among these units, as if there were no others.
    void shape(std::size_t start, std::size_t end) {
        for (std::size_t first = start, last = start; first < end; first = last) {
            const Unit& head = units_[first];
            const auto is_alike = [&](const Unit& unit) {
                return unit.typeface == head.typeface && unit.level == head.level && unit.script == head.script;
            };
            bool needs_shaping = false;
            for (; last < end && is_alike(units_[last]); ++last) needs_shaping |= units_[last].needs_shaping;
            if (head.typeface == nullptr) continue;
            if (needs_shaping || head.glyph == 0 || (shapes_all_ && head.typeface->has_features())) {
                shape_word(std::span(units_).subspan(first, last - first), units_[start].first, units_[end - 1].end);
                continue;
            }
            for (std::size_t i = first + 1; i < last; ++i)
                units_[i].kerning = head.typeface->kerning(units_[i - 1].glyph, units_[i].glyph);
        }
    }

    void shape_word(std::span<Unit> word, std::size_t context_begin, std::size_t context_end) {
        const Unit& head = word.front();
        std::vector<ShapedGlyph> shaped =
            head.typeface->shape(std::u32string_view(characters_).substr(context_begin, context_end - context_begin),
                                 head.first - context_begin, word.back().end - head.first, head.is_reversed());
        std::vector<std::optional<float>> advances(word.size());
        for (ShapedGlyph& glyph : shaped) {
            glyph.cluster += context_begin;
            auto& advance = advances[std::ranges::upper_bound(word, glyph.cluster, {}, &Unit::end) - word.begin()];
            advance = advance.value_or(0) + glyph.advance;
        }
        // The graphemes of a ligature share its width.
        for (std::size_t first = 0, last = 1; first < word.size(); first = last++) {
            while (last < word.size() && !advances[last]) ++last;
            for (Unit& unit : word.subspan(first, last - first)) {
                unit.advance = advances[first].value_or(0) / static_cast<float>(last - first);
                unit.glyph = 0;
                unit.first_glyph = unit.end_glyph = 0;
            }
        }
        Unit& leftmost = head.is_reversed() ? word.back() : word.front();
        leftmost.first_glyph = glyphs_.size();
        glyphs_.insert(glyphs_.end(), shaped.begin(), shaped.end());
        leftmost.end_glyph = glyphs_.size();
    }

    [[nodiscard]] TextLine place(std::size_t start, std::size_t end, std::span<const std::size_t> seams) const {
        const std::span<const Unit> units = std::span(units_).subspan(start, end - start);
        TextLine line{.begin = bytes_[units.empty() ? 0 : units.front().first],
                      .end = bytes_[units.empty() ? 0 : units.back().end],
                      .right_to_left = right_to_left_};
        std::vector<std::int8_t> levels(units.size());
        std::ranges::transform(units, levels.begin(), &Unit::level);
        std::vector<float> lefts(units.size());
        line.glyphs.reserve(units.size());
        line.cells.reserve(units.size());
        for (const int index : visual_order(std::move(levels))) {
            const Unit& unit = units[index];
            float pen = lefts[index] = line.width += unit.kerning;
            line.cells.push_back({bytes_[unit.first], bytes_[unit.end], pen, unit.advance, unit.is_reversed()});
            if (unit.glyph != 0) line.glyphs.push_back({unit.glyph, unit.typeface, {pen, 0}, bytes_[unit.first]});
            for (std::size_t i = unit.first_glyph; i < unit.end_glyph; ++i) {
                const ShapedGlyph& glyph = glyphs_[i];
                line.glyphs.push_back({glyph.glyph, unit.typeface, Vec2(pen, 0) + glyph.offset, bytes_[glyph.cluster]});
                pen += glyph.advance;
            }
            line.width += unit.advance;
        }
        add_gaps(line, units, lefts, seams);
        return line;
    }

    /// A gap takes in the spaces between its words, so that what its estimates have wrong evens out.
    void add_gaps(TextLine& line, std::span<const Unit> units, std::span<const float> lefts,
                  std::span<const std::size_t> seams) const {
        for (std::size_t first = 0; first < units.size(); ++first) {
            const Unit& head = units[first];
            if (head.sort != Sort::missing) continue;
            const auto seam = std::ranges::upper_bound(seams, bytes_[head.first]);
            std::size_t last = first;
            for (std::size_t i = first + 1; i < units.size(); ++i) {
                const Unit& unit = units[i];
                const std::size_t length = unit.first - head.first;
                const bool is_long = length > longest_gap && may_break(characters_[unit.first - 1], text_of(unit)[0]);
                if ((unit.sort != Sort::missing && text_of(unit) != U" ") || unit.level != head.level ||
                    unit.script != head.script || is_long || length > 2 * longest_gap ||
                    (seam != seams.end() && bytes_[unit.first] >= *seam))
                    break;
                if (unit.sort == Sort::missing) last = i;
            }
            const auto [left, right] = head.is_reversed() ? std::pair(last, first) : std::pair(first, last);
            line.gaps.push_back({{bytes_[head.first], bytes_[units[last].end], lefts[left],
                                  lefts[right] + units[right].advance - lefts[left], head.is_reversed()},
                                 characters_.substr(head.first, units[last].end - head.first)});
            first = last;
        }
    }

    std::span<Typeface* const> typefaces_;
    bool shapes_all_;
    std::u32string characters_;
    std::vector<std::size_t> bytes_;  ///< Where each character starts, and then the end.
    std::vector<Unit> units_;
    std::vector<ShapedGlyph> glyphs_;
    bool right_to_left_ = false;
};

}  // namespace

std::vector<TextLine> lay_out(std::string_view utf8, std::span<Typeface* const> typefaces, float max_width,
                              std::span<const std::size_t> seams, bool shapes_all) {
    std::vector<TextLine> lines;
    for (std::size_t start = 0, end = 0; start <= utf8.size(); start = end + 1) {
        end = std::min(utf8.find('\n', start), utf8.size());
        Paragraph(utf8.substr(start, end - start), start, typefaces, shapes_all).break_into(lines, max_width, seams);
    }
    return lines;
}

}  // namespace chamfer::draw
