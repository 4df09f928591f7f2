#pragma once

#include <set>

#include "input/actions.hpp"
#include "ui/window.hpp"

namespace chamfer::ui {

/// What the player did to one widget in this step.
struct Touch {
    const Widget* shown = nullptr;  ///< Itself a step ago. What was not on the screen cannot have been meant.
    bool has_keys = false;
    bool arrived = false;  ///< Keys have just moved the focus to it.
    bool confirmed = false;
    int nudge = 0;  ///< Left or right, if it takes them.

    bool is_pointed_at = false;
    int presses = 0;       ///< The button has just gone down on it: 2 for a double click, and so on.
    bool is_held = false;  ///< From then until the button has come up, wherever the pointer goes.
    bool clicked = false;  ///< It has come up there again; in a menu, as it goes down.
    Id dropped_from = 0;   ///< The other widget on which the button went down, if it has come up on this one.

    bool is_typed_in = false;  ///< The step's text and edits are for it.
    bool escaped = false;      ///< The player has given up typing in it.

    [[nodiscard]] bool activated() const { return confirmed || clicked; }
};

/// Matches each step's input with the screen of the step before, and takes what it uses from the game.
class Steering {
public:
    Steering(input::Actions& actions, const Screen& shown) : actions_(actions), shown_(shown) {}

    /// Before the game's update.
    void begin();
    /// Once a window's widgets are known. Gives the one that has newly asked for the focus, if any.
    Widget* settle(Window& window);
    /// Once `shown` is this step's screen.
    void end();

    [[nodiscard]] Touch touch(const Widget& widget) const;
    [[nodiscard]] bool is_lit(const Widget& widget) const;
    [[nodiscard]] bool is_dismissed(const Window& window) const { return step_.dismissed.contains(window.id); }
    /// Whether an action or control has gone down that was not used for typing or to back out of something.
    /// `window` is the one that asks, if any.
    [[nodiscard]] Result<bool> pressed(const std::string& name, const Window* window) const;
    [[nodiscard]] bool is_down(const char* name) const { return actions_.down_in(keys_, name).value_or(false); }
    [[nodiscard]] Vec2 pointer() const { return actions_.snapshot().pointer; }
    /// Whether the player last used the pointer, rather than keys or a gamepad.
    [[nodiscard]] bool is_pointing() const { return is_pointing_; }
    [[nodiscard]] bool is_confirmed_by_pad() const;
    /// Whether the button has gone down, or a drag has ended, where there is no window.
    [[nodiscard]] bool has_clicked_outside() const { return step_.is_outside; }
    /// What has the focus in the window that has the keys, on the screen as it is.
    [[nodiscard]] const Widget* focused() const;
    /// The widget whose tooltip is due.
    [[nodiscard]] const Widget* explained() const;

    /// Lets go of the widget that the button went down on.
    void release() { held_ = 0; }
    /// Asks for the next step's "cancel", and tells whether this step's has come.
    bool claim_cancel();
    /// Asks for the next step's first press instead of acting on it, and gives this step's.
    std::optional<std::string> listen();

    Id editing = 0;  ///< The text field that has the keyboard.

private:
    struct Step {
        Id pressed = 0, clicked = 0, dropped_on = 0, dropped_from = 0, dragged = 0;
        Id typed_in = 0, escaped = 0;
        bool confirm = false, cancel_is_claimed = false, cancel_is_used = false, has_new_panel = false;
        bool is_outside = false;
        std::map<Id, int> nudges;
        std::set<Id> arrivals, dismissed;
        std::optional<std::string> heard;
    };

    [[nodiscard]] bool is_pressed(const char* name) const { return actions_.pressed_in(keys_, name).value_or(false); }
    [[nodiscard]] bool has_keys(const Window& window) const;
    [[nodiscard]] Widget* pointed_widget() const;
    [[nodiscard]] IVec2 repeated_direction();
    void read_keys();
    void focus_on(const Widget& widget);
    void follow_pointer();
    void follow_keys(Window& window, IVec2 direction);
    void scroll_by_keys();
    void back_out();
    void take_input(bool was_listening);

    input::Actions& actions_;
    const Screen& shown_;
    input::Snapshot keys_;  ///< Without what goes to a text field.
    Step step_;
    std::int64_t steps_ = 0;

    Id modal_ = 0, active_panel_ = 0;
    Id pointed_ = 0, held_ = 0;
    bool is_over_window_ = false;
    bool is_pointing_ = false;
    Vec2 pointer_{0};
    struct {
        Id id = 0;
        Vec2 at{0};
        std::int64_t step = 0;
        int count = 0;
    } last_press_;
    IVec2 held_direction_{0};
    int steps_held_ = 0;
    Id explained_ = 0;
    int steps_rested_ = 0;
    bool wants_cancel_ = false, wants_to_listen_ = false;
};

}  // namespace chamfer::ui
