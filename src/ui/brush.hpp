#pragma once

#include "draw/text_block.hpp"
#include "ui/theme.hpp"
#include "ui/words.hpp"

namespace chamfer::ui {

using draw::Rect;

/// The box less so much at its left, top, right and bottom, but never inside out.
Rect inset(const Rect& box, Vec4 sides);
/// The radius of a box that lies so far outside another all round.
float grown_corner(const Look& look, float radius, float by);
/// The theme's font, size and colour.
draw::TextOptions text_style(const Look& look, bool is_heading = false);
draw::TextBlock set_words(const Look& look, const Words& words, const draw::TextOptions& style);

/// Draws the parts of widgets, at one depth.
struct Brush {
    draw::Painter& painter;
    const Look& look;
    float z = 0;
    float opacity = 1;

    [[nodiscard]] Color faded(const Color& color) const { return with_alpha(color, color.a * opacity); }
    void fill(const Rect& box, const Color& color, float radius = 0) const;
    void outline(const Rect& box, const Color& color, float radius) const;
    /// The part of a filled box that lies between two heights.
    void band(const Rect& box, float top, float bottom, const Color& color, float radius) const;
    void disc(Vec2 centre, float radius, const Color& color) const;
    /// Two strokes that meet at `tip`, pointing along `toward`.
    void chevron(Vec2 tip, Vec2 toward, const Color& color) const;
    /// As large as fits in the box.
    void icon(const Icon& icon, const Rect& box, const Color& color = {}) const;
    void nine_slice(const NineSlice& frame, const Rect& box) const;

    void text(const draw::TextBlock& block, const Words& words, Vec2 position, draw::TextOptions style) const;
    /// Midway down a box. What is too long for it is drawn smaller, and then cut off.
    [[nodiscard]] Result<> caption(const Words& words, const Rect& box, draw::Align align, const Color& color,
                                   bool is_heading = false) const;

    // The theme's shapes, or its images.
    /// Raised off what is behind, with a shadow.
    void plate(const Rect& box, const std::optional<NineSlice>& image, const Color& color) const;
    /// Light on the top edge and shade on the bottom one, as the theme's `relief` says.
    void raise(const Rect& box, float radius, float depth) const;
    void control(const Rect& box, bool is_lit) const;
    void well(const Rect& box, const std::optional<NineSlice>& image) const;
};

}  // namespace chamfer::ui
