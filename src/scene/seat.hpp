#pragma once

#include <string>

namespace chamfer::draw {
class Painter;
}
namespace chamfer::input {
class Actions;
}

namespace chamfer::scene {

/// From the wall clock: these may be drawn, but Lua must never be able to read them.
struct Pace {
    float frames_per_second = 0;
    float cpu_load = 0;  ///< The share of the time that went on updating and drawing.
    std::string note;    ///< More figures for the overlay: lines, with tabs between their columns.
};

/// What passes between a scene and its player, as data. There need be no player, nor any device.
struct Seat {
    input::Actions& input;
    draw::Painter& painter;
    const Pace& pace;
};

}  // namespace chamfer::scene
