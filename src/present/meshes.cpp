// The mesh and billboard components.
#include "present/parts.hpp"
#include "scene/mesh_component.hpp"
#include "scene/particles.hpp"

namespace chamfer::present {
namespace {

using scene::Billboard;

/// Lit like the ground, so that it does not darken as the camera goes round it.
std::shared_ptr<Mesh> make_card() {
    auto card = std::make_shared<Mesh>(make_quad());
    for (Vertex& vertex : card->vertices) vertex.normal = glm::normalize(Vec3(0, 1, 0.2f));
    return card;
}

Surface surface_of(const Billboard& board, double seconds) {
    Surface surface{
        .color = board.color, .texture = board.texture, .roughness = 1, .alpha = board.alpha, .unlit = !board.lit};
    if (!board.texture || board.grid == IVec2(1)) return surface;
    const auto index =
        static_cast<int>(std::fmod(board.frame - 1 + seconds * board.frames_per_second, board.grid.x * board.grid.y));
    // Filtering must not reach the neighbouring frames.
    const Vec2 inset = (board.texture->sampling.filter == Filter::linear ? 0.5f : 0.01f) / Vec2(board.texture->size());
    surface.uv_scale = 1.0f / Vec2(board.grid) - 2.0f * inset;
    surface.uv_offset = Vec2(index % board.grid.x, index / board.grid.x) / Vec2(board.grid) + inset;
    return surface;
}

Mat4 matrix_of(const Billboard& board, const Mat4& place, const Quat& camera) {
    const Vec2 picture = board.texture ? Vec2(board.texture->size()) / Vec2(board.grid) : Vec2(1);
    const Vec2 size = Vec2(glm::length(place[0]) * picture.x / picture.y, glm::length(place[1])) * board.height_m;
    const Vec3 right = camera * Vec3(1, 0, 0);
    const Quat facing = board.upright ? glm::angleAxis(std::atan2(-right.z, right.x), Vec3(0, 1, 0)) : camera;
    const Vec2 middle = Vec2(0.5f - board.origin.x, board.origin.y - 0.5f) * size;
    return compose(Vec3(place[3]) + facing * Vec3(middle, 0), facing, Vec3(size, size.y));
}

}  // namespace

StockMeshes::StockMeshes()
    : shapes{std::make_shared<Mesh>(make_quad()), std::make_shared<Mesh>(make_cube()),
             std::make_shared<Mesh>(make_sphere())},
      card(make_card()) {}

void add_meshes(const scene::Scene& scene, const StockMeshes& stock, float blend, draw::Frame& frame) {
    std::shared_ptr<const Surface> surface;
    const auto meshes = scene.all<scene::MeshComponent>();
    frame.meshes.reserve(frame.meshes.size() + meshes.size());
    for (auto [entity, mesh] : meshes) {
        if (!mesh.visible) continue;
        if (!surface || *surface != static_cast<const Surface&>(mesh)) surface = std::make_shared<Surface>(mesh);
        frame.meshes.push_back({.mesh = mesh.source ? mesh.source : stock.shapes[std::to_underlying(mesh.shape)],
                                .surface = surface,
                                .matrix = measured_from(frame.origin, scene.world_matrix(entity, blend)),
                                .casts_shadow = mesh.casts_shadow,
                                .entity = entity.value});
    }
}

void add_billboards(const scene::Scene& scene, const StockMeshes& stock, float blend, draw::Frame& frame) {
    const Quat camera = frame.camera ? frame.camera->rotation : Quat(1, 0, 0, 0);
    for (auto [entity, board] : scene.all<Billboard>()) {
        if (!board.visible) continue;
        frame.meshes.push_back(
            {.mesh = stock.card,
             .surface = std::make_shared<Surface>(surface_of(board, frame.seconds)),
             .matrix = matrix_of(board, measured_from(frame.origin, scene.world_matrix(entity, blend)), camera),
             .casts_shadow = false,
             .entity = entity.value});
    }
}

}  // namespace chamfer::present
