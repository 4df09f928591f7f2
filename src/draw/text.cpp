#include "draw/text.hpp"

#include "draw/text_block.hpp"

namespace chamfer::draw {

Result<> text(Painter& painter, std::string_view utf8, Vec2 position, const TextOptions& options) {
    TextBlock(TRY(painter.default_font()), utf8, options).draw(painter, position, options);
    return {};
}

Result<Vec2> measure(Painter& painter, std::string_view utf8, const TextOptions& options) {
    return TextBlock(TRY(painter.default_font()), utf8, options).size;
}

}  // namespace chamfer::draw
