#include <thread>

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
            EXPECT_NEAR(glm::distance(edge.to, Vec3(9, 0, 0)), 1, 1e-4);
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
