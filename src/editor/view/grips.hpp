#pragma once

#include "editor/model/workspace.hpp"
#include "editor/view/view.hpp"

// The outlines of an entity's colliders, lights and joints, with points on them that can be dragged.
namespace chamfer::editor {

enum class GripKind { collider, light, joint };

struct Pull {
    Point to{0};
    float snap = 0;            ///< For lengths, in the field's own units. Zero is none.
    bool is_mirrored = false;  ///< The opposite face of a box moves too.
};

struct Grip {
    GripKind kind = GripKind::collider;
    std::string component;
    std::string name;
    Point position{0};
    /// It slides along a line from `origin`, or turns in a plane through it. With neither, it moves across the view.
    Point origin{0};
    Vec3 along{0}, normal{0};
    bool is_faint = false;  ///< It is for something that is not there yet.
    /// The fields to set, of which the first is the one to show.
    std::function<Value::Table(const Pull&)> fields;

    /// Where it goes when the pointer is at a pixel; nothing if that is not to be told from here.
    [[nodiscard]] std::optional<Point> follow(const View& view, const Vec2& pixel) const;
    /// Gives the new value as text.
    Result<std::string> pull(Workspace& workspace, EntityId entity, const Pull& how) const;
};

struct Rigging {
    std::vector<std::pair<GripKind, std::vector<Point>>> wires;
    std::vector<Grip> grips;
};

/// `drawn` is the box that the entity's picture fills in 2D, in its own space.
Rigging rigging_of(Workspace& workspace, EntityId entity, bool is_flat, const Bounds& drawn = {});

}  // namespace chamfer::editor
