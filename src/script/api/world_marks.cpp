// `world`: the boxes of models, and meshes that mark a block.
#include "assets/mesh.hpp"
#include "script/api/world_parts.hpp"
#include "voxel/models.hpp"
#include "voxel/surface.hpp"

namespace chamfer::script {
namespace {

/// Enough to be drawn over the block from as far away as anyone digs.
constexpr float skin_gap_m = 0.003f;

std::shared_ptr<Mesh> finished(std::vector<Vertex> corners) {
    if (corners.empty()) return nullptr;
    auto mesh = std::make_shared<Mesh>();
    mesh->vertices = std::move(corners);
    mesh->finish();
    return mesh;
}

/// An image is laid on each face from the axis that the face is nearest to.
std::shared_ptr<Mesh> skin_of(std::span<const voxel::Polygon> surface) {
    std::vector<Vertex> corners;
    for (const voxel::Polygon& polygon : surface) {
        const Vec3 normal = voxel::normal_of(polygon), size = glm::abs(normal);
        const IVec2 axes = size.y > 0.5f ? IVec2(0, 2) : IVec2(size.x > 0.5f ? 2 : 0, 1);
        for (int i = 2; i < polygon.count; ++i)
            for (const int corner : {0, i - 1, i}) {
                const Vec3 at = polygon.corners[corner];
                corners.push_back(
                    {.position = at + normal * skin_gap_m, .normal = normal, .uv = {at[axes.x], 1 - at[axes.y]}});
            }
    }
    return finished(std::move(corners));
}

std::shared_ptr<Mesh> outline_of(std::span<const voxel::Polygon> surface, float width_m) {
    const Mesh cube = make_cube();
    std::vector<Vertex> corners;
    for (const auto& [from, to] : voxel::edges_of(surface)) {
        const Vec3 along = glm::normalize(to - from);
        const Vec3 across = glm::normalize(glm::cross(along, std::abs(along.y) > 0.9f ? Vec3(1, 0, 0) : Vec3(0, 1, 0)));
        const glm::mat3 beam(to - from + along * width_m, across * width_m, glm::cross(along, across) * width_m);
        for (const std::uint32_t index : cube.indices)
            corners.push_back({.position = (from + to) / 2.0f + beam * cube.vertices[index].position});
    }
    return finished(std::move(corners));
}

}  // namespace

void bind_marks(Module& module, voxel::World& world) {
    using MaybeMesh = std::optional<std::shared_ptr<Mesh>>;
    const auto surface = [&world](double x, double y, double z, std::optional<voxel::Half> half) {
        const IVec3 at = cell_at(x, y, z);
        const voxel::Half first = world.get(at).a() == voxel::air ? voxel::Half::b : voxel::Half::a;
        return voxel::surface_at(world, at, half.value_or(first));
    };
    const auto given = [&world](std::shared_ptr<Mesh> mesh) {
        return checked(world, mesh ? MaybeMesh(std::move(mesh)) : std::nullopt);
    };
    module
        .function("boxes", "x, y, z", "The boxes of the models in a cell, turned and joined, from its lowest corner.",
                  [&world](double x, double y, double z) {
                      std::vector<voxel::ModelBox> boxes;
                      for (const voxel::PlacedBox& placed : voxel::model_boxes(world, cell_at(x, y, z))) {
                          const auto& [low, high] = placed.box;
                          boxes.push_back({low.x, low.y, low.z, high.x, high.y, high.z});
                      }
                      return checked(world, std::move(boxes));
                  })
        .function("skin", "x, y, z, half",
                  "A mesh just over a part's faces, from the cell's lowest corner, to draw cracks on; nil for air.",
                  [=](double x, double y, double z, std::optional<voxel::Half> half) {
                      return given(skin_of(surface(x, y, z, half)));
                  })
        .function("outline", "x, y, z, half, width",
                  "A mesh of thin bars (0.012 m) along a part's edges, from the cell's lowest corner; nil for air.",
                  [=](double x, double y, double z, std::optional<voxel::Half> half, std::optional<float> width) {
                      return given(outline_of(surface(x, y, z, half), std::clamp(width.value_or(0.012f), 1e-3f, 0.5f)));
                  });
}

}  // namespace chamfer::script
