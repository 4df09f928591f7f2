#pragma once

#include "draw/text_block.hpp"

// Between places in a text, in bytes, and points on it, from where it is drawn.
namespace chamfer::ui {

std::size_t line_of_caret(const draw::TextBlock& block, std::size_t place);
/// The top of the caret. It stands against the grapheme before it, on whichever side that ends.
Vec2 caret_corner(const draw::TextBlock& block, const draw::TextOptions& style, std::size_t place);
/// The place nearest to a point.
std::size_t caret_at(const draw::TextBlock& block, const draw::TextOptions& style, Vec2 point);
/// A selection in text of both directions is in several parts.
std::vector<draw::Rect> selection_boxes(const draw::TextBlock& block, const draw::TextOptions& style, std::size_t from,
                                        std::size_t to);

}  // namespace chamfer::ui
