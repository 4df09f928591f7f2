#include "physics/yard.hpp"

namespace chamfer::test {
namespace {

struct AmongModels : testing::Test, Yard {
    AmongModels() { floor(); }
    Cell cube_of(voxel::Material material) const {
        return Cell::cube(must(world->define_material(std::move(material))));
    }
};

TEST_F(AmongModels, ThingsMeetOnlyTheBoxesOfSolidOnes) {
    fill({1, 0, 0}, {1, 1, 0}, cube_of({.name = "reed", .solid = false, .model = "cross"}));
    fill({3, 0, 0}, {3, 1, 0}, cube_of({.name = "post", .model = voxel::BlockModel{{{0.4f, 0, 0.4f, 0.6f, 1, 0.6f}}}}));
    fill({0, 0, 5}, {0, 0, 5}, cube_of({.name = "stool", .model = voxel::BlockModel{{{0, 0, 0, 1, 0.7f, 1}}}}));
    const BodyId crate = box({0.3f, 2, 5.3f}, {0.7f, 2.4f, 5.7f}, Motion::dynamic);
    put({0, 0, 0.5});
    run(2, {3, 0, 0});
    EXPECT_NEAR(feet().x, 3.4 - settings.radius_m, 2e-3);
    EXPECT_NEAR(at(crate).y, 0.7 + 0.2, 0.03);
    put({0, 0, 0.05});
    run(2, {3, 0, 0});
    EXPECT_GT(feet().x, 5);
}

TEST_F(AmongModels, ALadderIsClimbedAtItsSpeedOntoTheLedgeAndSlidDown) {
    fill({-2, 0, -6}, {2, 5, -1});
    fill({0, 0, 0}, {0, 5, 0},
         cube_of({.name = "ladder", .model = voxel::BlockModel{{{0, 0, 0, 1, 1, 0.1f}}}, .climb = 2}));
    put({2.5, 0, 0.8});
    run(1, {0, 0, -3});
    EXPECT_EQ(feet().y, 0);

    put({0.5, 0, 0.8});
    run(0.5f, {0, 0, -3});
    const double low = feet().y;
    run(1, {0, 0, -3});
    EXPECT_NEAR(feet().y - low, 2, 1e-3);
    EXPECT_TRUE(character.climbing && !character.falling);
    run(0.2f);
    const double high = feet().y;
    run(1);
    EXPECT_NEAR(high - feet().y, 1, 1e-3);
    run(3.2f, {0, 0, -3});
    EXPECT_TRUE(character.grounded && !character.climbing);
    EXPECT_NEAR(feet().y, 6, 1e-6);
    EXPECT_LT(feet().z, -0.5);
}

}  // namespace
}  // namespace chamfer::test
