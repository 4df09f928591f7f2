#include "draw/text.hpp"

#include "core/log.hpp"
#include "draw/text_layout.hpp"

namespace chamfer::draw {
namespace {

struct TextBlock {
    std::vector<TextLine> lines;
    std::shared_ptr<Font> font;
    float em = 0;
    float line_step = 0;
    Vec2 size{0};
};

Result<TextBlock> set_text(Painter& painter, std::string_view utf8, const TextOptions& options) {
    const std::shared_ptr<Font> standard = TRY(painter.default_font());
    TextBlock block{.font = options.font && options.font->typeface ? options.font : standard};
    std::vector<Typeface*> typefaces{block.font->typeface.get()};
    for (const auto& fallback : block.font->fallbacks)
        if (fallback && fallback->typeface) typefaces.push_back(fallback->typeface.get());
    typefaces.push_back(standard->typeface.get());

    block.em = options.size.value_or(block.font->size);
    // The slack lets text fit the width that measuring it gave.
    block.lines = lay_out(utf8, typefaces, options.width.value_or(INFINITY) / block.em + 1e-3f);
    const float line_height = std::round(typefaces.front()->line_height() * block.em);
    block.line_step = line_height * options.line_spacing;
    block.size.y = line_height + block.line_step * static_cast<float>(block.lines.size() - 1);
    for (const TextLine& line : block.lines) block.size.x = std::max(block.size.x, std::ceil(line.width * block.em));
    return block;
}

void draw_block(Painter& painter, const TextBlock& block, const Affine& placement, const TextOptions& options,
                const Color& color) {
    const float density = painter.surface_density();
    // Hard-edged glyphs are pixel art, and grow as that does.
    const float fineness = block.font->smooth ? placement.magnification() * density : 1;
    if (!std::isfinite(fineness)) return;
    const float pixels = std::clamp(std::round(block.em * fineness), 1.0f, float{Typeface::max_pixels});
    const bool is_upright = placement.x.y == 0 && placement.y.x == 0;
    // Near enough to one texel a pixel is made exactly that, which keeps stems sharp.
    const float texel = std::abs(pixels - block.em * fineness) <= 0.5f ? 1 / fineness : block.em / pixels;

    Paint paint{.blend = options.blend};
    if (!block.font->smooth) paint.sampling = Sampling{.filter = Filter::nearest, .mipmaps = false};
    const Rect visible = painter.visible(placement);
    float baseline = std::round(block.font->typeface->ascent() * block.em) - block.line_step -
                     block.size.y * static_cast<float>(options.valign) / 2;
    for (const TextLine& line : block.lines) {
        baseline += block.line_step;
        if (baseline < visible.min.y - block.em || baseline > visible.max.y + 2 * block.em) continue;
        const float left = (options.width.value_or(0) - line.width * block.em) * static_cast<float>(options.align) / 2;
        for (const PlacedCharacter& placed : line.characters) {
            const Glyph& glyph = placed.typeface->glyph(placed.character, static_cast<int>(pixels), block.font->smooth);
            if (!glyph.page) continue;
            Vec2 pen(left + placed.x * block.em, baseline);
            if (!block.font->smooth) pen = glm::round(pen);
            Affine at_pen = placement * Affine::of(pen, {}, Vec2(texel));
            if (is_upright) at_pen.origin = glm::round(at_pen.origin * density) / density;
            if (paint.texture != glyph.page) paint.texture = glyph.page;
            painter.add(paint, options.z, at_pen, Rect::sized(glyph.offset, glyph.size),
                        texture_region(*glyph.page, Vec4(glyph.corner, glyph.size)), premultiplied(color));
        }
    }
}

void warn_of_missing_characters(const TextBlock& block) {
    for (const TextLine& line : block.lines)
        for (const PlacedCharacter& placed : line.characters) {
            if (placed.typeface->advance(placed.character) || std::exchange(block.font->has_warned, true)) continue;
            log::warning(
                "no font has the character U+{:04X}; load one that does with assets.font, or add it to the "
                "font's fallbacks",
                static_cast<std::uint32_t>(placed.character));
        }
}

}  // namespace

Result<> text(Painter& painter, std::string_view utf8, Vec2 position, const TextOptions& options) {
    const TextBlock block = TRY(set_text(painter, utf8, options));
    warn_of_missing_characters(block);
    const Affine placement = painter.transform() * Affine::of(position, options.angle, options.scale.factors);
    const float reach = std::max(1.0f, std::round(block.em / 20));
    const auto behind = [&](Vec2 direction, Color color) {
        color.a *= options.color.a;
        draw_block(painter, block, placement * Affine::moved(direction * reach), options, color);
    };
    if (options.shadow) behind(Vec2(options.outline ? 2 : 1), *options.shadow);
    for (int i = 0; i < 9 && options.outline; ++i)
        if (i != 4) behind(IVec2(i % 3 - 1, i / 3 - 1), *options.outline);
    draw_block(painter, block, placement, options, options.color);
    return {};
}

Result<Vec2> measure(Painter& painter, std::string_view utf8, const TextOptions& options) {
    return TRY(set_text(painter, utf8, options)).size;
}

}  // namespace chamfer::draw
