#include "ui/carets.hpp"

namespace chamfer::ui {

std::size_t line_of_caret(const draw::TextBlock& block, std::size_t place) {
    return std::ranges::upper_bound(block.lines, place, {}, &draw::TextLine::begin) - block.lines.begin() - 1;
}

Vec2 caret_corner(const draw::TextBlock& block, const draw::TextOptions& style, std::size_t place) {
    const std::size_t index = line_of_caret(block, place);
    const std::vector<draw::TextCell>& cells = block.lines[index].cells;
    const auto cell = std::ranges::find_if(cells, [&](const draw::TextCell& one) {
        return place == block.lines[index].begin ? one.begin == place : one.begin < place && place <= one.end;
    });
    const float x = cell == cells.end() ? 0 : cell->begin == place ? cell->start_x() : cell->end_x();
    return block.corner_of(index, style) + Vec2(x * block.em, 0);
}

std::size_t caret_at(const draw::TextBlock& block, const draw::TextOptions& style, Vec2 point) {
    const auto index = static_cast<std::size_t>(
        std::clamp(point.y / block.line_step, 0.0f, static_cast<float>(block.lines.size() - 1)));
    const draw::TextLine& line = block.lines[index];
    const bool is_wrapped = index + 1 < block.lines.size() && block.lines[index + 1].begin == line.end;
    const float x = (point.x - block.corner_of(index, style).x) / block.em;
    std::size_t place = line.begin;
    float least = INFINITY;
    for (const draw::TextCell& cell : line.cells) {
        if (cell.begin == line.begin && std::abs(cell.start_x() - x) < least)
            std::tie(place, least) = std::pair(cell.begin, std::abs(cell.start_x() - x));
        if (!(is_wrapped && cell.end == line.end) && std::abs(cell.end_x() - x) < least)
            std::tie(place, least) = std::pair(cell.end, std::abs(cell.end_x() - x));
    }
    return place;
}

std::vector<draw::Rect> selection_boxes(const draw::TextBlock& block, const draw::TextOptions& style, std::size_t from,
                                        std::size_t to) {
    std::vector<draw::Rect> boxes;
    for (const auto [index, line] : std::views::enumerate(block.lines)) {
        const Vec2 corner = block.corner_of(index, style);
        for (bool continues = false; const draw::TextCell& cell : line.cells) {
            const bool is_selected = cell.begin >= from && cell.begin < to;
            if (is_selected && !continues) boxes.push_back({corner + Vec2(cell.x * block.em, 0)});
            if (is_selected) boxes.back().max = corner + Vec2((cell.x + cell.width) * block.em, block.line_height);
            continues = is_selected;
        }
    }
    return boxes;
}

}  // namespace chamfer::ui
