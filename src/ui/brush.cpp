#include "ui/brush.hpp"

#include <numbers>
#include "ui/ellipsis.hpp"

namespace chamfer::ui {

Rect inset(const Rect& box, Vec4 sides) {
    const Vec2 min = box.min + Vec2(sides.x, sides.y);
    return {min, glm::max(min, box.max - Vec2(sides.z, sides.w))};
}

float grown_corner(const Look& look, float radius, float by) {
    return radius + by * (look.corners == draw::Corners::cut ? 2 - std::numbers::sqrt2_v<float> : 1);
}

draw::TextOptions text_style(const Look& look, bool is_heading) {
    return {{look.text}, look.font_for(is_heading), look.em};
}

draw::TextBlock set_words(const Look& look, const Words& words, const draw::TextOptions& style) {
    std::vector<draw::TextTint> tints;
    tints.reserve(words.pieces.size());
    for (const Words::Piece& piece : words.pieces) tints.push_back({piece.begin, piece.color});
    return {look.standard_font, words.text, style, std::move(tints)};
}

void Brush::fill(const Rect& box, const Color& color, float radius) const {
    if (color.a > 0) draw::rectangle(painter, box, {{faded(color), z}, 0, radius, {}, look.corners});
}

void Brush::outline(const Rect& box, const Color& color, float radius) const {
    if (color.a > 0) draw::rectangle(painter, box, {{faded(color), z}, 1, radius, {}, look.corners});
}

void Brush::band(const Rect& box, float top, float bottom, const Color& color, float radius) const {
    if (!(color.a > 0)) return;
    std::ignore = painter.clipped({{box.min.x - 1, top}, {box.max.x + 1, bottom}}, [&]() -> Result<> {
        fill(box, color, radius);
        return {};
    });
}

void Brush::disc(Vec2 centre, float radius, const Color& color) const {
    if (look.corners == draw::Corners::cut) return fill({centre - radius, centre + radius}, color, radius * 0.5f);
    draw::circle(painter, centre, radius, {{faded(color), z}});
}

void Brush::chevron(Vec2 tip, Vec2 toward, const Color& color) const {
    const Vec2 across(toward.y, -toward.x);
    const draw::ShapeOptions stroke{{faded(color), z}, std::max(1.0f, look.em / 10)};
    const Vec2 overlap = glm::normalize(toward) * stroke.line * 0.35f;
    for (const float side : {-1.0f, 1.0f})
        draw::line(painter, tip - toward + side * across, tip + overlap - side * Vec2(overlap.y, -overlap.x), stroke);
}

void Brush::icon(const Icon& icon, const Rect& box, const Color& color) const {
    if (!icon.image || !(icon.size().x * icon.size().y > 0)) return;
    const Vec2 room = box.size() / icon.size();
    const Vec2 size = icon.size() * std::min(room.x, room.y);
    painter.add({.texture = icon.image, .fill = icon.region ? draw::Fill::tile : draw::Fill::image}, z,
                painter.transform(), Rect::sized(glm::round(box.centre() - size / 2.0f), size),
                icon.region ? draw::texture_region(*icon.image, *icon.region) : Vec4(0, 0, 1, 1),
                draw::premultiplied(faded(color)));
}

void Brush::nine_slice(const NineSlice& frame, const Rect& box) const {
    if (!frame.image) return;
    const Vec2 size = frame.image->size();
    const Vec4 border = std::visit([](auto given) { return Vec4(given); }, frame.border);
    const Vec2 before = glm::min(Vec2(border.x, border.y), size),
               after = glm::min(Vec2(border.z, border.w), size - before);
    // In a box too small for them, the corners shrink together.
    const Vec2 room = box.size() / glm::max(before + after, 1e-6f);
    const float scale = std::min({frame.scale * look.scale, room.x, room.y});
    const std::array from{Vec2(0), before / size, 1.0f - after / size, Vec2(1)};
    const std::array to{box.min, box.min + before * scale, box.max - after * scale, box.max};
    const draw::Paint paint{.texture = frame.image, .fill = draw::Fill::tile};
    for (int y = 0; y < 3; ++y)
        for (int x = 0; x < 3; ++x)
            if (to[x].x < to[x + 1].x && to[y].y < to[y + 1].y)
                painter.add(paint, z, painter.transform(), {{to[x].x, to[y].y}, {to[x + 1].x, to[y + 1].y}},
                            {from[x].x, from[y].y, from[x + 1].x, from[y + 1].y},
                            draw::premultiplied(faded(frame.color)));
}

void Brush::text(const draw::TextBlock& block, const Words& words, Vec2 position, draw::TextOptions style) const {
    style.z = z;
    style.color = faded(style.color);
    block.draw(painter, position, style);
    for (const Words::Piece& piece : words.pieces) {
        if (!piece.icon.image) continue;
        const auto line = std::ranges::upper_bound(block.lines, piece.begin, {}, &draw::TextLine::end);
        if (line == block.lines.end()) continue;
        const auto cell = std::ranges::find(line->cells, piece.begin, &draw::TextCell::begin);
        if (cell == line->cells.end()) continue;
        const Vec2 corner = position + block.corner_of(line - block.lines.begin(), style) + Vec2(cell->x * block.em, 0);
        icon(piece.icon, Rect::sized(corner, {cell->width * block.em, block.line_height}));
    }
}

Result<> Brush::caption(const Words& words, const Rect& box, draw::Align align, const Color& color,
                        bool is_heading) const {
    draw::TextOptions style = text_style(look, is_heading);
    style.color = color;
    style.align = align;
    style.valign = draw::VerticalAlign::middle;
    draw::TextBlock block = set_words(look, words, style);
    if (block.size.x > box.size().x) {
        constexpr float smallest = 0.75f;
        style.size = std::max(std::floor(look.em * box.size().x / block.size.x), std::round(look.em * smallest));
        block = set_words(look, words, style);
    }
    std::optional<Words> cut;
    if (block.size.x > box.size().x)
        block = set_words(look, cut.emplace(shortened(look, words, style, box.size().x)), style);
    const float x = style.align == draw::Align::left    ? box.min.x
                    : style.align == draw::Align::right ? box.max.x
                                                        : box.centre().x;
    text(block, cut ? *cut : words, {x, box.centre().y}, style);
    return {};
}

void Brush::plate(const Rect& box, const std::optional<NineSlice>& image, const Color& color) const {
    if (image) return nine_slice(*image, box);
    // Rings rather than boxes, so that the shadow does not darken a plate that can be seen through.
    const int rings = static_cast<int>(std::min(look.ems(0.7f), 24.0f));
    for (int ring = 1; ring <= rings && look.shadow.a > 0; ++ring) {
        const float near = 1 - static_cast<float>(ring - 1) / static_cast<float>(rings);
        const auto reach = static_cast<float>(ring);
        outline({box.min - reach, box.max + reach}, with_alpha(look.shadow, look.shadow.a * 0.55f * near * near * near),
                grown_corner(look, 2 * look.corner(), reach));
    }
    fill(box, color, 2 * look.corner());
    raise(box, 2 * look.corner(), 1.5f * look.unit());
    outline(box, look.border, 2 * look.corner());
}

void Brush::raise(const Rect& box, float radius, float depth) const {
    band(box, box.min.y, box.min.y + 1, {1, 1, 1, 0.2f * look.relief}, radius);
    band(box, box.max.y - depth, box.max.y, {0, 0, 0, 0.45f * look.relief}, radius);
}

void Brush::control(const Rect& box, bool is_lit) const {
    const ThemeImages& images = look.images;
    if (is_lit && images.chosen) return nine_slice(*images.chosen, box);
    if (images.button)
        nine_slice(*images.button, box);
    else
        fill(box, is_lit ? with_alpha(look.accent, 0.16f) : look.row, look.corner());
    if (!images.button && !is_lit) raise(box, look.corner(), look.unit());
    if (is_lit) outline(box, look.accent, look.corner());
}

void Brush::well(const Rect& box, const std::optional<NineSlice>& image) const {
    if (image) return nine_slice(*image, box);
    fill(box, look.well, look.corner());
    band(box, box.min.y, box.min.y + 1.5f * look.unit(), {0, 0, 0, 0.4f * look.relief}, look.corner());
    outline(box, with_alpha(look.border, look.border.a * 0.7f), look.corner());
}

}  // namespace chamfer::ui
