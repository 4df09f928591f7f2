#include "present/system_fonts.hpp"

#include <fontconfig/fontconfig.h>

#include "core/system.hpp"
#include "draw/unicode.hpp"

namespace chamfer::present {
namespace {

constexpr float most_widening = 1.12f;
constexpr float box_ems = 0.6f;

const FcChar8* as_fc(const char* text) {
    return reinterpret_cast<const FcChar8*>(text);
}

/// The system's own configuration names rules that this fontconfig may not know, and the one that it was built with is
/// not on a player's machine. So it is given only the standard folders, unless FONTCONFIG_FILE asks for more.
std::shared_ptr<FcFontSet> find_system_fonts() {
    const std::unique_ptr<FcConfig, decltype(&FcConfigDestroy)> config(FcConfigCreate(), FcConfigDestroy);
    if (const auto file = environment_variable("FONTCONFIG_FILE"))
        FcConfigParseAndLoad(config.get(), as_fc(file->c_str()), FcFalse);
    else
        FcConfigParseAndLoadFromMemory(config.get(), as_fc(R"(<fontconfig>
            <dir>/usr/share/fonts</dir> <dir>/usr/local/share/fonts</dir> <dir>/run/host/fonts</dir>
            <dir>/run/current-system/sw/share/X11/fonts</dir> <dir prefix="xdg">fonts</dir> <dir>~/.fonts</dir>
            <cachedir prefix="xdg">fontconfig</cachedir> <cachedir>/var/cache/fontconfig</cachedir></fontconfig>)"),
                                       FcFalse);
    FcConfigBuildFonts(config.get());
    // This brings in the player's language, which decides between the Chinese, Japanese and Korean forms of ideographs.
    const std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)> wanted(
        FcNameParse(as_fc(":outline=true:color=false:weight=80:slant=0:width=100")), FcPatternDestroy);
    FcConfigSubstitute(config.get(), wanted.get(), FcMatchPattern);
    FcConfigSetDefaultSubstitute(config.get(), wanted.get());
    FcResult outcome = FcResultMatch;
    FcFontSet* fonts = FcFontSort(config.get(), wanted.get(), FcFalse, nullptr, &outcome);
    if (fonts == nullptr) fonts = FcFontSetCreate();
    std::ranges::stable_partition(std::span(fonts->fonts, fonts->nfont), [](const FcPattern* font) {
        FcChar8* family = nullptr;
        int weight = 0;
        return FcPatternGetString(font, FC_FAMILY, 0, &family) == FcResultMatch &&
               FcStrStr(family, as_fc("Sans")) != nullptr && FcStrStr(family, as_fc("Mono")) == nullptr &&
               FcPatternGetInteger(font, FC_WEIGHT, 0, &weight) == FcResultMatch && weight == FC_WEIGHT_REGULAR;
    });
    return {fonts, FcFontSetDestroy};
}

std::shared_ptr<Typeface> open_system_font(const FcPattern* font) {
    FcChar8* file = nullptr;
    int index = 0;
    FcBool has_colours = FcFalse;
    FcPatternGetInteger(font, FC_INDEX, 0, &index);
    FcPatternGetBool(font, FC_COLOR, 0, &has_colours);
    if (has_colours != FcFalse || FcPatternGetString(font, FC_FILE, 0, &file) != FcResultMatch) return nullptr;
    return read_bytes(reinterpret_cast<const char*>(file))
        .and_then([&](Bytes bytes) { return Typeface::open(std::move(bytes), index); })
        .value_or(nullptr);
}

void stamp_box(Image& onto, Vec2 pen, Vec2 em) {
    const IVec2 low = glm::max(IVec2(pen + em * Vec2(0.08f, -0.7f)), 0);
    const IVec2 high = glm::min(IVec2(pen + em * Vec2(box_ems - 0.08f, 0)), onto.size() - 1);
    const int line = std::max(1, static_cast<int>(em.y / 16));
    for (int y = low.y; y <= high.y; ++y)
        for (int x = low.x; x <= high.x; ++x)
            if (std::min({x - low.x, high.x - x, y - low.y, high.y - y}) < line) onto.at(x, y).a = 255;
}

}  // namespace

Typeface* SystemFonts::typeface_for(char32_t character) {
    if (!is_used) return nullptr;
    if (!fonts_.valid()) fonts_ = std::async(std::launch::deferred, find_system_fonts);
    const FcFontSet& fonts = *fonts_.get();
    for (int i = 0; i < fonts.nfont; ++i) {
        FcCharSet* characters = nullptr;
        if (FcPatternGetCharSet(fonts.fonts[i], FC_CHARSET, 0, &characters) != FcResultMatch ||
            FcCharSetHasChar(characters, character) == FcFalse)
            continue;
        if (!opened_.contains(i)) opened_[i] = open_system_font(fonts.fonts[i]);
        if (opened_[i]) return opened_[i].get();
    }
    return nullptr;
}

Image SystemFonts::picture_of(const draw::BlankText& blank) {
    struct Stretch {
        Typeface* typeface;
        std::vector<ShapedGlyph> glyphs;
    };
    const std::u32string& text = blank.characters;
    std::vector<Stretch> stretches;
    float width = 0;
    for (std::size_t first = 0, end = 1; first < text.size(); first = end++) {
        Typeface* typeface = text[first] == ' ' ? nullptr : typeface_for(text[first]);
        const auto continues = [&](char32_t c) { return draw::is_invisible(c) || typeface->letter(c).glyph != 0; };
        while (typeface != nullptr && end < text.size() && continues(text[end])) ++end;
        const bool is_blank = text[first] == ' ' || draw::is_invisible(text[first]);
        stretches.emplace_back(typeface, typeface != nullptr
                                             ? typeface->shape(text, first, end - first, blank.right_to_left)
                                             : std::vector{ShapedGlyph{.glyph = is_blank ? 0U : 1U,
                                                                       .advance = is_blank ? 0.3f : box_ems}});
        for (const ShapedGlyph& glyph : stretches.back().glyphs) width += glyph.advance;
    }
    if (blank.right_to_left) std::ranges::reverse(stretches);

    Image image = Image::filled(blank.size(), {255, 255, 255, 0});
    const float widened = width > 0 ? std::min(blank.width / width, most_widening) : 1;
    const Vec2 em = Vec2(widened, 1) * static_cast<float>(blank.pixels);
    Vec2 pen = Vec2(blank.pen()) + Vec2((blank.width * em.y - width * em.x) / 2, 0);
    for (const auto& [typeface, glyphs] : stretches)
        for (const ShapedGlyph& glyph : glyphs) {
            if (typeface != nullptr)
                typeface->stamp(image, glyph.glyph, pen + glyph.offset * em, blank.pixels, widened, blank.smooth);
            else if (glyph.glyph != 0)
                stamp_box(image, pen, em);
            pen.x += glyph.advance * em.x;
        }
    return image;
}

void SystemFonts::fill(const draw::Painter& painter, bool waits) {
    if (painter.blank_texts.empty()) return;
    if (is_used && !fonts_.valid()) fonts_ = std::async(std::launch::async, find_system_fonts);
    // What is drawn into a target gets no second chance.
    waits |= !is_used || !painter.canvas.offscreen.empty();
    if (!waits && fonts_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    for (const auto& [blank, texture] : painter.blank_texts)
        if (!texture->image) texture->image = std::make_shared<const Image>(picture_of(blank));
}

}  // namespace chamfer::present
