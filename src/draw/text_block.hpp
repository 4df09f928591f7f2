#pragma once

#include "draw/text.hpp"
#include "draw/text_layout.hpp"

namespace chamfer::draw {

/// The colour of a text from one byte on; with none, that of its options.
struct TextTint {
    std::size_t begin = 0;
    std::optional<Color> color;
};

/// Text that has been laid out, to be measured, searched and drawn. It lasts no longer than a step.
class TextBlock {
public:
    TextBlock() = default;
    /// `standard` is the default font. The tints are in order.
    TextBlock(const std::shared_ptr<Font>& standard, std::string_view utf8, const TextOptions& options,
              std::vector<TextTint> tints = {});

    std::vector<TextLine> lines;
    float em = 0;
    float line_height = 0, line_step = 0;
    Vec2 size{0};

    /// Of a line, from the point that the text is drawn at.
    [[nodiscard]] Vec2 corner_of(std::size_t line, const TextOptions& options) const;
    /// With `options` of the same font, size and width.
    void draw(Painter& painter, Vec2 position, const TextOptions& options) const;

private:
    void draw_layer(Painter& painter, const Affine& placement, const TextOptions& options,
                    const std::optional<Color>& behind) const;
    [[nodiscard]] Color color_at(std::size_t byte, const Color& usual) const;

    std::shared_ptr<Font> font_;
    std::vector<TextTint> tints_;
};

}  // namespace chamfer::draw
