#include "scene/menus.hpp"

#include "draw/shapes.hpp"
#include "input/actions.hpp"

namespace chamfer::scene {
namespace {

Result<> draw_overlay(draw::Painter& painter, const Pace& pace) {
    constexpr float in_front = 1e9f;
    const std::string line = fmt::format("{:.0f} fps   CPU {:.0f}%", pace.frames_per_second, 100 * pace.cpu_load);
    draw::TextOptions style{{.z = in_front}};
    style.size = std::clamp(std::round(painter.surface_size().y / 30), 9.0f, 16.0f);
    const Vec2 size = TRY(draw::measure(painter, "000 fps   CPU 100%", style));
    const Vec2 corner(painter.surface_size().x - size.x - 12, 4);
    draw::rectangle(painter, draw::Rect::sized(corner, size + Vec2(8, 9)), {{{0, 0, 0, 0.7f}, in_front}, 0, 3});
    const Color load = pace.cpu_load < 0.8f ? Color{0.4f, 0.9f, 0.5f} : Color{1, 0.4f, 0.3f};
    draw::rectangle(painter, draw::Rect::sized(corner + Vec2(4, size.y + 4), {size.x * pace.cpu_load, 2}),
                    {{load, in_front}});
    TRY(draw::text(painter, line, corner + Vec2(4, 2), style));
    if (pace.note.empty()) return {};

    const auto rows = static_cast<float>(std::ranges::count(pace.note, '\n') + 1);
    const Vec2 top = corner + Vec2(0, size.y + 12);
    draw::rectangle(painter, draw::Rect::sized(top, Vec2(size.x + 8, rows * size.y + 4)),
                    {{{0, 0, 0, 0.7f}, in_front}, 0, 3});
    for (float y = top.y + 2; const auto row : std::views::split(pace.note, '\n')) {
        // The first column is at the left, and the others are lined up from the right.
        auto after = static_cast<float>(std::ranges::count(row, '\t'));
        for (const auto cell : std::views::split(row, '\t')) {
            const std::string words(cell.begin(), cell.end());
            const float right = size.x * (1 - 0.26f * after--) - TRY(draw::measure(painter, words, style)).x;
            TRY(draw::text(painter, words, {top.x + 4 + (cell.begin() == row.begin() ? 0 : right), y}, style));
        }
        y += size.y;
    }
    return {};
}

}  // namespace

Result<> MenuSystem::begin_step() {
    shows_overlay ^= TRY(seat_.input.pressed("f3"));
    ui.begin();
    return {};
}

Result<> MenuSystem::paint() {
    TRY(ui.finish());
    if (!shows_overlay) return {};
    return seat_.painter.hud([&] { return draw_overlay(seat_.painter, seat_.pace); });
}

}  // namespace chamfer::scene
