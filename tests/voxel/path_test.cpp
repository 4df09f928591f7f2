#include "voxel/path.hpp"

#include "support.hpp"
#include "voxel/raycast.hpp"
#include "voxel/shape.hpp"

namespace chamfer::test {
namespace {

struct Paths : WorldTest {
    void SetUp() override { must(world->fill({{-20, -1, -20}, {20, -1, 20}}, Cell::cube(stone))); }

    void put(const IVec3& from, const IVec3& to, Cell cell = Cell::cube(stone)) { must(world->fill({from, to}, cell)); }
    /// 0 if there is no way.
    std::size_t steps(const Vec3& to, const PathOptions& options = {}) {
        return find_path(*world, {0.5f, 0, 0.5f}, to, options).value_or(std::vector<PathStep>()).size();
    }
};

TEST_F(Paths, AreAsShortAsRelaxationFindsInRandomMazes) {
    for (int maze = 0; maze < 4; ++maze) {
        const CellBox floor{{0, 0, 0}, {11, 0, 11}};
        put({-1, 0, -1}, {12, 1, 12});
        std::map<IVec3, double, PositionOrder> distance;
        floor.each([&](const IVec3& at) {
            if (at != IVec3(0) && pick(0, 9) < 3) return;
            put(at, at + IVec3(0, 1, 0), {});
            distance[at] = at == IVec3(0) ? 0 : 1e9;
        });
        for (int round = 0; round < 40; ++round)
            for (auto& [at, best] : distance)
                CellBox{{-1, 0, -1}, {1, 0, 1}}.each([&](const IVec3& step) {
                    if (distance.contains(at + step) && distance.contains(at + IVec3(step.x, 0, 0)) &&
                        distance.contains(at + IVec3(0, 0, step.z)))
                        best = std::min(best, distance[at + step] + glm::length(Vec3(step)));
                });
        for (const auto& [goal, best] : distance) {
            const auto path = find_path(*world, {0.5f, 0, 0.5f}, Vec3(goal) + 0.5f);
            ASSERT_EQ(path.has_value(), best < 1e9);
            double length = 0;
            for (std::size_t i = 1; path && i < path->size(); ++i)
                length += glm::distance((*path)[i].position, (*path)[i - 1].position);
            if (path) ASSERT_NEAR(length, best, 0.05);
        }
    }
}

TEST_F(Paths, ClimbARampOnlyFromItsFoot) {
    put({5, 0, -3}, {9, 1, 3});
    EXPECT_EQ(steps({7, 2, 0}), 0U);
    put({7, 0, 4}, {7, 0, 4});
    put({7, 1, 4}, {7, 1, 4}, Cell(stone, air, 18));
    put({7, 0, 5}, {7, 0, 5}, Cell(air, stone, 16));
    const std::vector<PathStep> path = find_path(*world, {0, 0, 0}, {7, 2, 0}, {.jump = 0}).value();
    EXPECT_TRUE(std::ranges::none_of(path, &PathStep::jump));
    for (const Point& place : {Point(7.5f, 0, 6.5f), Point(7.5f, 0.5f, 5.5f), Point(7.5f, 1.5f, 4.5f)})
        EXPECT_TRUE(std::ranges::contains(path, place, &PathStep::position));
    put({7, 2, 6}, {7, 2, 6});
    EXPECT_EQ(steps({7, 2, 0}, {.jump = 0}), 0U);
    EXPECT_GT(steps({7, 2, 0}, {.height = 1, .jump = 0}), 0U);
}

TEST_F(Paths, JumpDropAndSwimOnlyAsFarAsAllowed) {
    put({2, 0, -20}, {2, 0, 20});
    EXPECT_EQ(steps({4, 0, 0}, {.jump = 0}), 0U);
    EXPECT_EQ(steps({4, 0, 0}, {.drop = 0}), 0U);
    EXPECT_TRUE(find_path(*world, {0, 0, 0}, {4, 0, 0}).value().at(2).jump);
    put({6, -4, -20}, {8, -1, 20}, Cell::cube(water));
    EXPECT_EQ(steps({12, 0, 0}), 0U);
    EXPECT_EQ(steps({12, 0, 0}, {.swim = true}), 13U);
    EXPECT_EQ(steps({12, 0, 0}, {.nearest = true}), 6U);
    EXPECT_EQ(steps({12, 0, 0}, {.swim = true, .effort = 5}), 0U);
}

TEST_F(Paths, CrossTheTopOfACutCornerOnlyWhereThereIsFloor) {
    put({2, 0, 0}, {2, 0, 0}, Cell(stone, air, rotation_toward({1, 0, 1})));
    const std::vector<PathStep> path = find_path(*world, {0.5f, 0, 0.5f}, {2.7f, 1, 0.7f}).value();
    const Vec3 top = path.back().position, before = path[path.size() - 2].position;
    EXPECT_EQ(material_at(*world, top - Vec3(0.1f)), stone);
    EXPECT_TRUE(before.x > 3 || before.z > 1);
}

TEST_F(Paths, SetOutFromBesideAWalkerWhoIsUnderAnOverhangOrOnALedge) {
    put({3, 0, 0}, {3, 0, 0}, Cell(stone, air, ramp_rotation({1, 0, 0})));
    put({3, 2, 0}, {3, 2, 0}, Cell(stone, air, rotation_toward({1, 1, 0})));
    EXPECT_EQ(find_path(*world, {3.05f, 0.2f, 0.5f}, {0, 0, 0}).value().front().position, Point(2.5f, 0, 0.5f));
    put({-5, 0, 0}, {-5, 5, 0});
    EXPECT_FALSE(find_path(*world, {-3.9f, 6, 0.5f}, {0, 0, 0}, {.drop = 3}));
    EXPECT_TRUE(find_path(*world, {-3.9f, 6, 0.5f}, {0, 0, 0}, {.drop = 6}));
}

TEST_F(Paths, SlipBetweenCutCorners) {
    put({-1, 0, -1}, {2, 1, 2});
    put({0, 0, 0}, {0, 1, 0}, {});
    put({1, 0, 1}, {1, 1, 1}, {});
    EXPECT_EQ(steps({1, 0, 1}), 0U);
    put({1, 0, 0}, {1, 1, 0}, Cell(stone, air, rotation_toward({1, 0, -1})));
    put({0, 0, 1}, {0, 1, 1}, Cell(stone, air, rotation_toward({-1, 0, 1})));
    EXPECT_EQ(steps({1, 0, 1}), 2U);
}

}  // namespace
}  // namespace chamfer::test
