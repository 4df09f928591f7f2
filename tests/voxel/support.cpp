#include "support.hpp"

#include "voxel/terrain/terrain.hpp"

namespace chamfer::test {

std::shared_ptr<World> make_world(Jobs& jobs) {
    auto world = std::make_shared<World>(jobs);
    must(world->define_material({.name = "stone"}));
    must(world->define_material({.name = "brick"}));
    must(world->define_material({.name = "glass", .color = {1, 1, 1, 0.5f}}));
    must(world->define_material({.name = "water", .liquid = true}));
    must(world->define_material({.name = "leaves", .transparency = Transparency::cutout}));
    must(world->define_material({.name = "lamp", .light = {1, 0.6f, 0.2f}}));
    must(world->define_material({.name = "ember", .transparency = Transparency::cutout, .light = {0.4f, 0, 1}}));
    return world;
}

Cell WorldTest::pick_cell(MaterialId last) {
    const int kind = pick(0, 3), a = pick(1, last), b = pick(0, 1) ? air : pick(1, last), rotation = pick(0, 23);
    if (kind < 2) return kind == 0 ? Cell() : Cell::cube(a);
    const auto shape = static_cast<CellShape>(pick(0, shape_count - 1));
    const int state = pick(0, 1) * pick(0, 1) * 255, state_b = pick(0, 1) * pick(0, 1) * 7;
    return {static_cast<MaterialId>(kind == 2 ? a : b),
            static_cast<MaterialId>(kind == 2 ? b : a),
            rotation,
            shape,
            state,
            state_b};
}

void WorldTest::scatter(const CellBox& box, MaterialId last) {
    box.each([&](const IVec3& at) { must(world->set(at, pick_cell(last))); });
}

double Placed::area() const {
    const auto at = [&](std::size_t corner) {
        return glm::dvec3(corners[std::min(corner, corners.size() - 1)].position);
    };
    return glm::length(glm::cross(at(2) - at(0), at(3) - at(1))) / 2;
}

bool Placed::covers(const Vec3& point, const Vec3& normal) const {
    if (glm::dot(corners[0].normal, normal) < 0.99f || std::abs(glm::dot(point - corners[0].position, normal)) > 1e-3f)
        return false;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec3 from = corners[i].position, to = corners[(i + 1) % corners.size()].position;
        if (glm::dot(glm::cross(to - from, point - from), normal) < 0) return false;
    }
    return true;
}

glm::dvec3 enclosed_volume(std::span<const Placed> faces) {
    glm::dvec3 volume(0);
    for (const Placed& face : faces)
        for (std::size_t i = 2; i < face.corners.size(); ++i) {
            const glm::dvec3 a = face.corners[0].position, b = face.corners[i - 1].position,
                             c = face.corners[i].position;
            volume += glm::cross(b - a, c - a) * ((a + b + c) / 3.0 + 1000.0) / 2.0;
        }
    return volume;
}

std::vector<Placed> place_faces(const ChunkMesh& mesh, const MeshKey& key) {
    std::vector<Placed> faces;
    for (std::size_t i = 0; i < mesh.faces.size(); ++i) {
        Placed& placed = faces.emplace_back(mesh.faces[i]);
        for (int corner = 0; corner < placed.face.corner_count(); ++corner) {
            FaceVertex& vertex = placed.corners.emplace_back(
                face_vertex(placed.face, corner, mesh.lights.empty() ? daylit_face : mesh.lights[i]));
            vertex.position = Vec3(key.origin()) + vertex.position * static_cast<float>(key.scale());
        }
    }
    return faces;
}

std::vector<Placed> mesh_box(const World& world, const CellBox& box, const MeshOptions& options) {
    Mesher mesher;
    std::vector<Placed> faces;
    chunks_of(box).each([&](const IVec3& chunk) {
        for (Placed& face : place_faces(mesher.mesh(world.neighbourhood(chunk), *world.materials(), options), {chunk}))
            faces.push_back(std::move(face));
    });
    return faces;
}

std::size_t Shown::apply(const std::vector<MeshUpdate>& updates) {
    for (const MeshUpdate& update : updates) {
        if (update.mesh)
            meshes[update.key] = *update.mesh;
        else
            EXPECT_EQ(meshes.erase(update.key), 1U);
    }
    return updates.size();
}

std::shared_ptr<const Generator> make_hills(const World& world) {
    const TerrainSettings settings{
        .height = 12, .relief = {{.size = 50, .height = 25}}, .layers = {{.material = "stone"}}, .sea = "water"};
    return must(make_terrain(settings, *world.materials(), "hills"));
}

std::optional<float> distance_to_face(Face face, const Vec3& origin, const Vec3& direction) {
    const FaceVertex first = face_vertex(face, 0);
    const float distance = glm::dot(first.position - origin, first.normal) / glm::dot(direction, first.normal);
    if (!(distance > 0)) return std::nullopt;
    Vec3 from = first.position;
    for (int corner = 1; corner <= face.corner_count(); ++corner) {
        const Vec3 to = face_vertex(face, corner % face.corner_count()).position;
        if (glm::dot(glm::cross(to - from, origin + direction * distance - from), first.normal) < -1e-4f)
            return std::nullopt;
        from = to;
    }
    return distance;
}

}  // namespace chamfer::test
