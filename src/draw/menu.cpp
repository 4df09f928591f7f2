#include "draw/menu.hpp"

#include "draw/shapes.hpp"

namespace chamfer::draw {
namespace {

constexpr int repeat_delay_steps = 24;
constexpr int repeat_every_steps = 5;
constexpr float menu_z = 1e6f;

/// The part of a row that holds its slider or choice.
Rect control_of(const Rect& row) {
    return {{row.centre().x, row.min.y}, {row.max.x - row.size().y / 2, row.max.y}};
}

ShapeOptions rounded(const Color& color, float radius) {
    return {{color, menu_z}, 0, radius};
}

}  // namespace

void Menus::begin(const MenuInput& input) {
    steps_held_ = input.held == input_.held && input.pressed == IVec2(0) ? steps_held_ + 1 : 0;
    pointer_moved_ = step_++ > 0 && input.pointer != input_.pointer;
    input_ = input;
    // A direction that was held before any menu showed must not scroll one.
    if (menus_.empty()) steps_held_ = std::numeric_limits<int>::min();
    if (steps_held_ >= repeat_delay_steps && steps_held_ % repeat_every_steps == 0) input_.pressed = input.held;
    std::erase_if(menus_, [&](const auto& entry) { return entry.second.last_step < step_ - 1; });
}

void Menus::steer(Menu& menu) const {
    const auto count = static_cast<int>(menu.shown.size());
    if (!input_.pointer_down) menu.dragged = -1;
    for (int i = 0; i < count && menu.dragged < 0 && (pointer_moved_ || input_.pointer_pressed); ++i) {
        if (menu.shown[i].kind == Kind::label || !menu.shown[i].box.contains(input_.pointer)) continue;
        menu.focus = i;
        if (input_.pointer_pressed) menu.dragged = i;
    }
    for (int tries = 0; tries < count && input_.pressed.y != 0; ++tries) {
        menu.focus = floor_mod(menu.focus + input_.pressed.y, count);
        if (menu.shown[menu.focus].kind != Kind::label) break;
    }
}

Result<> Menus::menu(const MenuOptions& options, const Painter::Body& body) {
    if (open_ != nullptr) return fail("a menu cannot be inside another");
    Menu& menu = menus_[options.title];
    // A press may already have been used to close another menu of this title.
    if (std::exchange(menu.last_step, step_) == step_) menu = {.last_step = step_};
    steer(menu);
    open_ = &menu;
    const Result<> result = body();
    open_ = nullptr;
    menu.shown = std::exchange(menu.rows, {});
    TRY(result);
    const auto is_control = [](const Row& row) { return row.kind != Kind::label; };
    if (menu.focus >= std::ssize(menu.shown) || !is_control(menu.shown[menu.focus]))
        menu.focus = static_cast<int>(std::ranges::find_if(menu.shown, is_control) - menu.shown.begin());
    return painter_.hud([&] { return draw(menu, options); });
}

Result<Menus::Action> Menus::add(Kind kind, const std::string& words) {
    if (open_ == nullptr) return fail("this belongs in a menu", "call it from the function given to ui.menu");
    const auto index = static_cast<int>(open_->rows.size());
    open_->rows.push_back({kind, words});
    // What was not on screen yet cannot have been meant.
    if (index != open_->focus || index >= std::ssize(open_->shown)) return Action{};
    Action action{input_.confirm || (input_.pointer_pressed && open_->dragged == index), input_.pressed.x};
    const Rect control = control_of(open_->shown[index].box);
    if (open_->dragged == index) action.dragged_to = (input_.pointer.x - control.min.x) / control.size().x;
    return action;
}

Result<> Menus::label(const std::string& words) {
    TRY(add(Kind::label, words));
    return {};
}

Result<bool> Menus::button(const std::string& words) {
    return TRY(add(Kind::button, words)).pressed;
}

Result<bool> Menus::toggle(const std::string& words, bool on) {
    const Action action = TRY(add(Kind::toggle, words));
    on = action.nudge != 0 ? action.nudge > 0 : on != action.pressed;
    open_->rows.back().share = on ? 1 : 0;
    return on;
}

Result<double> Menus::slider(const std::string& words, double value, double min, double max, double step) {
    if (max <= min || step <= 0) return fail("a slider needs max above min, and a step above 0");
    const Action action = TRY(add(Kind::slider, words));
    // A click on the words only chooses the row.
    if (action.pressed && action.dragged_to.value_or(0) < -0.1f) open_->dragged = -1;
    const bool is_dragged = action.dragged_to && open_->dragged >= 0;
    if (is_dragged || action.nudge != 0) {
        const double wanted = is_dragged ? std::lerp(min, max, *action.dragged_to) : value + action.nudge * step;
        value = std::clamp(min + std::round((wanted - min) / step) * step, min, max);
    }
    open_->rows.back().share = static_cast<float>(std::clamp((value - min) / (max - min), 0.0, 1.0));
    return value;
}

Result<int> Menus::choice(const std::string& words, int index, const std::vector<std::string>& names) {
    const auto count = static_cast<int>(names.size());
    if (index < 0 || index >= count) return fail(fmt::format("there is no choice {} among {}", index + 1, count));
    const Action action = TRY(add(Kind::choice, words));
    const bool on_left_arrow = action.dragged_to && std::abs(*action.dragged_to) < 0.2f;
    index = floor_mod(index + (action.pressed ? (on_left_arrow ? -1 : 1) : action.nudge), count);
    open_->rows.back().value = names[index];
    return index;
}

Result<> Menus::draw(Menu& menu, const MenuOptions& options) {
    TextOptions style{{theme.text, menu_z}, theme.font, theme.size};
    const float em = theme.size.value_or(theme.font ? theme.font->size : TRY(painter_.default_font())->size);
    const float pad = std::round(em * 0.75f);
    const float gap = std::round(em / 4);
    const float width = options.width.value_or(std::min(17 * em, painter_.surface_size().x));
    TextOptions wrapped = style;
    wrapped.width = std::max(width - 2 * pad, 0.0f);
    wrapped.align = Align::center;
    TextOptions heading = wrapped;
    heading.size = std::round(em * 1.5f);
    heading.color = theme.accent;

    float y = pad + (options.title.empty() ? 0 : TRY(measure(painter_, options.title, heading)).y + 2 * gap);
    for (Row& row : menu.shown) {
        const float height =
            row.kind == Kind::label ? TRY(measure(painter_, row.words, wrapped)).y + gap : std::round(em * 1.8f);
        row.box = {{pad, y}, {width - pad, y + height}};
        y += height + gap;
    }
    const Vec2 size(width, y - gap + pad);
    Vec2 corner = glm::round(options.position.value_or(painter_.surface_size() / 2.0f) - size / 2.0f);
    // A menu that is taller than the screen scrolls to keep the chosen row in view.
    if (const float excess = size.y - painter_.surface_size().y; excess > 0)
        corner.y = -std::round(excess * static_cast<float>(menu.focus) /
                               std::max(static_cast<float>(menu.shown.size()) - 1, 1.0f));

    rectangle(painter_, Rect::sized(corner, size), rounded(theme.panel, 2 * theme.radius));
    TRY(text(painter_, options.title, corner + pad, heading));
    for (Row& row : menu.shown) {
        row.box = {row.box.min + corner, row.box.max + corner};
        TRY(row.kind == Kind::label ? text(painter_, row.words, row.box.min, wrapped)
                                    : draw_row(row, &row - menu.shown.data() == menu.focus, style));
    }
    return {};
}

Result<> Menus::draw_row(const Row& row, bool has_focus, TextOptions style) {
    const Color ink = has_focus ? theme.accent : theme.text;
    const Color faint{ink.r, ink.g, ink.b, 0.25f};
    rectangle(painter_, row.box, rounded(has_focus ? Color{ink.r, ink.g, ink.b, 0.16f} : theme.row, theme.radius));
    if (has_focus) rectangle(painter_, row.box, {{ink, menu_z}, 1, theme.radius});

    const Rect control = control_of(row.box);
    const float y = row.box.centre().y;
    const float unit = std::max(1.0f, std::round(row.box.size().y / 14));
    const auto bar = [&](float left, float right, float half, const Color& color) {
        rectangle(painter_, {{left, y - half}, {right, y + half}}, rounded(color, half));
    };
    style.color = ink;
    style.valign = VerticalAlign::middle;
    style.align = Align::center;
    if (row.kind == Kind::button) return text(painter_, row.words, row.box.centre(), style);
    if (row.kind == Kind::toggle) {
        bar(control.max.x - 16 * unit, control.max.x, 4 * unit, row.share > 0 ? theme.accent : faint);
        circle(painter_, {control.max.x - (12 - 8 * row.share) * unit, y}, 3 * unit,
               {{row.share > 0 ? Color{theme.panel.r, theme.panel.g, theme.panel.b} : ink, menu_z}});
    } else if (row.kind == Kind::slider) {
        const float knob = std::lerp(control.min.x, control.max.x, row.share);
        bar(control.min.x, control.max.x, unit, faint);
        bar(control.min.x, knob, unit, theme.accent);
        circle(painter_, {knob, y}, 3 * unit, {{ink, menu_z}});
    } else {
        for (const auto& [tip, back] : {std::pair(control.min.x, 3 * unit), std::pair(control.max.x, -3 * unit)})
            TRY(polygon(painter_, std::array{Vec2(tip, y), Vec2(tip + back, y - back), Vec2(tip + back, y + back)},
                        {{ink, menu_z}}));
        TRY(text(painter_, row.value, control.centre(), style));
    }
    style.align = Align::left;
    return text(painter_, row.words, {row.box.min.x + 5 * unit, y}, style);
}

}  // namespace chamfer::draw
