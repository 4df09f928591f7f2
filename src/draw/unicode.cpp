#include "draw/unicode.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <fribidi/fribidi.h>
#include <harfbuzz/hb.h>
#include <pcre2.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <memory>
#include <numeric>

#include "core/utf8.hpp"

namespace chamfer::draw {
namespace {

// Japanese and Chinese typography keeps these off the start and the end of a line.
constexpr std::u32string_view never_first =
    U"、。，．・：；？！）」』】〕〉》’”ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ…,.:;?!)]";
constexpr std::u32string_view never_last = U"（「『【〔〈《‘“([";
// Thai and Lao put no spaces between words. These vowels always start a syllable, and those all but always end one.
constexpr std::u32string_view syllable_starts = U"เแโใไເແໂໃໄ";
constexpr std::u32string_view syllable_ends = U"ำๆฯຳໆຯ";
constexpr std::u32string_view viramas = U"\u094d\u09cd\u0acd\u0b4d\u0c4d\u0d4d";

constexpr bool is_within(char32_t c, char32_t first, char32_t last) {
    return c >= first && c <= last;
}

bool is_ideographic(char32_t c) {
    return is_within(c, 0x2e80, 0x9fff) || is_within(c, 0xf900, 0xfaff) || is_within(c, 0xff00, 0xffef) ||
           is_within(c, 0x20000, 0x3ffff);
}

bool is_thai_or_lao(char32_t c) {
    return is_within(c, 0xe00, 0xeff);
}

float estimated_letter(char32_t c) {
    switch (hb_unicode_general_category(hb_unicode_funcs_get_default(), c)) {
    case HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK:
    case HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK:
    case HB_UNICODE_GENERAL_CATEGORY_FORMAT: return 0;
    case HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK: return is_within(c, 0x900, 0xb7f) ? 0.27f : 0.5f;
    default: break;
    }
    if (is_within(c, 0xff61, 0xffdc)) return 0.5f;
    if (is_ideographic(c)) return 1;
    if (is_within(c, 0xac00, 0xd7a3) || is_within(c, 0x1100, 0x115f)) return 0.92f;
    if (is_within(c, 0x1160, 0x11ff)) return 0;
    if (std::u32string_view(U"เะาำๅ।").contains(c)) return 0.38f;
    if (is_within(c, 0xb80, 0xbff) || is_within(c, 0xd00, 0xd7f)) return 0.88f;
    if (is_within(c, 0xc00, 0xdff) || is_within(c, 0x1000, 0x109f)) return 0.76f;
    if (is_within(c, 0x980, 0x9ff)) return 0.66f;
    if (is_thai_or_lao(c)) return 0.57f;
    return 0.6f;
}

}  // namespace

bool stands_alone(char32_t c) {
    if (c < 0x300) return true;
    constexpr std::array<std::array<char32_t, 2>, 16> ranges{{{0x370, 0x482},
                                                              {0x48a, 0x58f},
                                                              {0x1d00, 0x1dbf},
                                                              {0x1e00, 0x200a},
                                                              {0x2010, 0x2027},
                                                              {0x202f, 0x205f},
                                                              {0x2070, 0x20cf},
                                                              {0x2100, 0x2bff},
                                                              {0x2e80, 0x3029},
                                                              {0x3030, 0x3098},
                                                              {0x309b, 0x9fff},
                                                              {0xac00, 0xd7a3},
                                                              {0xe000, 0xfb06},
                                                              {0xff00, 0xff9d},
                                                              {0xffe0, 0xffee},
                                                              {0xfffc, 0xfffd}}};
    return std::ranges::any_of(ranges, [c](const auto& range) { return is_within(c, range[0], range[1]); });
}

bool is_invisible(char32_t c) {
    return c < ' ' || c == 0x61c || c == 0xfeff || is_within(c, 0x200b, 0x200f) || is_within(c, 0x2060, 0x2064) ||
           is_direction_control(c) || is_within(c, 0xfe00, 0xfe0f);
}

std::uint32_t script_of(char32_t c) {
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), c);
    return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN ? 0 : script;
}

bool may_break(char32_t before, char32_t after) {
    if (before == ' ' || before == '\t' || before == U'\u200b') return true;
    if (std::max(before, after) < 0x80 && before != '-') return false;
    if (never_first.contains(after) || never_last.contains(before)) return false;
    if (is_thai_or_lao(before) && is_thai_or_lao(after))
        return !syllable_starts.contains(before) && !syllable_ends.contains(after) &&
               (syllable_starts.contains(after) || syllable_ends.contains(before));
    return before == '-' || is_ideographic(before) || is_ideographic(after);
}

float estimated_advance(std::u32string_view grapheme) {
    if (is_within(grapheme.front(), 0x1f000, 0x1faff)) return 1.1f;
    float advance = 0;
    for (const char32_t& c : grapheme) {
        const bool halves_a_letter = viramas.contains(c) && &c != &grapheme.back();
        advance += halves_a_letter ? -0.36f : estimated_letter(c);
    }
    return std::max(advance, 0.25f);
}

std::vector<std::size_t> grapheme_starts(std::string_view utf8) {
    // \X is a grapheme, but parts the letters that an Indic virama joins.
    constexpr std::string_view pattern =
        R"(\X(?:(?<=[\x{94d}\x{9cd}\x{acd}\x{b4d}\x{c4d}\x{d4d}]|[\x{94d}\x{9cd}\x{acd}\x{b4d}\x{c4d}\x{d4d}]\x{200d}))"
        R"((?=[\x{900}-\x{d7f}])\X){0,8})";
    static const std::unique_ptr<pcre2_code, decltype(&pcre2_code_free)> grapheme(
        [&] {
            int error = 0;
            std::size_t place = 0;
            return pcre2_compile(reinterpret_cast<PCRE2_SPTR>(pattern.data()), pattern.size(),
                                 PCRE2_UTF | PCRE2_ANCHORED, &error, &place, nullptr);
        }(),
        pcre2_code_free);
    assert(grapheme);

    std::string sound;
    std::vector<std::size_t> origins;  // Of each byte of `sound`.
    for (std::string_view rest = utf8; !rest.empty();) {
        const std::size_t origin = utf8.size() - rest.size();
        append_character(sound, take_character(rest));
        origins.resize(sound.size(), origin);
    }
    const std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> match(pcre2_match_data_create(1, nullptr),
                                                                                    pcre2_match_data_free);
    std::vector<std::size_t> starts;
    for (std::size_t at = 0; at < sound.size();) {
        starts.push_back(origins[at]);
        // Each is matched as a text of its own, so that a row of flags is not counted again from its start.
        if (pcre2_match(grapheme.get(), reinterpret_cast<PCRE2_SPTR>(sound.data() + at), sound.size() - at, 0,
                        PCRE2_NO_UTF_CHECK, match.get(), nullptr) < 0)
            break;
        at += pcre2_get_ovector_pointer(match.get())[1];
    }
    starts.push_back(utf8.size());
    return starts;
}

Directions directions_of(std::u32string_view paragraph) {
    const auto count = static_cast<FriBidiStrIndex>(paragraph.size());
    const auto* characters = reinterpret_cast<const FriBidiChar*>(paragraph.data());
    std::vector<FriBidiCharType> types(count);
    std::vector<FriBidiBracketType> brackets(count);
    Directions directions{.levels = std::vector<std::int8_t>(count)};
    fribidi_get_bidi_types(characters, count, types.data());
    fribidi_get_bracket_types(characters, count, types.data(), brackets.data());
    FriBidiParType base = FRIBIDI_PAR_ON;
    if (fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), count, &base, directions.levels.data()) == 0)
        std::ranges::fill(directions.levels, 0);
    directions.right_to_left = base == FRIBIDI_PAR_RTL;
    return directions;
}

std::vector<int> visual_order(std::vector<std::int8_t> levels) {
    std::vector<int> order(levels.size());
    std::ranges::iota(order, 0);
    if (std::ranges::all_of(levels, [](int level) { return level == 0; })) return order;
    const std::vector<FriBidiCharType> types(levels.size(), FRIBIDI_TYPE_LTR);
    std::ignore = fribidi_reorder_line(0, types.data(), static_cast<FriBidiStrIndex>(levels.size()), 0, FRIBIDI_PAR_LTR,
                                       levels.data(), nullptr, order.data());
    return order;
}

}  // namespace chamfer::draw
