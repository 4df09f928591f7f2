#pragma once

#include "input/snapshot.hpp"

union SDL_Event;

namespace chamfer::platform {

/// What the keys mean to the player: their labels, and the text that they make, perhaps through an input method.
class Keyboard {
public:
    /// It starts with text off.
    Keyboard();

    void take_text(bool wanted);
    /// In the window's points.
    void place_text(IVec2 point);

    void handle(const SDL_Event& event, input::Snapshot& snapshot);
    /// Writes what lasts from step to step.
    void describe(input::Snapshot& snapshot) const;

private:
    void compose(std::string_view text, int cursor);

    std::string layout_, language_;
    std::string composition_;
    int cursor_ = 0;
    std::optional<IVec2> place_;
};

}  // namespace chamfer::platform
