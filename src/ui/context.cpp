#include "ui/context.hpp"

#include "core/hash.hpp"
#include "ui/widgets/tooltip.hpp"

namespace chamfer::ui {
namespace {

constexpr float menu_z = 1e6f;

bool is_decimal_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

Id hash_without_digits(std::string_view name, Id id) {
    for (const char& byte : name)
        if (!is_decimal_digit(byte)) id = hash_text({&byte, 1}, id);
    return id;
}

}  // namespace

void Context::begin() {
    numbered_.forget_widgets();
    windows_.clear();
    deferred_.clear();
    repeats_.clear();
    widget_count_ = 0;
    ++steps_;
    steering.begin();
}

Result<> Context::finish() {
    const auto keep = [&] {
        for (auto& window : std::exchange(windows_, {})) {
            window->top->each([&](Widget& widget) { shown.widgets[widget.id] = &widget; });
            shown.windows.push_back(std::move(window));
        }
        std::ranges::stable_sort(shown.windows, {}, [](const auto& window) { return window->z; });
    };
    shown = {};
    keep();
    steering.end();
    for (const Body& body : std::exchange(deferred_, {})) TRY(painter.hud(body));
    if (const Widget* widget = steering.explained()) TRY(show_tooltip(*this, *widget));
    keep();
    numbered_.end_step();
    repeats_.clear();
    widget_count_ = 0;
    std::erase_if(memories_, [](auto& entry) { return !std::exchange(entry.second.is_used, false); });
    return {};
}

Result<std::shared_ptr<Look>> Context::look() {
    auto made = std::make_shared<Look>(theme, TRY(painter.default_font()));
    const float size = theme.size.value_or(theme.font ? theme.font->size : made->standard_font->size);
    if (const std::optional<float> usual = std::exchange(made->grows_above, std::nullopt)) {
        const Vec2 screen = painter.canvas.size;
        const float growth = std::clamp(std::min(screen.y, screen.x * 0.75f) / *usual, 1.0f, 16.0f);
        made->scale *= std::max(std::floor(size * growth) / size, 1.0f);
    }
    made->em = size * made->scale;
    return made;
}

Result<Widget*> Context::adopt(std::unique_ptr<Widget> widget, std::string_view kind, std::string name,
                               const WidgetOptions& place) {
    if (open_.empty() || is_painting_)
        return fail("this belongs in a menu or a panel",
                    "call it from the function given to ui.menu, ui.panel, ui.dialog or ui.hud");
    if (++widget_count_ > max_widgets)
        return fail(fmt::format("more than {} widgets were declared in one step", max_widgets),
                    "use ui.list, which declares only the rows in view");
    const Open& open = open_.back();
    const Id of_kind = hash_text(kind, open.scope);
    if (open.widget == nullptr)
        widget->id = open.window->id;
    else if (!place.id.empty())
        widget->id = next_id(hash_text(kind, hash_text(place.id, open.scope)));
    else if (is_in_menu() && kind != "field")
        widget->id = next_id(open.scope);  // A menu's rows are known by their places.
    else if (std::ranges::any_of(name, is_decimal_digit))
        numbered_.identify(*widget, hash_without_digits(name, of_kind), next_id(hash_text(name, of_kind)));
    else
        widget->id = next_id(hash_text(name, of_kind));
    widget->kind = kind;
    widget->name = std::move(name);
    widget->place = place;
    widget->look = open.look;
    widget->window = open.window;
    widget->parent = open.widget;
    if (open.widget == nullptr) return (open.window->top = std::move(widget)).get();
    widget->place.disabled |= open.widget->place.disabled;
    return open.widget->children.emplace_back(std::move(widget)).get();
}

Result<> Context::fill(Widget& widget, const Body& body, std::optional<std::uint64_t> scope) {
    if (open_.size() >= max_widget_depth)
        return fail(fmt::format("widgets are nested more than {} deep", max_widget_depth));
    open_.push_back(
        {widget.window, &widget, scope ? mix(open_.back().scope, *scope) : open_.back().scope, open_.back().look});
    Result<> result = body();
    open_.pop_back();
    return result;
}

Result<> Context::themed(const Theme& other, const Body& body) {
    const Theme usual = std::exchange(theme, other);
    Result<> result = look().and_then([&](std::shared_ptr<Look> own) {
        if (open_.empty()) return body();
        std::swap(open_.back().look, own);
        Result<> filled = body();
        open_.back().look = std::move(own);
        return filled;
    });
    theme = usual;
    return result;
}

Result<bool> Context::show(Window given, std::string_view name, const Body& body,
                           const std::function<void(Widget&, const Rect&)>& lay_out) {
    const bool is_menu = given.layer == Layer::menu;
    if (is_menu && is_in_menu()) return fail("a menu cannot be inside another");
    if (is_painting_ || (!open_.empty() && !given.is_modal()))
        return fail("only a dialog can be opened from inside a menu or a panel",
                    "use ui.column, or declare it after the other");
    if (open_.size() >= max_widget_depth)
        return fail(fmt::format("widgets are nested more than {} deep", max_widget_depth));
    const std::shared_ptr<Look> own = TRY(look());
    const Id kind = mix(std::to_underlying(given.layer), open_.empty() ? 0 : open_.back().scope);
    given.id = is_menu ? hash_text(name, kind)
                       : next_id(given.id != 0 ? mix(kind, given.id) : hash_without_digits(name, kind));
    given.focus = memory<WindowFocus>(given.id);
    // A press may already have been used to close another menu of this title.
    if (std::erase_if(windows_, [&](const auto& one) { return one->id == given.id; }) > 0) {
        numbered_.forget_widgets();
        given.is_successor = true;
        *given.focus = {};
    }
    repeats_.erase(given.id);
    Window& window = *windows_.emplace_back(std::make_unique<Window>(std::move(given)));
    window.z = menu_z + static_cast<float>(window.layer == Layer::tooltip ? 1000
                                           : window.is_modal() ? 1 + std::ranges::count_if(windows_, &Window::is_modal)
                                                               : std::to_underlying(window.layer) - 1);
    open_.push_back({&window, nullptr, window.id, own});
    const Result<> declared = body();
    open_.pop_back();
    if (!declared) {
        numbered_.forget_widgets();
        std::erase_if(windows_, [&](const auto& one) { return one.get() == &window; });
        return fail(declared.error());
    }
    // The body may have changed the theme.
    *own = *TRY(look());
    const Rect screen{Vec2(0), painter.canvas.size};
    if (!is_menu) lay_out(*window.top, screen);
    const Widget* newcomer = steering.settle(window);
    // A change of size must not leave the focus out of view.
    if (const Window* before = shown.window(window.id);
        newcomer == nullptr && before != nullptr && before->top->look->em != own->em && !window.stops.empty())
        newcomer = window.stops[window.focus->index];
    if (newcomer != nullptr && !is_menu) newcomer->reveal();
    if (newcomer != nullptr || is_menu) lay_out(*window.top, screen);
    TRY(paint(window));
    return steering.is_dismissed(window);
}

Result<> Context::paint(Window& window) {
    window.top->each([&](Widget& widget) { widget.is_lit = steering.is_lit(widget); });
    is_painting_ = true;
    Result<> painted = painter.hud([&] { return window.top->paint_all(painter, window.z); });
    is_painting_ = false;
    return painted;
}

}  // namespace chamfer::ui
