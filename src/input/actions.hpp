#pragma once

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
    [[nodiscard]] const Snapshot& snapshot() const { return now_; }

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
    /// Where the game is taking text in this step, in its own units. Otherwise input methods must leave the keys alone.
    std::optional<Vec2> typing_at;

private:
    [[nodiscard]] Result<std::span<const std::string>> controls_of(const std::string& name) const;
    [[nodiscard]] Result<bool> is_among(const std::vector<std::string>& events, const std::string& name) const;
    [[nodiscard]] float past_dead_zone(const std::string& control, float value) const;

    Bindings bindings_;
    Snapshot now_;
    int last_pad_ = 0;  ///< That of the latest press; 0 for the keyboard and mouse.
};

}  // namespace chamfer::input
