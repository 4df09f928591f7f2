#include "voxel/models.hpp"

namespace chamfer::voxel {
namespace {

Vec3 turned_by(int rotation, const Vec3& vector) {
    return Vec3(rotate(rotation, {1, 0, 0})) * vector.x + Vec3(rotate(rotation, {0, 1, 0})) * vector.y +
           Vec3(rotate(rotation, {0, 0, 1})) * vector.z;
}

/// `side` is the neighbour's own.
bool is_joined_by(const Materials& materials, Cell next, int side, const std::string& group) {
    Eighths covered = 0;
    for (const Half half : both_halves) {
        const MaterialId id = next.material(half);
        if (materials.traits(id).model) {
            if (materials.form(id, next.state_of(half)).joins == group) return true;
        } else if (materials.traits(id).collides) {
            covered |= part_of(next, half).covers[side];
        }
    }
    return covered == whole_side;
}

}  // namespace

Vec3 PlacedModel::place(const Vec3& point) const {
    // Not about the centre, so that a coordinate which is not reversed keeps every bit.
    const Vec3 start = glm::max(-turned_by(rotation, Vec3(1)), 0.0f);
    return start + turned_by(rotation, point) + Vec3(0, static_cast<float>(lift) / 4, 0);
}

PlacedModel place_model(const Materials& materials, Cell cell, Half half,
                        const std::function<Cell(const IVec3&)>& beside) {
    const MaterialId id = cell.material(half);
    PlacedModel model{half, &materials.form(id, cell.state_of(half)),
                      materials.traits(id).upright ? 0 : cell.rotation()};
    const MaterialTraits& rest = materials.traits(cell.material(other(half)));
    if (model.form->is_plant && rest.collides && !rest.model) {
        const Part& ground = part_of(cell, other(half));
        model.rotation = 0;
        if (ground.covers[bottom_side] == whole_side) model.lift = !ground.slants() ? 2 : ground.is_ground() ? 1 : 3;
    }
    if (model.form->joins.empty()) return model;
    for (const int side : {0, 1, 4, 5}) {
        const IVec3 step = rotate(model.rotation, face_frame(side).toward);
        if (is_joined_by(materials, beside(step), direction_of(-step), model.form->joins)) model.joined |= 1 << side;
    }
    return model;
}

Polygon PlacedBox::side(int side) const {
    Polygon polygon = Patch{side}.polygon();
    for (Vec3& corner : polygon.corners) corner = glm::mix(box.min, box.max, corner);
    return polygon;
}

std::vector<PlacedBox> model_boxes(const World& world, const IVec3& position) {
    const std::shared_ptr<const Materials> materials = world.materials();
    const Cell cell = world.get(position);
    std::vector<PlacedBox> boxes;
    for (const Half half : both_halves) {
        if (!is_model(*materials, cell, half)) continue;
        const PlacedModel model =
            place_model(*materials, cell, half, [&](const IVec3& step) { return world.get(position + step); });
        for (const auto& [box, needs] : model.form->boxes) {
            if ((needs & ~model.joined) != 0) continue;
            Bounds placed;
            for (const Vec3& corner : {box.min, box.max}) placed.add(glm::min(model.place(corner), 1.0f));
            boxes.push_back({placed, half, cell.material(half)});
        }
    }
    return boxes;
}

const ModelQuad* quad_of(Face face, const Materials& materials) {
    const auto look = materials.looks().find(face.material());
    const bool is_known = look != materials.looks().end() && face.quad() < look->second->quads.size();
    return is_known ? &look->second->quads[face.quad()] : nullptr;
}

FaceVertex any_vertex(Face face, int corner, const Materials& materials) {
    if (!face.is_model()) return face_vertex(face, corner);
    const ModelQuad* quad = quad_of(face, materials);
    if (quad == nullptr) return {.position = face.cell(), .normal = {0, 1, 0}};
    const PlacedModel model{.rotation = face.rotation(), .lift = face.lift()};
    const ModelCorner& own = quad->corners[corner];
    return {.position = Vec3(face.cell()) + model.place(own.position),
            .normal = turned_by(model.rotation, own.normal),
            .tangent = turned_by(model.rotation, quad->tangent),
            .uv = own.uv};
}

}  // namespace chamfer::voxel
