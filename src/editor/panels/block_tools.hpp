#pragma once

#include "editor/panels/entity_tools.hpp"
#include "editor/panels/ground_tool.hpp"

namespace chamfer::editor {

/// Building in the viewport.
class BlockTools {
public:
    void draw_options(Desk& desk);
    void update(Desk& desk, const View& view, const Pointer& pointer);

    /// A quarter turn of the brush or of what is being pasted; `tips` turns that about a level axis.
    void turn(Desk& desk, bool tips);
    void copy_region(Desk& desk) const;
    void erase_region(Desk& desk) const;
    /// Whether the wheel is setting the height of a box just now.
    [[nodiscard]] bool takes_wheel() const { return stroke_.has_value() && is_box_; }

private:
    struct Stroke {
        voxel::CellHit start;
        IVec3 last;
        int raised = 0;
    };
    void hover(Desk& desk, const View& view, const voxel::CellHit& hit) const;
    void click(Desk& desk, const voxel::CellHit& hit) const;
    void drag_brush(Desk& desk, const Ray& ray, const std::optional<voxel::CellHit>& hit);
    void drag_box(Desk& desk, const View& view, const Pointer& pointer, const std::optional<voxel::CellHit>& hit);

    void draw_saving(Desk& desk, bool opens) const;

    GroundTool ground_;
    std::optional<Stroke> stroke_;
    bool is_box_ = false;
    voxel::CellBox region_;
    int turns_ = 0;
};

}  // namespace chamfer::editor
