#include "physics/yard.hpp"

namespace chamfer::test {
namespace {

/// Every rule is tried at the origin and 30,000 km from it.
class Character : public testing::TestWithParam<int>, public Yard {
public:
    Character() : Yard({GetParam(), 0, -GetParam()}) {}

    double highest_in(float seconds) {
        double highest = feet().y;
        for (long i = std::lround(seconds / tick); i > 0; --i) highest = std::max(highest, (step(), feet().y));
        return highest;
    }
    double greatest_step_in(int steps) {
        double greatest = 0;
        for (int i = 0; i < steps; ++i) greatest = std::max(greatest, glm::length(step()));
        return greatest;
    }
};
INSTANTIATE_TEST_SUITE_P(At, Character, testing::Values(0, 30'000'000));

TEST_P(Character, CrossesSeamsOfCellsAndChunksWithoutFeelingThem) {
    floor(40);
    fill({-40, 0, 1}, {40, 2, 1});
    put({-35, 0, 0.7});
    run(0.5f, {4, 0, 1});
    for (int i = 0; i < 1000; ++i) {
        ASSERT_LT(glm::distance(step(), Point(4.0 * tick, 0, 0)), 1e-6) << i;
        ASSERT_TRUE(character.grounded);
    }
    EXPECT_NEAR(feet().y, 0, 1e-9);
}

TEST_P(Character, KeepsItsSpeedAlongAWallOfPrisms) {
    floor();
    for (int i = -20; i < 20; ++i) fill({i, 0, -i}, {i, 2, -i}, prism({1, 0, 1})), fill({i + 1, 0, -i}, {i + 2, 2, -i});
    put({-3, 0, 3});
    run(0.5f, {4, 0, 0});
    for (int i = 0; i < 100; ++i) ASSERT_LT(glm::distance(step() / double{tick}, Point(2, 0, -2)), 0.01);
}

TEST_P(Character, RestsHeadOnAndInCornersWithoutJitter) {
    floor();
    fill({2, 0, -9}, {2, 2, 9});
    fill({-9, 0, 2}, {9, 2, 2});
    fill({0, 0, -5}, {0, 2, -5}, prism({-1, 0, -1}));
    fill({1, 0, -6}, {1, 2, -6}, prism({-1, 0, -1}));
    for (const Vec3 wanted : {Vec3(4, 0, 0), Vec3(4, 0, 3), Vec3(2, 0, -6)}) {
        put({1, 0, 0});
        run(2, wanted);
        EXPECT_LT(greatest_step_in(60), 1e-5);
        EXPECT_NEAR(feet().x, 1.7, 1e-3);
    }
}

TEST_P(Character, SteersAlongAWallTheNearerWayAtFullSpeed) {
    floor();
    fill({2, 0, -20}, {2, 2, 20});
    settings.wall_slide = WallSlide::steer;
    for (const float side : {-0.2f, 0.2f}) {
        put({1, 0, 0});
        run(0.5f, {4, 0, side});
        EXPECT_NEAR(step().z / tick, std::copysign(std::hypot(4, side), side), 0.01);
    }
    put({1, 0, 0});
    run(0.5f, {4, 0, 0});
    EXPECT_NEAR(std::abs(step().z / tick), 4, 0.01);
}

TEST_P(Character, ClimbsARampExactlyAtItsLimitEvenlyAndDoesNotCreep) {
    settings.max_slope = degrees(45);
    floor(3);
    for (const IVec3 way : {IVec3(1, 0, 0), IVec3(-1, 0, 0), IVec3(0, 0, 1), IVec3(0, 0, -1)}) {
        for (int i = 0; i < 40; ++i) {
            const IVec3 cell = way * (i + 2) + IVec3(0, i, 0);
            fill(cell, cell, prism(way - IVec3(0, 1, 0)));
            fill(cell - IVec3(0, 1, 0), cell - IVec3(0, 1, 0));
        }
        put({0.5, 0, 0.5});
        run(0.5f, Vec3(way * 4));
        for (const double height : {20, 39}) {
            run(0.2f, Vec3(way * 4));
            while (feet().y < height) {
                ASSERT_NEAR(glm::length(step()), 4 * std::sqrt(2) * tick, 1e-4);
                ASSERT_TRUE(character.grounded);
            }
            run(0.2f);
            const Point stood = feet();
            EXPECT_EQ(run_counting_air(10, {}), 0);
            EXPECT_LT(glm::distance(feet(), stood), 1e-4);
        }
    }
}

TEST_P(Character, CannotClimbWhatIsTooSteep) {
    settings.max_slope = degrees(40);
    floor();
    for (int i = 0; i < 4; ++i) fill({i, i, -9}, {i, i, 9}, prism({1, -1, 0}));
    put({-2, 0, 0});
    EXPECT_EQ(run_counting_air(2, {6, 0, 1}), 0);
    EXPECT_LT(feet().y, 0.001);
    put({2.5, 3, 0});
    run(2);
    EXPECT_LT(feet().y, 0.001);
}

TEST_P(Character, HugsCrestsAtARun) {
    floor();
    for (int i = 0; i < 4; ++i) {
        fill({i, i, -1}, {9 - i, i, 1});
        fill({i, i, -1}, {i, i, 1}, prism({1, -1, 0}));
        fill({9 - i, i, -1}, {9 - i, i, 1}, prism({-1, -1, 0}));
    }
    put({-4, 0, 0.5});
    run(0.2f, {8, 0, 0});
    double highest = 0;
    for (int i = 0; i < 130; ++i) {
        ASSERT_NEAR(step().x, 8 * tick, 1e-6);
        ASSERT_TRUE(character.grounded) << feet().x;
        ASSERT_NEAR(clearance(), 0, 1e-3);
        highest = std::max(highest, feet().y);
    }
    EXPECT_NEAR(highest, 4, 1e-3);
    EXPECT_NEAR(feet().y, 0, 1e-3);
}

TEST_P(Character, HoldsItsHeadingAcrossASlope) {
    for (int i = -10; i < 10; ++i)
        fill({i, i, -10}, {i, i, 9}, prism({1, -1, 0})), fill({i, i - 1, -10}, {i, i - 1, 9});
    for (const double heading : {30, 60, 90, 150}) {
        put({0, 0.2, 0});
        run(0.5f);
        const float angle = degrees(heading).radians;
        EXPECT_EQ(run_counting_air(2, Vec3(std::cos(angle), 0, std::sin(angle)) * 4.0f), 0);
        EXPECT_NEAR(glm::degrees(std::atan2(feet().z, feet().x)), heading, 0.1);
    }
}

TEST_P(Character, TakesStairsUpAndDownAtAnySpeedAngleAndRateButNotALedge) {
    settings.step_height_m = 0.3f;
    box({-9, -1, -30}, {30, 0, 30});
    for (int i = 0; i < 10; ++i) box({i * 0.3f, 0, -30}, {9, (i + 1) * 0.25f, 30});
    box({4.5f, 0, -30}, {9, 3, 30});
    for (const float rate : {30, 60, 240}) {
        for (const float speed : {0.5f, 6.0f}) {
            for (const Vec3 way : {Vec3(1, 0, 0), glm::normalize(Vec3(1, 0, 1))}) {
                SCOPED_TRACE(fmt::format("{} Hz, {} m/s, z {}", rate, speed, way.z));
                tick = 1 / rate;
                put({-0.5, 0, -10});
                EXPECT_EQ(run_counting_air(5.5f / way.x / speed, way * speed), 0);
                EXPECT_NEAR(feet().y, 2.5, 0.002);
                EXPECT_NEAR(feet().x, 4.2, 0.002);
                EXPECT_EQ(run_counting_air(6.5f / way.x / speed, -way * speed), 0);
                EXPECT_NEAR(feet().y, 0, 0.002);
            }
        }
    }
}

TEST_P(Character, StepsAsHighAsItsLimitAndNoHigher) {
    floor();
    box({1, 0, -2}, {5, 0.35f, 2});
    box({1, 0, 4}, {5, 0.37f, 8});
    put({0, 0, 0});
    EXPECT_EQ(run_counting_air(2, {3, 0, 0}), 0);
    EXPECT_GT(feet().x, 5.5);
    put({0, 0, 6});
    run(2, {3, 0, 0});
    EXPECT_NEAR(feet().x, 0.7, 0.002);
}

TEST_P(Character, WalksOverATriangleMeshWithRampsAndSteps) {
    const std::vector<Vec2> profile{{-3, 0},   {0, 0}, {2, 2}, {3, 2}, {3, 2.25f}, {3.03f, 2.3f},
                                    {4, 2.3f}, {4, 2}, {5, 2}, {8, 0}, {14, 0}};
    Shape mesh{.kind = ShapeKind::mesh};
    for (std::size_t i = 0; i + 1 < profile.size(); ++i) {
        const Vec3 a(profile[i], -2), b(profile[i], 2), c(profile[i + 1], 2), d(profile[i + 1], -2);
        mesh.points.insert(mesh.points.end(), {a, b, c, a, c, d});
    }
    add({.shape = mesh, .motion = Motion::fixed});
    for (const float speed : {0.7f, 7.0f}) {
        put({-2, 0, 0});
        EXPECT_EQ(run_counting_air(12 / speed, {speed, 0, 0}), 0);
        EXPECT_NEAR(feet().x, 10, 0.4);
        EXPECT_NEAR(feet().y, 0, 0.002);
    }
}

TEST_P(Character, SettlesInATrenchAndWalksAlongIt) {
    settings.max_slope = degrees(40);
    floor();
    fill({-1, 0, -20}, {-1, 0, 20}, prism({-1, -1, 0}));
    fill({0, 0, -20}, {0, 0, 20}, prism({1, -1, 0}));
    put({0, 0.3 * std::sqrt(2) - 0.3 - 0.05, 0});
    run(0.5f);
    EXPECT_GT(clearance(), -1e-3);
    EXPECT_LT(greatest_step_in(30), 1e-3);
    EXPECT_EQ(run_counting_air(2, {0.3f, 0, 4}), 0);
    EXPECT_GT(feet().z, 7.8);
}

TEST_P(Character, LeavesWhatItIsInByTheShortestWay) {
    floor();
    fill({0, 0, -5}, {5, 8, 5});
    box({-12, 0, -12}, {-9, 6, -6});
    const std::vector<std::pair<Point, Point>> cases{{{-3, -0.2, 0}, {-3, 0, 0}},  {{-3, -0.9, 0}, {-3, 0, 0}},
                                                     {{0.5, 0, 0}, {-0.3, 0, 0}},  {{4.5, 3, 0}, {6.3, 3, 0}},
                                                     {{3, 7, 0}, {3, 9, 0}},       {{-0.1, 4, 0}, {-0.3, 4, 0}},
                                                     {{-10, 0, -9}, {-8.7, 0, -9}}};
    for (const auto& [inside, outside] : cases) {
        put(inside);
        step();
        EXPECT_LT(glm::distance(feet(), outside), 0.01) << fmt::format("{} {} {}", feet().x, feet().y, feet().z);
    }
}

TEST_P(Character, ClimbsOutOfDeepRock) {
    fill({-20, -40, -20}, {20, -1, 20});
    put({0, -19, 0});
    step();
    EXPECT_NEAR(feet().y, 0, 1e-3);
}

TEST_P(Character, JumpsAsHighAsTheFormulaSaysAndStopsAtCeilings) {
    floor();
    for (const float speed : {3.0f, 5.0f, 12.0f}) {
        settings.jump_speed = speed;
        put({0, 0, 0});
        character.jump_pressed = true;
        EXPECT_NEAR(highest_in(3), speed * speed / (2 * 9.81), 0.002);
        EXPECT_TRUE(character.grounded);
    }
    fill({-2, 2, -2}, {2, 2, 2});
    character.jump_pressed = true;
    EXPECT_NEAR(highest_in(0.3f), 0.2, 1e-3);
    EXPECT_TRUE(character.grounded);
}

TEST_P(Character, JumpsWithinTheCoyoteTimeOnly) {
    fill({-5, -1, -2}, {-1, -1, 2});
    for (const int late : {5, 7}) {
        put({-2, 0, 0});
        run(0.1f, {4, 0, 0});
        while (character.grounded) step();
        for (int i = 0; i < late; ++i) step();
        EXPECT_EQ(character.falling, late == 7);
        character.jump_pressed = true;
        step();
        EXPECT_EQ(character.jumped, late == 5);
        character.jump_pressed = true;
        step();
        EXPECT_FALSE(character.jumped);
        run(0.2f);
    }
}

TEST_P(Character, RemembersAPressJustBeforeLanding) {
    floor();
    for (const double height : {0.3, 1.5}) {
        put({0, 2, 0});
        while (feet().y > height) step();
        character.jump_pressed = true;
        while (!character.grounded) step();
        step();
        EXPECT_EQ(character.jumped, height < 1);
    }
}

TEST_P(Character, AcceleratesByItsSetting) {
    floor();
    settings.acceleration = 4;
    put({0, 0, 0});
    run(0.5f, {6, 0, 0});
    EXPECT_NEAR(character.velocity.x, 2, 0.01);
}

TEST_P(Character, RidesAPlatformThatMovesAndTurns) {
    const BodyId platform = box({-3, -1, -3}, {3, 0, 3}, Motion::kinematic);
    put({2, 0, 0});
    step();
    float turned = 0;
    for (int i = 1; i <= 120; ++i) {
        const float t = i / 120.0f;
        const Vec3 centre(4 * t, -0.5f + 2 * std::sin(t * pi), 0);
        space.move_to(platform, {Point(origin) + Point(centre), glm::angleAxis(t * pi / 2, Vec3(0, 1, 0))}, tick);
        step();
        turned += character.turned;
        ASSERT_TRUE(character.grounded) << i;
        ASSERT_LT(glm::length(character.velocity), 0.05);
    }
    EXPECT_LT(glm::distance(feet(), Point(4, 0, -2)), 0.01);
    EXPECT_NEAR(turned, pi / 2, 0.01);
}

TEST_P(Character, LandsWhereItJumpedOnAMovingPlatform) {
    const BodyId platform = box({-1, -1, -1}, {1, 0, 1}, Motion::kinematic);
    space.set_velocity(platform, {3, 0, 0}, {});
    put({0, 0, 0});
    run(0.5f);
    character.jump_pressed = true;
    run(1.5f);
    EXPECT_TRUE(character.grounded);
    EXPECT_NEAR(feet().x, at(platform).x, 0.2);
}

TEST_P(Character, PushesLightBodiesAndNotHeavyOnes) {
    floor();
    const BodyId light = box({1, 0, -0.5f}, {2, 1, 0.5f}, Motion::dynamic, 10);
    const BodyId heavy = box({1, 0, 4.5f}, {2, 1, 5.5f}, Motion::dynamic, 500);
    put({0, 0, 0});
    run(2, {2, 0, 0});
    EXPECT_GT(at(light).x, 4);
    put({0, 0, 5});
    run(2, {2, 0, 0});
    EXPECT_NEAR(at(heavy).x, 1.5, 0.02);
    EXPECT_NEAR(feet().x, 0.7, 0.02);
}

TEST_P(Character, StandsStillOnACrateAndUnderAnother) {
    floor();
    const BodyId under = box({-0.5f, 0, -0.5f}, {0.5f, 1, 0.5f}, Motion::dynamic);
    const BodyId over = box({-0.5f, 6, -0.5f}, {0.5f, 7, 0.5f}, Motion::dynamic, 300);
    put({0, 1.2, 0});
    run(0.5f);
    EXPECT_EQ(run_counting_air(1, {}), 0);
    EXPECT_LT(glm::distance(feet(), Point(0, 1, 0)), 0.05);
    EXPECT_LT(glm::distance(at(under), Vec3(0, 0.5f, 0)), 0.02);
    EXPECT_NEAR(at(over).y, 3.3, 0.05);
}

TEST_P(Character, IsShovedByAMovingWallAndSqueezedOutWhenCrushed) {
    floor();
    fill({3, 0, -1}, {4, 3, 0});
    const BodyId wall = box({-2, 0, -1}, {-1, 3, 1}, Motion::kinematic);
    space.set_velocity(wall, {2, 0, 0}, {});
    put({0, 0, 0.5});
    EXPECT_EQ(run_counting_air(1, {}), 0);
    EXPECT_NEAR(feet().x, at(wall).x + 0.8, 0.01);
    run(1);
    EXPECT_GT(feet().z, 1.2);
    EXPECT_NEAR(feet().y, 0, 1e-3);
}

TEST_P(Character, IsStoppedByAnotherCharacter) {
    floor();
    CharacterState other{.owner = 9};
    teleport_character(other, space, Point(origin) + Point(2, 0, 0));
    must(step_character(other, settings, space, tick));
    put({0, 0, 0});
    run(1, {4, 0, 0});
    EXPECT_NEAR(feet().x, 1.4, 0.002);
}

TEST_P(Character, FloatsDivesAndLeapsOutOfWater) {
    fill({-9, -7, -9}, {9, -1, 9});
    fill({-4, -6, -4}, {3, -1, 4}, Cell::cube(must(world->define_material({.name = "water", .liquid = true}))));
    put({0, 3, 0});
    run(5);
    EXPECT_TRUE(character.swimming);
    EXPECT_FALSE(character.falling);
    EXPECT_NEAR(feet().y, -1.08, 0.02);
    run(1, {0, -9, 0});
    EXPECT_NEAR(character.velocity.y, -settings.swim_speed, 0.01);
    run(5, {5, 0, 0});
    character.jump_pressed = true;
    run(1, {3, 0, 0});
    EXPECT_TRUE(character.grounded);
    EXPECT_NEAR(feet().y, 0, 1e-3);
}

TEST_P(Character, FliesWithoutGravity) {
    settings.gravity = 0;
    put({0, 0, 0});
    run(1, {0, 3, 0});
    EXPECT_NEAR(feet().y, 3, 0.1);
}

TEST_P(Character, SurvivesAbsurdVelocities) {
    floor();
    fill({5, 0, -20}, {5, 3, 20});
    put({0, 0, 0});
    for (const float speed : {1e30f, std::numeric_limits<float>::infinity(), std::nanf("")}) run(1, {speed, 0, 0});
    EXPECT_NEAR(feet().x, 4.7, 1e-3);
}

}  // namespace
}  // namespace chamfer::test
