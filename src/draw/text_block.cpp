#include "draw/text_block.hpp"

#include "core/log.hpp"

namespace chamfer::draw {
namespace {

constexpr float widest_blank = 4096;  ///< In pixels.

const std::shared_ptr<Texture>& texture_for(Painter& painter, const BlankText& blank) {
    std::shared_ptr<Texture>& texture = painter.blank_texts[blank];
    if (!texture) texture = std::make_shared<Texture>(Texture::target(blank.size()));
    return texture;
}

}  // namespace

TextBlock::TextBlock(const std::shared_ptr<Font>& standard, std::string_view utf8, const TextOptions& options,
                     std::vector<TextTint> tints)
    : font_(options.font && options.font->typeface ? options.font : standard), tints_(std::move(tints)) {
    std::vector<Typeface*> typefaces;
    for (const Font* font : {font_.get(), standard.get()}) {
        typefaces.push_back(font->typeface.get());
        for (const auto& fallback : font->fallbacks)
            if (fallback && fallback->typeface) typefaces.push_back(fallback->typeface.get());
    }
    std::vector<std::size_t> seams(tints_.size());
    std::ranges::transform(tints_, seams.begin(), &TextTint::begin);

    em = options.size.value_or(font_->size);
    // The slack lets text fit the width that measuring it gave.
    lines = lay_out(utf8, typefaces, options.width.value_or(INFINITY) / em + 1e-3f, seams,
                    font_->shaped.value_or(standard->shaped.value_or(false)));
    line_height = std::round(typefaces.front()->line_height() * em);
    line_step = line_height * options.line_spacing;
    size.y = line_height + line_step * static_cast<float>(lines.size() - 1);
    for (const TextLine& line : lines) size.x = std::max(size.x, std::ceil(line.width * em));
}

Vec2 TextBlock::corner_of(std::size_t line, const TextOptions& options) const {
    const bool is_reversed = lines[line].right_to_left;
    const Align start = is_reversed && options.width ? Align::right : Align::left;
    const Align align = options.align == Align::start ? start : options.align;
    return {(options.width.value_or(0) - lines[line].width * em) * static_cast<float>(align) / 2,
            line_step * static_cast<float>(line) - size.y * static_cast<float>(options.valign) / 2};
}

Color TextBlock::color_at(std::size_t byte, const Color& usual) const {
    const auto after = std::ranges::upper_bound(tints_, byte, {}, &TextTint::begin);
    if (after == tints_.begin() || !std::prev(after)->color) return usual;
    Color color = *std::prev(after)->color;
    color.a *= usual.a;
    return color;
}

void TextBlock::draw_layer(Painter& painter, const Affine& placement, const TextOptions& options,
                           const std::optional<Color>& behind) const {
    const float density = painter.surface_density();
    // Hard-edged glyphs are pixel art, and grow as that does.
    const float fineness = font_->smooth ? placement.magnification() * density : 1;
    if (!std::isfinite(fineness)) return;
    const float pixels = std::clamp(std::round(em * fineness), 1.0f, float{Typeface::max_pixels});
    const bool is_upright = placement.x.y == 0 && placement.y.x == 0;
    // Near enough to one texel a pixel is made exactly that, which keeps stems sharp.
    const float usual_texel = std::abs(pixels - em * fineness) <= 0.5f ? 1 / fineness : em / pixels;

    Paint paint{.blend = options.blend};
    if (!font_->smooth) paint.sampling = Sampling{.filter = Filter::nearest, .mipmaps = false};
    const auto add = [&](const Glyph& glyph, Vec2 pen, float texel, std::size_t source) {
        Affine at_pen = placement * Affine::of(font_->smooth ? pen : glm::round(pen), {}, Vec2(texel));
        if (is_upright) at_pen.origin = glm::round(at_pen.origin * density) / density;
        if (paint.texture != glyph.page) paint.texture = glyph.page;
        painter.add(paint, options.z, at_pen, Rect::sized(glyph.offset, glyph.size),
                    texture_region(*glyph.page, Vec4(glyph.corner, glyph.size)),
                    premultiplied(behind ? *behind : color_at(source, options.color)));
    };
    const Rect visible = painter.visible(placement);
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const Vec2 start = corner_of(index, options) + Vec2(0, std::round(font_->typeface->ascent() * em));
        if (start.y < visible.min.y - em || start.y > visible.max.y + 2 * em) continue;
        for (const PlacedGlyph& placed : lines[index].glyphs) {
            const Glyph& glyph = placed.typeface->glyph(placed.glyph, static_cast<int>(pixels), font_->smooth);
            if (glyph.page) add(glyph, start + placed.at * em, usual_texel, placed.source);
        }
        for (const TextGap& gap : lines[index].gaps) {
            const Vec2 pen = start + Vec2(gap.x * em, 0);
            if (pen.x > visible.max.x + em || pen.x + (gap.width + 1) * em < visible.min.x) continue;
            const float own = std::min(pixels, std::floor(widest_blank / gap.width));
            if (own < 1) continue;
            const float texel = own == pixels ? usual_texel : em / own;
            // In ems of the size that it is drawn at, so that it ends where what follows begins.
            const float width = std::round(gap.width * em / texel) / own;
            const BlankText blank{gap.characters, gap.right_to_left, font_->smooth, static_cast<int>(own), width};
            add({texture_for(painter, blank), IVec2(0), blank.size(), -blank.pen()}, pen, texel, gap.begin);
        }
    }
}

void TextBlock::draw(Painter& painter, Vec2 position, const TextOptions& options) const {
    for (const TextLine& line : lines)
        if (!line.gaps.empty() && !std::exchange(font_->has_warned, true))
            log::info(
                "no font has the character U+{:04X}, so it is left to those of the player's system; load one that does "
                "with assets.font, or list it under \"font\" in game.json",
                static_cast<std::uint32_t>(line.gaps.front().characters.front()));
    const Affine placement = painter.transform() * Affine::of(position, options.angle, options.scale.factors);
    const float reach = std::max(1.0f, std::round(em / 20));
    const auto behind = [&](Vec2 direction, Color color) {
        color.a *= options.color.a;
        draw_layer(painter, placement * Affine::moved(direction * reach), options, color);
    };
    if (options.shadow) behind(Vec2(options.outline ? 2 : 1), *options.shadow);
    for (int i = 0; i < 9 && options.outline; ++i)
        if (i != 4) behind(IVec2(i % 3 - 1, i / 3 - 1), *options.outline);
    draw_layer(painter, placement, options, {});
}

}  // namespace chamfer::draw
