#pragma once

#include "editor/panels/grip_tools.hpp"
#include "editor/ui/desk.hpp"
#include "editor/view/gizmo.hpp"
#include "editor/view/picking.hpp"

namespace chamfer::editor {

/// The left mouse button, as far as it concerns the viewport.
struct Pointer {
    Vec2 at{0};
    bool is_over = false;
    bool went_down = false;
    bool is_down = false;
};

/// Selecting entities in the viewport, and moving them with the gizmo.
class EntityTools {
public:
    void draw_options(const Desk& desk);
    void update(Desk& desk, const View& view, Pointer pointer, const draw::Frame& frame,
                std::span<const Outline> outlines);

private:
    void draw_gizmo(Desk& desk, const View& view, const Pointer& pointer);

    bool snaps_ = false;
    bool own_axes_ = false;
    Snapping steps_{0.5f, 15, 0.25f};
    float flat_step_ = 8;
    GripTools grips_;
    std::optional<GizmoDrag> drag_;
    std::optional<Vec2> band_start_;
};

}  // namespace chamfer::editor
