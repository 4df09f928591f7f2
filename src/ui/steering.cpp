#include "ui/steering.hpp"

#include "ui/navigation.hpp"

namespace chamfer::ui {
namespace {

constexpr int repeat_delay_steps = 24;
constexpr int repeat_every_steps = 5;
constexpr int double_click_steps = 24;
constexpr int tooltip_delay_steps = 24;
constexpr float wheel_ems = 4;

bool is_mouse_control(const std::string& control) {
    return control.starts_with("mouse_") || control.starts_with("wheel_");
}

bool is_keyboard_control(const std::string& control) {
    return !is_mouse_control(control) && !control.starts_with("pad");
}

bool is_function_key(const std::string& control) {
    return control.size() > 1 && control[0] == 'f';
}

Widget* control_round(Widget* widget) {
    while (widget != nullptr && !widget->takes_pointer) widget = widget->parent;
    return widget != nullptr && !widget->place.disabled ? widget : nullptr;
}

Id id_of(const Widget* widget) {
    return widget != nullptr ? widget->id : 0;
}

}  // namespace

void Steering::begin() {
    const bool was_listening = std::exchange(wants_to_listen_, false);
    step_ = {.cancel_is_claimed = std::exchange(wants_cancel_, false)};
    modal_ = shown_.modal() != nullptr ? shown_.modal()->id : 0;
    if (const Widget* field = shown_.widget(editing);
        field == nullptr || field->place.disabled || (modal_ != 0 && field->window->id != modal_))
        editing = 0;
    step_.typed_in = editing;
    read_keys();
    if (was_listening) {
        if (!actions_.snapshot().pressed.empty()) step_.heard = actions_.snapshot().pressed.front();
        keys_ = {};
    }
    const IVec2 direction = repeated_direction();
    follow_pointer();
    // Chosen first, since a move may hand the keys to another panel.
    std::vector<Window*> steered;
    for (const auto& window : shown_.windows)
        if (has_keys(*window)) steered.push_back(window.get());
    for (Window* window : steered) follow_keys(*window, direction);
    scroll_by_keys();
    step_.confirm = is_pressed("confirm");
    if (const Widget* field = focused(); field != nullptr && field->typed_lines > 0 && step_.confirm)
        editing = is_confirmed_by_pad() ? 0 : field->id;
    back_out();

    const Widget* subject = is_pointing_ ? pointed_widget() : focused();
    while (subject != nullptr && subject->place.tooltip.text.empty()) subject = subject->parent;
    const bool rests = std::exchange(explained_, id_of(subject)) == id_of(subject) && held_ == 0 && !step_.confirm;
    steps_rested_ = rests ? std::min(steps_rested_ + 1, tooltip_delay_steps) : 0;
    take_input(was_listening);
    ++steps_;
}

void Steering::read_keys() {
    keys_ = actions_.snapshot();
    if (editing == 0) return;
    const bool has_one_line = shown_.widget(editing)->typed_lines == 1;
    const auto types = [&](const std::string& control) {
        if (!is_keyboard_control(control)) return false;
        if (!keys_.composition.empty()) return true;
        return control != "escape" && control != "tab" && !control.ends_with("_shift") && !is_function_key(control) &&
               !control.starts_with("page_") && !(has_one_line && (control == "up" || control == "down"));
    };
    std::erase_if(keys_.pressed, types);
    std::erase_if(keys_.held, [&](const auto& entry) { return types(entry.first); });
}

IVec2 Steering::repeated_direction() {
    const IVec2 held(int{is_down("right")} - int{is_down("left")}, int{is_down("down")} - int{is_down("up")});
    const IVec2 pressed(int{is_pressed("right")} - int{is_pressed("left")},
                        int{is_pressed("down")} - int{is_pressed("up")});
    steps_held_ = std::exchange(held_direction_, held) == held && pressed == IVec2(0) ? steps_held_ + 1 : 0;
    // A direction that was held before any window showed must not scroll one.
    if (std::ranges::all_of(shown_.windows, [](const auto& window) { return window->layer == Layer::hud; }))
        steps_held_ = std::numeric_limits<int>::min();
    return steps_held_ >= repeat_delay_steps && steps_held_ % repeat_every_steps == 0 ? held : pressed;
}

bool Steering::has_keys(const Window& window) const {
    if (window.is_modal()) return window.id == modal_ || shown_.window(window.id) == nullptr;
    return modal_ == 0 && (window.layer == Layer::menu || window.id == active_panel_);
}

const Widget* Steering::focused() const {
    for (const auto& window : shown_.windows | std::views::reverse)
        if (has_keys(*window)) return shown_.widget(window->focus->id);
    return nullptr;
}

void Steering::focus_on(const Widget& widget) {
    if (!widget.takes_focus) {
        if (widget.parent != nullptr && widget.parent->takes_focus) focus_on(*widget.parent);
        return;
    }
    Window& window = *widget.window;
    *window.focus = {widget.id,
                     static_cast<std::size_t>(std::ranges::find(window.stops, &widget) - window.stops.begin())};
    if (window.layer == Layer::panel) active_panel_ = window.id;
}

Widget* Steering::pointed_widget() const {
    const bool is_free = !actions_.captured || std::ranges::any_of(shown_.windows, [](const auto& window) {
        return window->is_modal() || (window->layer == Layer::panel && !window->stops.empty());
    });
    for (const auto& window : shown_.windows | std::views::reverse) {
        if (window->layer == Layer::tooltip || (!is_free && window->layer != Layer::menu)) continue;
        Widget* found = window->top->at(pointer());
        bool stops = window->is_solid;
        for (const Widget* one = found; one != nullptr; one = one->parent)
            stops |= one->takes_pointer || !one->place.tooltip.text.empty() || scroller_of(one) == one;
        if (found != nullptr && stops) return found;
        if (window->is_modal()) break;
    }
    return nullptr;
}

void Steering::follow_pointer() {
    const bool has_moved = std::exchange(pointer_, pointer()) != pointer() && steps_ > 0;
    const bool went_down = is_pressed("mouse_left");
    if (std::ranges::any_of(keys_.pressed,
                            [](const std::string& one) { return !is_mouse_control(one) && !one.ends_with("_shift"); }))
        is_pointing_ = false;
    is_pointing_ |= has_moved || std::ranges::any_of(keys_.pressed, is_mouse_control);
    Widget* under = pointed_widget();
    Widget* control = control_round(under);
    pointed_ = id_of(control);
    is_over_window_ =
        under != nullptr && under->window->layer != Layer::menu && (under->window->is_solid || control != nullptr);

    const auto let_go = [&] {
        if (held_ != 0 && held_ == pointed_) step_.clicked = held_;
        if (held_ != 0 && held_ != pointed_) std::tie(step_.dropped_from, step_.dropped_on) = std::tie(held_, pointed_);
        held_ = 0;
    };
    if (!is_down("mouse_left") || went_down) let_go();
    if (control != nullptr && held_ == 0 && (went_down || (has_moved && editing == 0))) focus_on(*control);
    if (went_down) {
        step_.pressed = held_ = pointed_;
        const bool is_again = last_press_.id == pointed_ && steps_ - last_press_.step <= double_click_steps &&
                              glm::distance(last_press_.at, pointer()) <= 4;
        last_press_ = {pointed_, pointer(), steps_, is_again ? last_press_.count + 1 : 1};
        editing = control != nullptr && control->typed_lines > 0 ? pointed_ : 0;
        if (step_.typed_in == 0) step_.typed_in = editing;
        if (under == nullptr && modal_ != 0 && shown_.modal()->layer == Layer::popup) step_.dismissed.insert(modal_);
    }
    step_.dragged = held_;
    if (!keys_.held.contains("mouse_left")) let_go();
    step_.is_outside = under == nullptr && (went_down || step_.dropped_from != 0);

    const Widget* scroller = scroller_of(under);
    while (keys_.wheel != 0 && scroller != nullptr &&
           !scroller->scrolling->move(-keys_.wheel * scroller->look->ems(wheel_ems)))
        scroller = scroller_of(scroller->parent);
}

void Steering::follow_keys(Window& window, IVec2 direction) {
    std::vector<Widget*> stops = window.stops;
    for (const auto& other : shown_.windows)
        if (window.layer == Layer::panel && other->layer == Layer::panel && other.get() != &window)
            stops.insert(stops.end(), other->stops.begin(), other->stops.end());
    const Widget* at = shown_.widget(window.focus->id);
    if (at == nullptr) return;
    const auto move_to = [&](const Widget* next, bool starts_typing) {
        if (next == nullptr) return;
        focus_on(*(at = next));
        next->reveal();
        step_.arrivals.insert(next->id);
        editing = next->typed_lines > 0 && starts_typing ? next->id : 0;
    };
    if (direction.y != 0 && !(at->scrolling && at->scrolling->move(direction.y * at->look->ems(2))))
        move_to(stop_toward(stops, *at, {0, direction.y}), keys_.held.contains("up") || keys_.held.contains("down") ||
                                                               std::ranges::contains(keys_.pressed, "up") ||
                                                               std::ranges::contains(keys_.pressed, "down"));
    if (direction.x != 0 && at->takes_sideways)
        step_.nudges[at->id] = direction.x;
    else if (direction.x != 0)
        move_to(stop_toward(stops, *at, {direction.x, 0}), false);
    if (window.layer != Layer::menu && is_pressed("tab"))
        move_to(stop_after(stops, *at, is_down("left_shift") || is_down("right_shift") ? -1 : 1), true);
}

void Steering::scroll_by_keys() {
    const Widget* at = focused();
    const Widget* scroller = scroller_of(at);
    // With the focus elsewhere, as in a chat's text field, it is the window's first.
    if (at != nullptr && scroller == nullptr)
        at->window->top->each([&](const Widget& one) {
            if (scroller == nullptr && scroller_of(&one) == &one) scroller = &one;
        });
    if (scroller == nullptr) return;
    Scrolling& scrolling = *scroller->scrolling;
    const int pages = int{is_pressed("page_down") || is_pressed("pad_right_trigger")} -
                      int{is_pressed("page_up") || is_pressed("pad_left_trigger")};
    const int ends = int{is_pressed("end")} - int{is_pressed("home")};
    const int stick = int{is_down("pad_look_down")} - int{is_down("pad_look_up")};
    scrolling.move(pages * 0.85 * scrolling.view + ends * scrolling.extent + stick * 0.6 * scroller->look->em);
}

void Steering::back_out() {
    if (editing != 0 && (is_pressed("escape") || is_pressed("cancel"))) {
        step_.escaped = std::exchange(editing, 0);
    } else if (is_pressed("cancel") && !step_.cancel_is_claimed) {
        // The one that has the keys, or else the front one.
        const Window* closed = shown_.window(modal_ != 0 ? modal_ : active_panel_);
        for (const auto& window : shown_.windows | std::views::reverse)
            if (modal_ == 0 && (closed == nullptr || !closed->is_closable)) closed = window.get();
        if (closed != nullptr && closed->is_closable) step_.dismissed.insert(closed->id);
    }
    step_.cancel_is_used =
        step_.escaped != 0 || (is_pressed("cancel") && (step_.cancel_is_claimed || !step_.dismissed.empty()));
}

void Steering::take_input(bool was_listening) {
    const Window* panel = modal_ == 0 ? shown_.window(active_panel_) : nullptr;
    const bool takes_all = modal_ != 0 || was_listening;
    const bool is_typing = editing != 0 || step_.typed_in != 0;
    actions_.shows_pointer = takes_all || panel != nullptr;
    const bool takes_mouse = takes_all || (actions_.captured && actions_.shows_pointer);
    const Window* holder = shown_.window(step_.dragged);
    const bool takes_presses =
        is_over_window_ || step_.cancel_is_claimed || (holder != nullptr && holder->layer != Layer::menu);
    actions_.take_if([&](const std::string& control) {
        if (takes_all) return true;
        if (is_keyboard_control(control)) return is_typing && !is_function_key(control);
        const bool is_new =
            control.starts_with("wheel_") || std::ranges::contains(actions_.snapshot().pressed, control);
        return is_mouse_control(control) && (takes_mouse || (takes_presses && is_new));
    });
    if (actions_.seen().wheel != 0 && scroller_of(pointed_widget()) != nullptr)
        actions_.take_if([](const std::string& control) { return control.starts_with("wheel_"); });
    if (takes_all || is_typing) actions_.take_text();
    if (takes_mouse || (holder != nullptr && holder->layer != Layer::menu)) actions_.take_motion();
    if (step_.cancel_is_used) actions_.take("cancel");
    if (panel == nullptr) return;
    for (const char* name : {"up", "down", "left", "right", "confirm"}) actions_.take(name);
    if (panel->stops.size() > 1) actions_.take("tab");
    panel->top->each([&](const Widget& widget) {
        for (const char* name : widget.shortcuts) actions_.take(name);
    });
}

Widget* Steering::settle(Window& window) {
    window.top->each([&](Widget& widget) {
        if (widget.takes_focus && !widget.place.disabled) window.stops.push_back(&widget);
    });
    if (window.stops.empty()) return nullptr;
    const auto asking = std::ranges::find_if(
        window.stops, [&](const Widget* stop) { return stop->place.focus && shown_.widget(stop->id) == nullptr; });
    if (asking != window.stops.end()) {
        focus_on(**asking);
        step_.has_new_panel |= window.layer == Layer::panel;
        if ((*asking)->typed_lines > 0) editing = (*asking)->id;
        return *asking;
    }
    WindowFocus& focus = *window.focus;
    if (const auto kept = std::ranges::find(window.stops, focus.id, &Widget::id); kept != window.stops.end())
        focus.index = kept - window.stops.begin();
    else
        focus.index = window.layer == Layer::menu ? 0 : std::min(focus.index, window.stops.size() - 1);
    focus.id = window.stops[focus.index]->id;
    if (window.layer == Layer::panel && shown_.window(window.id) == nullptr && editing == 0 &&
        !std::exchange(step_.has_new_panel, true))
        active_panel_ = window.id;
    return nullptr;
}

void Steering::end() {
    step_ = {};
    keys_ = {};
    if (const Window* active = shown_.window(active_panel_); active != nullptr && !active->stops.empty()) return;
    active_panel_ = 0;
    for (const auto& window : shown_.windows)
        if (window->layer == Layer::panel && !window->stops.empty()) active_panel_ = window->id;
}

Touch Steering::touch(const Widget& widget) const {
    const Id id = widget.id;
    const Widget* shown = shown_.widget(id);
    if (shown == nullptr || widget.place.disabled || widget.window->is_successor) return {};
    const bool is_in_menu = widget.window->layer == Layer::menu;
    const bool is_focused = has_keys(*widget.window) && shown->window->focus->id == id;
    if (widget.is_doubtful || (is_in_menu && shown->takes_focus && !is_focused)) return {.shown = shown};
    return {.shown = shown,
            .has_keys = is_focused,
            .arrived = step_.arrivals.contains(id),
            .confirmed = is_focused && step_.confirm,
            .nudge = step_.nudges.contains(id) ? step_.nudges.at(id) : 0,
            .is_pointed_at = pointed_ == id,
            .presses = step_.pressed == id ? last_press_.count : 0,
            .is_held = step_.dragged == id,
            .clicked = (is_in_menu ? step_.pressed : step_.clicked) == id,
            .dropped_from = step_.dropped_on == id ? step_.dropped_from : 0,
            .is_typed_in = step_.typed_in == id,
            .escaped = step_.escaped == id};
}

bool Steering::is_lit(const Widget& widget) const {
    if (widget.window->layer == Layer::hud || !widget.takes_focus) return widget.id == (held_ != 0 ? held_ : pointed_);
    return widget.window->focus->id == widget.id && has_keys(*widget.window);
}

Result<bool> Steering::pressed(const std::string& name, const Window* window) const {
    input::Snapshot unused{.pressed = keys_.pressed};
    std::erase_if(unused.pressed, [&](const std::string& control) {
        return step_.cancel_is_used &&
               (control == "escape" || actions_.pressed_in({.pressed = {control}}, "cancel").value_or(false));
    });
    return TRY(actions_.pressed_in(unused, name)) && (modal_ == 0 || (window != nullptr && window->id == modal_));
}

bool Steering::is_confirmed_by_pad() const {
    input::Snapshot pads{.pressed = keys_.pressed};
    std::erase_if(pads.pressed, [](const std::string& control) { return !control.starts_with("pad"); });
    return actions_.pressed_in(pads, "confirm").value_or(false);
}

const Widget* Steering::explained() const {
    return steps_rested_ == tooltip_delay_steps && !wants_cancel_ ? shown_.widget(explained_) : nullptr;
}

bool Steering::claim_cancel() {
    wants_cancel_ = true;
    return step_.cancel_is_claimed && step_.escaped == 0 && is_pressed("cancel");
}

std::optional<std::string> Steering::listen() {
    wants_to_listen_ = !step_.heard;
    return step_.heard;
}

}  // namespace chamfer::ui
