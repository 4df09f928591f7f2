#pragma once

#include "voxel/face.hpp"
#include "voxel/forms.hpp"
#include "voxel/world.hpp"

// Models in their cells: turned, joined to their neighbours, and stood on the ground.
namespace chamfer::voxel {

struct PlacedModel {
    Half half = Half::a;
    const BlockForm* form = nullptr;
    int rotation = 0;
    int lift = 0;  ///< In quarters of a cell: a plant stands on the ground that shares its cell.
    SideSet joined = 0;

    /// A point of the model, in the cell.
    [[nodiscard]] Vec3 place(const Vec3& point) const;
};

/// Whether a part is a model. One that is both parts of its cell counts as A.
inline bool is_model(const Materials& materials, Cell cell, Half half) {
    return materials.traits(cell.material(half)).model && (half == Half::a || cell.split());
}
/// `beside(step)` gives a neighbouring cell.
PlacedModel place_model(const Materials& materials, Cell cell, Half half,
                        const std::function<Cell(const IVec3&)>& beside);

struct PlacedBox {
    Bounds box;  ///< From the cell's lowest corner, and within the cell.
    Half half = Half::a;
    MaterialId material = air;

    [[nodiscard]] bool contains(const Vec3& point) const { return point == glm::clamp(point, box.min, box.max); }
    [[nodiscard]] Polygon side(int side) const;
};
/// What the models in a cell are collided with and picked by.
std::vector<PlacedBox> model_boxes(const World& world, const IVec3& position);

/// As `face_vertex`, for any face. Plants are at rest and not shuffled.
FaceVertex any_vertex(Face face, int corner, const Materials& materials);
/// Null if the face is from before its material was declared anew.
const ModelQuad* quad_of(Face face, const Materials& materials);

}  // namespace chamfer::voxel
