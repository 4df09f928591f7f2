#include "ui/ellipsis.hpp"

#include "draw/unicode.hpp"

namespace chamfer::ui {

Words shortened(const Look& look, const Words& words, draw::TextOptions style, float width) {
    style.width.reset();
    const auto up_to = [&](std::size_t end) {
        Words start = words;
        while (end > 0 && words.text[end - 1] == ' ') --end;
        start.text.replace(end, std::string::npos, "…");
        std::erase_if(start.pieces, [&](const Words::Piece& piece) { return piece.begin >= end; });
        return start;
    };
    const std::vector<std::size_t> ends =
        draw::grapheme_starts(std::string_view(words.text).substr(0, words.text.find('\n')));
    const auto too_long = std::partition_point(ends.begin() + 1, ends.end(), [&](std::size_t end) {
        return set_words(look, up_to(end), style).size.x <= width;
    });
    return up_to(*std::prev(too_long));
}

}  // namespace chamfer::ui
