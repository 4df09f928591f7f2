#pragma once

#include "editor/ui/desk.hpp"

namespace chamfer::editor {

/// Opens a recorded run, and takes it to any step.
class ReplayPanel {
public:
    void draw(Desk& desk);

private:
    void draw_controls(Desk& desk);
    /// Does a frame's share of the way to `goal_`. A run only goes forward, so going back starts it again.
    void seek(Desk& desk);

    std::optional<std::int64_t> goal_;
};

}  // namespace chamfer::editor
