#pragma once

#include "editor/ui/desk.hpp"
#include "editor/view/grips.hpp"
#include "editor/view/picking.hpp"

namespace chamfer::editor {

struct Pointer;

/// Shows the selected entity's rigging in the viewport, and drags its grips.
class GripTools {
public:
    /// True while the pointer is on a grip or holds one, and so is not for the other tools.
    bool update(Desk& desk, const View& view, const Pointer& pointer, std::span<const Outline> outlines, float snap);
    /// After the gizmo, so that they lie over it.
    void draw_grips(const View& view, const Pointer& pointer) const;

    bool is_on = true;

private:
    void refresh(Desk& desk, std::span<const Outline> outlines);

    Rigging rigging_;
    std::tuple<EntityId, std::uint64_t, bool> rigged_;  // The entity, the revision, and whether in 2D.
    std::optional<std::size_t> lit_;
    std::optional<Grip> held_;
    Vec2 slip_{0};  // From the pointer to the grip, as it was taken.
    std::string badge_;
};

}  // namespace chamfer::editor
