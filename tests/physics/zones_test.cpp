#include "physics/zones.hpp"

#include <random>

#include "physics/yard.hpp"

namespace chamfer::test {

TEST(Zones, WhateverCouldTouchSharesAHomeThatIsNear) {
    std::mt19937 random(5);
    std::uniform_real_distribution<double> spread(-1600, 1600);
    const Point middle(3e7, 0, -2e7);
    Zones zones;
    std::vector<Box> boxes(60);
    std::vector<voxel::CellBox> tiles(boxes.size());
    for (int round = 0; round < 20; ++round) {
        for (std::size_t i = 0; i < boxes.size(); ++i) {
            const Point centre = middle + Point(spread(random), 0, spread(random));
            boxes[i] = Box{centre, centre}.grown(Point(i % 10 == 0 ? 150 : 20));
            zones.move(std::exchange(tiles[i], Zones::tiles_round(boxes[i])), Zones::tiles_round(boxes[i]));
        }
        for (const Box& one : boxes) {
            const IVec3 home = zones.home_at(one.centre());
            EXPECT_LT(glm::distance(Zones::origin_of(home), one.centre()), 8000);
            for (const Box& other : boxes)
                if (one.grown(Point(20)).touches(other)) EXPECT_EQ(zones.home_at(other.centre()), home);
        }
    }
    for (const voxel::CellBox& last : tiles) zones.move(last, {});
    for (const Box& one : boxes)
        EXPECT_LE(glm::distance(Zones::origin_of(zones.home_at(one.centre())), one.centre()),
                  Zones::tile_m / std::sqrt(2));
}

TEST(Zones, BodiesAtTheSamePlaceInDifferentTilesNeverMeet) {
    Yard yard;
    const Point far(Zones::tile_m * 29297, 0, 0);
    const BodyId ledge = yard.add({.shape = {.size = {4, 1, 4}}, .motion = Motion::fixed});
    const BodyId near_crate = yard.add({.placement = {{0, 2, 0}}});
    const BodyId far_crate = yard.add({.placement = {far + Point(0, 2, 0)}, .damping = 0});
    for (int i = 0; i < 60; ++i) yard.space.step(step_seconds);
    EXPECT_NEAR(yard.space.placement(near_crate).position.y, 1, 0.01);
    EXPECT_NEAR(yard.space.placement(far_crate).position.y, 2 - 9.81 / 2, 0.1);
    EXPECT_EQ(yard.space.raycast({1.5, 9, 0}, {0, -1, 0}, 30).value().body, ledge);
    EXPECT_FALSE(yard.space.raycast(far + Point(1.5, 9, 0), {0, -1, 0}, 30));
    EXPECT_TRUE(must(yard.space.overlap({}, {far})).empty());
}

TEST(Zones, ACrateSlidesOverABorderAndPushesOneBeyondIt) {
    const auto travel = [](int x) {
        Yard yard({x, 0, 0});
        yard.fill({-60, -2, -2}, {90, -1, 2});
        const BodyId first = yard.add({.placement = {{-50, 0.5, 0}}, .friction = 0, .damping = 0});
        const BodyId second = yard.add({.placement = {{30, 0.5, 0}}, .friction = 0, .damping = 0});
        yard.space.set_velocity(first, {20, 0, 0}, {});
        for (int i = 0; i < 360; ++i) yard.space.step(step_seconds);
        EXPECT_NEAR(yard.at(first).y, 0.5, 0.01);
        return yard.at(first).x + yard.at(second).x;
    };
    // Momentum is kept, so the sum of their places moves on at the first one's speed.
    for (const int x : {0, 512, -512, 29297 * 1024 + 512}) EXPECT_NEAR(travel(x), -20 + 20 * 6, 0.2) << x;
}

TEST(Zones, ALongRayFindsTheNearestOfBodiesInManyTiles) {
    Yard yard({30'000'000, 0, 0});
    yard.box({9000, -1, -1}, {9002, 1, 1});
    const BodyId nearer = yard.box({5000, -1, -1}, {5002, 1, 1});
    const Hit hit = yard.space.raycast(yard.origin, {1, 0, 0}, 16000).value();
    EXPECT_EQ(hit.body, nearer);
    EXPECT_NEAR(hit.position.x, 30'005'000, 0.002);
    const Placement from{Point(yard.origin) + Point(4100, 0, 0)};
    EXPECT_NEAR(must(yard.space.shapecast({}, from, {1, 0, 0}, 1000)).value().distance, 899.5, 0.01);
}

}  // namespace chamfer::test
