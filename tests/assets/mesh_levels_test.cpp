#include "assets/mesh_levels.hpp"

namespace chamfer::test {
namespace {

/// The middle of each of a level's triangles, from a value at each vertex.
std::vector<Vec3> middles(const MeshLevels& made, const MeshLevels::Level& level,
                          const std::function<Vec3(std::uint32_t)>& at) {
    std::vector<Vec3> found;
    for (std::uint32_t i = level.first; i < level.first + level.count; i += 3)
        found.push_back((at(made.indices[i]) + at(made.indices[i + 1]) + at(made.indices[i + 2])) / 3.0f);
    return found;
}

/// A flat strip along x from 0 to 1, whose far half follows a second joint.
Mesh straight_arm() {
    Mesh mesh;
    constexpr std::uint32_t steps = 100;
    for (std::uint32_t step = 0; step <= steps; ++step) {
        for (const float y : {0.0f, 0.1f}) {
            mesh.vertices.push_back({.position = {static_cast<float>(step) / steps, y, 0}, .normal = {0, 0, 1}});
            mesh.skin.push_back({.joints = {step > steps / 2}});
        }
        for (const std::uint32_t corner : {0, 2, 1, 1, 2, 3})
            if (step < steps) mesh.indices.push_back(2 * step + corner);
    }
    mesh.finish();
    return mesh;
}

TEST(MeshLevels, OfASphereStrayAboutAsFarAsTheySay) {
    const Mesh sphere = make_sphere(40);
    for (const Keep keep : {Keep::looks, Keep::outline}) {
        const MeshLevels made = simplify(sphere, keep);
        ASSERT_GT(made.levels.size(), 5U);
        for (const MeshLevels::Level& level : made.levels) {
            float deepest = 0;
            for (const Vec3& middle :
                 middles(made, level, [&](std::uint32_t i) { return sphere.vertices[i].position; }))
                deepest = std::max(deepest, 0.5f - glm::length(middle));
            EXPECT_LT(deepest, 2 * level.error + 0.001f) << level.count;
            EXPECT_LE(made.within(level.error)->count, level.count);
        }
        EXPECT_EQ(made.within(-1), nullptr);
    }
}

TEST(MeshLevels, KeepTheElbowOfAnArmThatIsStraightAtRest) {
    const Mesh arm = straight_arm();
    for (const Keep keep : {Keep::looks, Keep::outline}) {
        const MeshLevels made = simplify(arm, keep);
        const MeshLevels::Level& level = *made.within(0.005f);
        EXPECT_LT(level.count, arm.indices.size() / 8);
        // Bent square, the arm is an L, and no triangle may cut its corner.
        const auto bent = [&](std::uint32_t i) {
            const float along = arm.vertices[i].position.x - 0.5f;
            return arm.skin[i].joints[0] == 0 ? Vec3(along, 0, 0) : Vec3(0, 0, along);
        };
        for (const Vec3& middle : middles(made, level, bent)) EXPECT_LT(std::min(-middle.x, middle.z), 0.02f);
    }
}

TEST(MeshLevels, AreSolidOnlyIfEachPieceIsClosedAndFacesOutward) {
    const auto is_solid = [](const Mesh& mesh) { return simplify(mesh, Keep::outline).solid; };
    Mesh cubes = make_cube();
    EXPECT_TRUE(is_solid(cubes));
    EXPECT_TRUE(is_solid(make_sphere(9)));
    EXPECT_FALSE(is_solid(make_quad()));
    const Mesh room = make_cube();
    for (const std::uint32_t index : room.indices | std::views::reverse)
        cubes.indices.push_back(index + room.vertices.size());
    for (const Vertex& vertex : room.vertices) cubes.vertices.push_back({vertex.position / 2.0f + 3.0f});
    cubes.finish();
    EXPECT_FALSE(is_solid(cubes));
    cubes.indices.resize(33);
    EXPECT_FALSE(is_solid(cubes));
}

TEST(MeshLevels, OfAMeshWithNoSizeOrNoNumbersEnd) {
    for (const float value : {0.0f, std::numeric_limits<float>::quiet_NaN(), 1e38f}) {
        Mesh mesh = make_sphere(8);
        for (std::size_t i = 0; i < mesh.vertices.size(); i += value == 0 ? 1 : 7)
            mesh.vertices[i].position = Vec3(value);
        mesh.finish();
        const MeshLevels made = simplify(mesh, Keep::looks);
        ASSERT_FALSE(made.levels.empty());
        EXPECT_LT(std::ranges::max(made.indices), mesh.vertices.size());
    }
}

}  // namespace
}  // namespace chamfer::test
