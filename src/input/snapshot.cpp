#include "input/snapshot.hpp"

namespace chamfer::input {

void Snapshot::set(const std::string& control, float value) {
    const bool was_down = held[control] > press_threshold;
    if (was_down != (value > press_threshold)) (was_down ? released : pressed).push_back(control);
    if (value > 0)
        held[control] = value;
    else
        held.erase(control);
}

Snapshot Snapshot::carried_over() const {
    return {.held = held,
            .pointer = pointer,
            .pads = pads,
            .screen = screen,
            .composition = composition,
            .composition_cursor = composition_cursor,
            .devices = devices};
}

}  // namespace chamfer::input
