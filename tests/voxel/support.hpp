#pragma once

#include <random>

#include "definitions.hpp"
#include "support/folders.hpp"
#include "voxel/mesh_streamer.hpp"
#include "voxel/mesher.hpp"

namespace chamfer::test {

using namespace voxel;

inline constexpr MaterialId stone = 1, brick = 2, glass = 3, water = 4, leaves = 5, lamp = 6, ember = 7;

/// A world with the materials above.
std::shared_ptr<World> make_world(Jobs& jobs);

/// Steep land of stone, with a sea.
std::shared_ptr<const Generator> make_hills(const World& world);

struct WorldTest : testing::Test {
    Jobs jobs{2};
    std::shared_ptr<World> world = make_world(jobs);
    std::mt19937 random{7};

    int pick(int low, int high) { return low + static_cast<int>(random() % (high - low + 1)); }
    IVec3 pick_in(const CellBox& box) {
        return {pick(box.min.x, box.max.x), pick(box.min.y, box.max.y), pick(box.min.z, box.max.z)};
    }
    /// Air, a cube or a split cell, of materials up to `last`.
    Cell pick_cell(MaterialId last);
    void scatter(const CellBox& box, MaterialId last);
};

inline MaterialId matter_at(const World& world, const Vec3& point) {
    return matter_at(world.get(glm::floor(point)), point - glm::floor(point));
}

/// A face in the world.
struct Placed {
    Face face;
    std::vector<FaceVertex> corners;

    [[nodiscard]] double area() const;
    [[nodiscard]] bool covers(const Vec3& point, const Vec3& normal) const;
};
std::vector<Placed> place_faces(const ChunkMesh& mesh, const MeshKey& key);
/// What faces enclose, by the divergence theorem, along each axis alone. All three agree only if there is no hole.
glm::dvec3 enclosed_volume(std::span<const Placed> faces);
/// The faces of all chunks that a box touches.
std::vector<Placed> mesh_box(const World& world, const CellBox& box, const MeshOptions& options = {});

/// Along a ray in the chunk's own cells, to either side of the face.
std::optional<float> distance_to_face(Face face, const Vec3& origin, const Vec3& direction);

/// What a renderer would hold.
struct Shown {
    std::map<MeshKey, ChunkMesh> meshes;

    /// Gives how many updates there were.
    std::size_t apply(const std::vector<MeshUpdate>& updates);
};

}  // namespace chamfer::test
