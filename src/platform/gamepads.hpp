#pragma once

#include <array>

#include "input/controls.hpp"
#include "input/snapshot.hpp"

union SDL_Event;

namespace chamfer::platform {

/// Opens gamepads as they are plugged in. Each takes the lowest free number.
class Gamepads {
public:
    Gamepads();
    ~Gamepads();
    Gamepads(const Gamepads&) = delete;
    Gamepads& operator=(const Gamepads&) = delete;

    void handle(const SDL_Event& event, input::Snapshot& snapshot);

private:
    void plug(int device);
    void unplug(int pad, input::Snapshot& snapshot);
    /// From 1; 0 for a device that is not ours.
    [[nodiscard]] int number_of(int instance) const;

    static constexpr int none = -1;
    std::array<int, input::max_pads> instances_{none, none, none, none};
};

}  // namespace chamfer::platform
