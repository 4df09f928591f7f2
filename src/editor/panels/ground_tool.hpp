#pragma once

#include "editor/model/sculpting.hpp"
#include "editor/panels/entity_tools.hpp"

namespace chamfer::editor {

/// Sculpting in the viewport.
class GroundTool {
public:
    void draw_options();
    void update(Desk& desk, const View& view, const Pointer& pointer, const std::optional<voxel::CellHit>& hit);

private:
    struct Touch {
        IVec3 at;
        double time = 0;
        int first_height = 0;
    };

    SculptBrush brush_;
    std::optional<Touch> last_;  ///< Of the stroke that is under way.
};

}  // namespace chamfer::editor
