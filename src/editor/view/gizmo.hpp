#pragma once

#include "editor/model/workspace.hpp"
#include "editor/view/view.hpp"

namespace chamfer::editor {

enum class GizmoMode { move, rotate, scale };

/// Something to take hold of, as it lies in the window.
struct Handle {
    enum class Kind { axis, plane, ring, centre };
    Kind kind = Kind::centre;
    int axis = 0;  ///< Of a plane or ring, the one that it faces.
    std::vector<Vec2> points;
};

struct Gizmo {
    GizmoMode mode = GizmoMode::move;
    Point origin{0};
    Mat3 axes{1};
    float radius_px = 90;

    /// At the middle of the selection; nothing if none of that can be moved. Scaling is always along its own axes.
    static std::optional<Gizmo> of_selection(Workspace& workspace, GizmoMode mode, bool own_axes);

    /// Without those that are seen end on or edge on.
    [[nodiscard]] std::vector<Handle> handles(const View& view) const;
    /// Null if the pixel is on none.
    [[nodiscard]] const Handle* handle_at(std::span<const Handle> handles, const Vec2& pixel) const;
};

/// Zero is no snapping.
struct Snapping {
    float distance = 0;
    float degrees = 0;
    float scale = 0;
};

/// One drag of a handle, which moves the selection as a whole.
class GizmoDrag {
public:
    GizmoDrag(Workspace& workspace, const Gizmo& gizmo, Handle handle, const Vec2& pixel);

    /// Gives how far it has gone, as text.
    std::string update(Workspace& workspace, const View& view, const Vec2& pixel, const Snapping& snapping) const;
    [[nodiscard]] const Handle& handle() const { return handle_; }

private:
    struct Start {
        EntityId entity;
        scene::Transform transform;
        WorldMatrix parent;

        [[nodiscard]] Point in_world() const { return parent * glm::dvec4(transform.position, 1); }
    };
    [[nodiscard]] Vec3 offset_for(const View& view, const Vec2& pixel, float snap) const;
    std::string rotate(Workspace& workspace, const View& view, const Vec2& pixel, float snap) const;
    std::string scale(Workspace& workspace, const View& view, const Vec2& pixel, float snap) const;
    static void place(Workspace& workspace, const Start& start, const Point& position);

    Gizmo gizmo_;
    Handle handle_;
    Vec2 grabbed_;
    std::vector<Start> starts_;
};

}  // namespace chamfer::editor
