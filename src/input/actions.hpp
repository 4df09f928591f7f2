#pragma once

#include <set>

#include "input/snapshot.hpp"

namespace chamfer::input {

/// Controls by action. One written "-left" counts against the action, which makes it an axis.
using Bindings = std::map<std::string, std::vector<std::string>>;

/// One step's input, by the names that the game gave it. Wherever an action's name goes, a control's does too.
class Actions {
public:
    /// Starts with the stock actions: left, right, up, down, jump, fire and so on.
    Actions();

    /// Adds or replaces an action.
    Result<> bind(const std::string& action, std::vector<std::string> controls);
    [[nodiscard]] const Bindings& bindings() const { return bindings_; }

    void advance(Snapshot snapshot);
    /// All that came in.
    [[nodiscard]] const Snapshot& snapshot() const { return whole_; }
    /// What is left of it for the game, and what the functions below go by.
    [[nodiscard]] const Snapshot& seen() const { return now_; }

    /// Keeps controls from the game until they are next pressed. It sees those that it knew to be down as released.
    void take_if(const std::function<bool(const std::string& control)>& is_wanted);
    /// An action's controls, or one control.
    void take(const std::string& name);
    void take_text();
    void take_motion() { now_.motion = Vec2(0); }
    // As `down` and `pressed`, in some other input.
    [[nodiscard]] Result<bool> down_in(const Snapshot& input, const std::string& name) const;
    [[nodiscard]] Result<bool> pressed_in(const Snapshot& input, const std::string& name) const;

    /// From -1 to 1.
    [[nodiscard]] Result<float> value(const std::string& name) const;
    [[nodiscard]] Result<bool> down(const std::string& name) const;
    [[nodiscard]] Result<bool> pressed(const std::string& name) const;
    [[nodiscard]] Result<bool> released(const std::string& name) const;
    /// What is printed on a control; for an action, on the first of its controls on the device that was used last.
    [[nodiscard]] Result<std::string> label(const std::string& name) const;

    /// How far a stick or trigger moves before it counts. The rest of its travel is stretched over 0 to 1.
    float dead_zone = 0.2f;
    /// Whether the game wants the mouse held in the window and hidden.
    bool captured = false;
    /// Whether something on the screen needs the pointer in this step, even so.
    bool shows_pointer = false;
    [[nodiscard]] bool holds_mouse() const { return captured && !shows_pointer; }
    /// For the desktop's clipboard. Whoever puts it there empties this.
    std::optional<std::string> copied;
    /// Where the game is taking text in this step, in its own units. Otherwise input methods must leave the keys alone.
    std::optional<Vec2> typing_at;

private:
    [[nodiscard]] Result<std::span<const std::string>> controls_of(const std::string& name) const;
    [[nodiscard]] Result<bool> is_among(const std::vector<std::string>& events, const std::string& name) const;
    [[nodiscard]] float past_dead_zone(const std::string& control, float value) const;

    void hide(const std::string& control);

    Bindings bindings_;
    Snapshot whole_, now_;
    std::set<std::string> taken_;
    int last_pad_ = 0;  ///< That of the latest press; 0 for the keyboard and mouse.
};

}  // namespace chamfer::input
