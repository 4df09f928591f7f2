#include <random>
#include <thread>

#include "../voxel/definitions.hpp"
#include "physics/yard.hpp"
#include "voxel/chunk_table.hpp"

namespace chamfer::test {
namespace {

class Bodies : public testing::Test, public Yard {
public:
    Bodies() { put({-20, 0, -20}); }

    [[nodiscard]] std::vector<bool> history(Owner first, Owner second) const {
        std::vector<bool> began;
        for (const Contact& contact : contacts)
            if (contact.first == first && contact.second == second) began.push_back(contact.began);
        return began;
    }
};

class Plain final : public voxel::Generator {
public:
    explicit Plain(voxel::MaterialId ground) : ground_(ground) {}
    [[nodiscard]] Result<> generate(const voxel::SampleBox& box, std::span<Cell> cells) const override {
        if (box.origin.y < 0) std::ranges::fill(cells, Cell::cube(ground_));
        return {};
    }
    [[nodiscard]] IVec2 heights(const voxel::SampleBox& /*box*/) const override { return {-64, -1}; }
    [[nodiscard]] Value description() const override { return "plain"; }

private:
    voxel::MaterialId ground_;
};

TEST_F(Bodies, EveryShapeComesToRestOnTheBlocks) {
    floor();
    const Shape pyramid{.kind = ShapeKind::hull,
                        .points = {{-1, -0.25f, -1}, {1, -0.25f, -1}, {1, -0.25f, 1}, {-1, -0.25f, 1}, {0, 1, 0}}};
    const std::vector<std::pair<Shape, float>> shapes{{{.size = {1, 0.6f, 1}}, 0.3f},
                                                      {{.kind = ShapeKind::sphere}, 0.5f},
                                                      {{ShapeKind::capsule, {0.6f, 2, 0.6f}, {0, 1, 0}}, 0},
                                                      {pyramid, 0.25f}};
    for (const auto& [shape, height] : shapes) {
        const BodyId body = add({.shape = shape, .placement = {{0, 3, 0}}, .upright = true});
        run(3);
        EXPECT_NEAR(at(body).y, height, 0.01);
        EXPECT_TRUE(space.asleep(body));
        space.remove(body);
    }
}

TEST_F(Bodies, ABallIsStoppedWhereEachPartBegins) {
    std::mt19937 random(1);
    std::uniform_real_distribution<float> within(0.01f, 0.99f);
    for (const voxel::Part& part : voxel::all_parts()) {
        const Cell cell = cell_with(part, stone);
        fill({0, 0, 0}, {0, 0, 0}, cell);
        const Vec3 from(within(random), 2, within(random));
        float clear = 1;
        while (clear < 2 && matter_at(cell, from - Vec3(0, clear + 1e-4f, 0)) != stone) clear += 0.002f;
        if (clear >= 2) continue;
        const float free = space.free_distance(from, 0.001f, {0, -1, 0}, 3);
        EXPECT_NEAR(free, clear, 0.01) << &part - voxel::all_parts().data();
        EXPECT_NEAR(must(space.shapecast({ShapeKind::sphere, Vec3(0.002f)}, {from}, {0, -1, 0}, 3)).value().distance,
                    free, 0.003);
    }
}

TEST_F(Bodies, ASleepingStackFallsWhenDugUnder) {
    floor();
    box({0.1f, 0, 0.1f}, {0.9f, 0.8f, 0.9f}, Motion::dynamic);
    const BodyId top = box({0.1f, 0.8f, 0.1f}, {0.9f, 1.6f, 0.9f}, Motion::dynamic);
    run(2);
    ASSERT_TRUE(space.asleep(top));
    fill({0, -1, 0}, {0, -1, 0}, {});
    run(2);
    EXPECT_NEAR(at(top).y, 0.2, 0.02);
}

TEST_F(Bodies, ACrateIsLiftedOutOfBlocksPlacedOverIt) {
    floor();
    const BodyId crate = box({0.2f, 0, 0.2f}, {0.8f, 0.6f, 0.8f}, Motion::dynamic);
    run(2);
    fill({-3, 0, -3}, {3, 1, 3});
    run(1);
    EXPECT_NEAR(at(crate).y, 2.3, 0.02);
}

TEST_F(Bodies, SlideAcrossSeamsWithoutTripping) {
    floor(45);
    const BodyId puck = add({.placement = {{-40, 0.5f, 0}}, .friction = 0, .damping = 0});
    space.set_velocity(puck, {10, 0, 1}, {});
    for (int i = 0; i < 450; ++i) ASSERT_NEAR((step(), at(puck).y), 0.5, 0.01);
    EXPECT_NEAR(space.velocity(puck).x, 10, 0.05);
}

TEST_F(Bodies, AFastOneDoesNotPassThroughAWall) {
    fill({30, -9, -9}, {30, 9, 9});
    const BodyId shot = add({.shape = {ShapeKind::sphere, Vec3(0.2f)}, .gravity_scale = 0});
    space.set_velocity(shot, {1e9f, 0, 0}, {});
    run(1);
    EXPECT_LT(at(shot).x, 30);
}

TEST_F(Bodies, CollideAcrossAWrappedEdgeAndSeeEditsInAnotherCopy) {
    must(world->apply(voxel::edit::SetWrap{{64, 0, 64}}));
    fill({0, -1, 0}, {63, -1, 63});
    const BodyId crate = box({127.7f, 1, -0.3f}, {128.3f, 1.6f, 0.3f}, Motion::dynamic);
    put({60, 0, 5});
    EXPECT_EQ(run_counting_air(2, {4, 0, 0}), 0);
    shift_character(character, space, {-64, 0, 0});
    EXPECT_NEAR(step().x, 4 * tick, 1e-6);
    EXPECT_NEAR(at(crate).y, 0.3, 0.01);
    fill({-1, -1, -1}, {0, -1, 0}, {});
    run(1);
    EXPECT_LT(at(crate).y, -2);
}

TEST_F(Bodies, NothingSinksIntoGroundThatIsLate) {
    must(world->apply(voxel::edit::SetGenerator{std::make_shared<Plain>(stone)}));
    world->chunks().set_delay(std::chrono::seconds(2));
    const BodyId crate = box({0, 0, 0}, {1, 1, 1}, Motion::dynamic);
    for (const float x : {8.0f, 520.0f}) {
        put({x, 1, 16});
        space.teleport(crate, {{x + 3, 1.5f, 16}});
        const auto ready = [&] {
            return static_cast<int>(space.ready()) + character_ready(character, settings, space) == 2;
        };
        EXPECT_FALSE(ready());
        for (int i = 0; i < 120; ++i) {
            while (!ready()) std::this_thread::sleep_for(std::chrono::milliseconds(20));
            step();
            ASSERT_GT(feet().y, -0.001);
            ASSERT_GT(at(crate).y, 0.47);
        }
        EXPECT_TRUE(character.grounded);
        EXPECT_NEAR(at(crate).y, 0.5, 0.01);
    }
}

TEST_F(Bodies, ReportAContactOnceThoughTheyFallAsleep) {
    floor();
    const BodyId crate = box({0, 1, 0}, {1, 2, 1}, Motion::dynamic);
    run(3);
    ASSERT_EQ(history(2, 0), std::vector{true});
    const Contact landing = *std::ranges::find(contacts, 2U, &Contact::first);
    EXPECT_NEAR(landing.speed, std::sqrt(2 * 9.81), 0.3);
    EXPECT_NEAR(landing.normal.y, 1, 1e-3);
    space.add_impulse(crate, {0, 100, 0});
    run(0.3f);
    EXPECT_EQ(history(2, 0), (std::vector{true, false}));
}

TEST_F(Bodies, ATriggerReportsWhoEntersAndLeavesAndStopsNobody) {
    floor();
    add({.shape = {.size = Vec3(2)}, .placement = {{0, 2, 0}}, .motion = Motion::fixed, .trigger = true});
    const BodyId crate = box({0, 4, 0.5f}, {0.4f, 4.4f, 0.9f}, Motion::dynamic);
    put({-3, 0, 0});
    EXPECT_EQ(run_counting_air(2, {3, 0, 0}), 0);
    EXPECT_EQ(history(2, 1), (std::vector{true, false}));
    EXPECT_EQ(history(3, 2), (std::vector{true, false}));
    EXPECT_NEAR(at(crate).y, 0.2, 0.01);
}

TEST_F(Bodies, AThinTriggerReportsWhateverPassesItWithinAStep) {
    const Shape gate{.size = {0.1f, 4, 4}}, ball{ShapeKind::sphere, Vec3(0.1f)};
    add({.shape = gate, .placement = {{2.5f, 0, 0}}, .motion = Motion::fixed, .trigger = true});
    const BodyId shot = add({.shape = ball, .gravity_scale = 0, .damping = 0});
    const BodyId wide = add({.shape = ball, .placement = {{0, 0, 2.2f}}, .gravity_scale = 0, .damping = 0});
    const BodyId bolt = add({.shape = ball, .placement = {{0, -1, 0}}, .motion = Motion::kinematic});
    const BodyId moved = add({.shape = ball, .placement = {{0, -1.5f, 0}}, .motion = Motion::kinematic});
    const BodyId blade = add({.shape = gate, .placement = {{0, 0, 50}}, .motion = Motion::kinematic, .trigger = true});
    add({.shape = ball, .placement = {{3.5f, 0, 50}}, .gravity_scale = 0});
    for (const BodyId body : {shot, wide, bolt, blade}) space.set_velocity(body, {60, 0, 0}, {});
    settings.gravity = 0;
    put({0, 0.5, -1});
    character.drive = {100, 0, 0};
    character.wanted = {100, 0, 0};
    step();
    space.teleport(moved, {{9, -1.5f, 0}});
    run(0.2f, {100, 0, 0});
    for (const auto [first, second] : {std::array<Owner, 2>{3, 2}, {5, 2}, {2, 1}, {8, 7}})
        EXPECT_EQ(history(first, second), (std::vector{true, false})) << first;
    EXPECT_TRUE(history(4, 2).empty());
    EXPECT_TRUE(history(6, 2).empty());
    EXPECT_NEAR(std::ranges::find(contacts, 3U, &Contact::first)->position.x, 2.45, 0.01);
}

TEST_F(Bodies, ANewOwnerOfAnOldNameHasContactsOfItsOwn) {
    floor();
    const BodyDescription crate{.placement = {{0, 0.5f, 0}}, .owner = 9, .life = 1};
    const BodyId first = must(space.add(crate));
    run(0.1f);
    space.remove(first);
    BodyDescription again = crate;
    again.life = 2;
    must(space.add(again));
    run(0.1f);
    std::vector<std::pair<bool, std::uint64_t>> heard;
    for (const Contact& contact : contacts)
        if (contact.first == 9) heard.emplace_back(contact.began, contact.first_life);
    EXPECT_EQ(heard, (decltype(heard){{true, 1}, {false, 1}, {true, 2}}));
}

TEST_F(Bodies, AChangedBodyActsAsIfMadeSo) {
    floor();
    BodyDescription crate{.placement = {{0, 3, 0}}, .motion = Motion::fixed};
    const BodyId body = add(crate);
    run(0.5f);
    EXPECT_EQ(at(body).y, 3);
    crate = {.shape = {.size = Vec3(2)}, .placement = crate.placement, .mass_kg = 4, .damping = 0};
    must(space.change(body, crate));
    run(3);
    EXPECT_NEAR(at(body).y, 1, 0.01);
    crate.friction = 0;
    crate.mass_kg = 8;
    space.tune(body, crate);
    space.add_impulse(body, {16, 0, 0});
    run(1);
    EXPECT_NEAR(at(body).x, 2, 0.02);
    EXPECT_EQ(history(2, 0), std::vector{true});
    crate.shape.kind = ShapeKind::mesh;
    EXPECT_CONTAINS(refusal(space.change(body, crate)), "use a hull");
    crate.layers.meets = ~Layers::blocks;
    space.tune(body, crate);
    run(1);
    EXPECT_LT(at(body).y, -3);
}

TEST_F(Bodies, AnEditRemakesOnlyTheGroundNearIt) {
    floor(200);
    for (int x = -160; x <= 160; x += 32) box({x + 3.5f, 0, 3.5f}, {x + 4.5f, 1, 4.5f}, Motion::dynamic);
    run(2);
    const std::size_t before = space.ground_builds();
    fill({2, 0, 2}, {2, 0, 2});
    fill({16, 0, 100}, {16, 0, 100});
    run(1);
    EXPECT_EQ(space.ground_builds(), before + 1);
}

TEST_F(Bodies, PassThroughLayersThatEitherIgnores) {
    floor();
    const std::uint32_t ghosts = must(space.layer("ghosts"));
    add({.shape = {.size = {9, 1, 9}},
         .placement = {{0, 2, 0}},
         .motion = Motion::fixed,
         .layers = {.meets = ~ghosts}});
    const BodyId ghost = add({.placement = {{0, 4, 0}}, .layers = {.on = ghosts}});
    const BodyId crate = add({.placement = {{2, 4, 0}}});
    const BodyId mole = add({.placement = {{9, 1, 0}}, .layers = {.meets = ~Layers::blocks}});
    run(2);
    EXPECT_NEAR(at(ghost).y, 0.5, 0.01);
    EXPECT_NEAR(at(crate).y, 3, 0.01);
    EXPECT_LT(at(mole).y, -5);
}

TEST_F(Bodies, QueriesSeeBodiesAndBlocksAlike) {
    fill({100, -3, -3}, {104, 3, 3});
    const BodyId wall = box({10, -2, -2}, {11, 2, 2});
    const Shape ball{.kind = ShapeKind::sphere};
    for (const auto& [filter, owner, x] : {std::tuple{Filter{}, 2U, 10.0f}, {Filter{.except = wall}, 0U, 100.0f}}) {
        const Hit ray = space.raycast({}, {1, 0, 0}, 200, filter).value();
        const Hit cast = must(space.shapecast(ball, {}, {1, 0, 0}, 200, filter)).value();
        for (const Hit& hit : {ray, cast}) {
            EXPECT_EQ(hit.owner, owner);
            EXPECT_NEAR(hit.position.x, x, 1e-2);
            EXPECT_NEAR(hit.normal.x, -1, 1e-2);
        }
        EXPECT_NEAR(ray.distance, x, 1e-3);
        EXPECT_NEAR(cast.distance, x - 0.5f, 1e-2);
        EXPECT_NEAR(space.free_distance({}, 0.5f, {1, 0, 0}, 200, filter), x - 0.5f, 1e-3);
        EXPECT_EQ(must(space.overlap(ball, {{x - 0.4f, 0, 0}}, filter)), std::vector<Owner>{owner});
        EXPECT_TRUE(must(space.overlap(ball, {{x - 0.6f, 0, 0}}, filter)).empty());
    }
    EXPECT_EQ(must(space.overlap(ball, {{102, 0, 0}})), std::vector<Owner>{0});
    EXPECT_FALSE(space.raycast({}, {1, 0, 0}, 9));
}

TEST_F(Bodies, OutlinesLieOnTheShapes) {
    add({.shape = {.size = {2, 4, 6}, .offset = {0, 2, 0}}, .motion = Motion::fixed});
    add({.shape = {ShapeKind::sphere, Vec3(2)}, .placement = {{9, 0, 0}}, .motion = Motion::kinematic});
    Bounds box;
    for (const OutlineEdge& edge : space.outlines()) {
        if (edge.motion == Motion::fixed)
            box.add(edge.from);
        else
            EXPECT_NEAR(glm::distance(edge.to, Point(9, 0, 0)), 1, 1e-4);
    }
    EXPECT_EQ(box.min, Vec3(-1, 0, -3));
    EXPECT_EQ(box.max, Vec3(1, 4, 3));
}

TEST_F(Bodies, RefuseShapesThatCannotWork) {
    EXPECT_CONTAINS(refusal(space.add({.shape = {.kind = ShapeKind::mesh}})), "use a hull");
    EXPECT_CONTAINS(refusal(space.add({.shape = {.kind = ShapeKind::hull}})), "cannot be built");
    EXPECT_CONTAINS(refusal(space.add({.shape = {.size = Vec3(1e9f)}})), "larger than");
}

TEST(CratePile, SettlesIdenticallyWhateverIsAskedMeanwhile) {
    const auto settle = [](bool ask) {
        Yard yard;
        yard.floor();
        std::vector<BodyId> crates(40);
        for (int i = 0; i < 40; ++i) crates[i] = yard.add({.placement = {{i % 3 * 0.4f, 3 + i * 1.1f, i % 5 * 0.2f}}});
        for (int i = 0; i < 300; ++i) {
            if (ask && yard.space.ready()) must(yard.space.overlap({}, {{i * 0.1f, 0, 0}}));
            yard.step();
        }
        std::vector<Vec3> places;
        places.reserve(crates.size());
        for (const BodyId crate : crates) places.push_back(yard.at(crate));
        return places;
    };
    EXPECT_EQ(settle(false), settle(true));
}

}  // namespace
}  // namespace chamfer::test
