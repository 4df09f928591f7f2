// The path-finder's oracle is the character itself: whatever way is found, it has to be able to go.
#include <random>

#include "physics/yard.hpp"
#include "voxel/path.hpp"
#include "voxel/terrain/terrain.hpp"

namespace chamfer::test {
namespace {

struct PathWalking : testing::Test, Yard {
    std::mt19937 random{1};
    int steps_walked = 0;
    int jumps = 0;

    int between(int low, int high) { return low + static_cast<int>(random() % (high - low + 1)); }

    /// As the manual says to: toward each step, jumping if it says so, until standing near it.
    bool walk_to(const voxel::PathStep& to, float speed) {
        for (int i = 0; i < 180; ++i) {
            const Vec3 gap = to.position - feet(), way(gap.x, 0, gap.z);
            if (character.grounded && glm::length(way) < 0.25f && std::abs(gap.y) < 0.5f) return true;
            character.wanted = way * (speed / std::max(glm::length(way), 0.5f));
            character.jump_pressed = to.jump && character.grounded;
            must(step_character(character, settings, space, tick));
        }
        return false;
    }

    void walk_between_random_places(int count, int reach) {
        const auto place = [&] { return Vec3(between(-reach, reach), between(0, 12), between(-reach, reach)); };
        for (int i = 0; i < count; ++i) {
            const voxel::PathOptions options{.height = between(0, 3) == 0 ? 1 : 2, .nearest = true, .effort = 300};
            settings.height_m = options.height == 1 ? 0.9f : 1.8f;
            const float speed = between(0, 1) == 0 ? settings.walk_speed : settings.sprint_speed;
            const auto start = find_path(*world, place(), {}, {.height = options.height, .nearest = true, .effort = 1});
            if (!start) continue;
            // A game asks from wherever its creature has got to, which is seldom the middle of a cell.
            put(start->front().position + Point(0, 0.13, 0));
            run(0.4f, Vec3(between(-4, 4), 0, between(-4, 4)));
            run(0.05f);
            if (!character.grounded) continue;
            const Vec3 to = Vec3(feet()) + Vec3(between(-9, 9), between(-2, 6), between(-9, 9));
            const auto path = find_path(*world, feet(), to, options).value_or(std::vector<voxel::PathStep>());
            for (const voxel::PathStep& next : path) {
                const Point from = feet();
                if (!walk_to(next, speed)) {
                    ADD_FAILURE() << fmt::format("walk {} stuck at {} {} {}", i, feet().x, feet().y, feet().z)
                                  << ", on the way " << describe(from, next);
                    break;
                }
                ++steps_walked;
                jumps += next.jump;
            }
        }
    }

    void walk_through_heap_of_all_shapes() {
        floor(40);
        voxel::CellBox{{-20, 0, -20}, {20, 6, 20}}.each([&](const IVec3& at) {
            if (between(0, 99) >= std::max(45 - 15 * at.y, 10)) return fill(at, at, {});
            fill(at, at,
                 between(0, 3) == 0 ? Cell::cube(stone) : cell_with(voxel::all_parts()[between(0, 287)], stone));
        });
        walk_between_random_places(600, 20);
    }

    /// What a failure needs to be understood.
    std::string describe(const Point& from, const voxel::PathStep& to) const {
        std::string text = fmt::format("from {} {} {} to {} {} {}, jump {}, height {}\n", from.x, from.y, from.z,
                                       to.position.x, to.position.y, to.position.z, to.jump, settings.height_m);
        const IVec3 first = glm::floor(glm::min(from, to.position)), last = glm::floor(glm::max(from, to.position));
        voxel::CellBox{first - IVec3(0, 1, 0), last + IVec3(0, 2, 0)}.each([&](const IVec3& at) {
            const Cell cell = world->get(at);
            if (cell.empty()) return;
            const voxel::Part& part = part_of(cell, cell.a() == stone ? voxel::Half::a : voxel::Half::b);
            text += cell.split() ? fmt::format("{} {} {}: {} {}, heights {}, covers {::x}\n", at.x, at.y, at.z,
                                               choices(cell.shape())[std::to_underlying(cell.shape())],
                                               cell.a() == stone ? 'a' : 'b', part.heights, part.covers)
                                 : fmt::format("{} {} {}: cube\n", at.x, at.y, at.z);
        });
        return text;
    }
};

TEST_F(PathWalking, ACharacterCanFollowEveryPathOverHillsCavesAndWoods) {
    using namespace voxel;
    const TerrainSettings land{
        .seed = 3,
        .height = 2,
        .relief = {{.size = 40, .height = 10}, {.size = 30, .height = 5, .shape = ReliefShape::cliffs}},
        .layers = {{.material = "stone"}},
        .caves = Caves{.entrances = 0.5f},
        .trees = {{{.spacing = 8}, "stone", "stone"},
                  {{.spacing = 11}, "stone", "stone", Crown::cone, 10},
                  {{.spacing = 9}, "stone", "stone", Crown::bush, 3}}};
    must(world->apply(voxel::edit::SetGenerator{must(make_terrain(land, *world->materials()))}));
    walk_between_random_places(800, 60);
    EXPECT_GT(steps_walked, 3000);
    EXPECT_GT(jumps, 20);
}

TEST_F(PathWalking, ACharacterCanFollowEveryPathThroughHeapsOfRandomPrisms) {
    floor(40);
    voxel::CellBox{{-20, 0, -20}, {20, 6, 20}}.each([&](const IVec3& at) {
        if (between(0, 99) >= std::max(45 - 15 * at.y, 10)) return;
        fill(at, at, between(0, 3) == 0 ? Cell::cube(stone) : Cell(stone, voxel::air, between(0, 23)));
    });
    walk_between_random_places(600, 20);
    EXPECT_GT(steps_walked, 2000);
    EXPECT_GT(jumps, 100);
}

TEST_F(PathWalking, ACharacterCanFollowEveryPathThroughHeapsOfAllShapes) {
    walk_through_heap_of_all_shapes();
    EXPECT_GT(steps_walked, 2000);
    EXPECT_GT(jumps, 100);
}

TEST_F(PathWalking, SlopedGroundAndStairsTakeNoJump) {
    floor();
    for (int i = 0; i < 40; ++i) {
        const IVec3 top(between(-12, 12), between(0, 4), between(-12, 12));
        for (int down = 0; down <= top.y; ++down) fill(top - down, top + IVec3(down, -down, down));
    }
    must(smooth(*world, {{-20, 0, -20}, {20, 9, 20}}, voxel::Smoothing::slope));
    fill({30, 2, 0}, {34, 2, 0});
    for (int i = 0; i < 3; ++i) fill({24 + i, i, 0}, {29, i, 0});
    for (int i = 0; i < 3; ++i)
        fill({23 + i, i, 0}, {23 + i, i, 0}, Cell(stone, voxel::air, 0, voxel::CellShape::stair));
    const auto walk = [&](const Vec3& to, const voxel::PathOptions& options) {
        const auto path = find_path(*world, feet(), to, options);
        return path && std::ranges::all_of(*path, [&](const voxel::PathStep& next) { return walk_to(next, 4); });
    };
    put({-22, 0, -22});
    for (int i = 0; i < 20; ++i)
        ASSERT_TRUE(walk(Vec3(between(-20, 20), 9, between(-20, 20)), {.jump = 0, .drop = 0})) << i;
    EXPECT_FALSE(walk({33, 3, 0}, {.jump = 0}));
    settings.step_height_m = 0.5f;
    EXPECT_TRUE(walk({33, 3, 0}, {.jump = 0, .drop = 0, .step = 0.5f}));
    EXPECT_TRUE(walk({20, 0, 20}, {.jump = 0, .drop = 0, .step = 0.5f}));
    settings.step_height_m = 0.35f;
    EXPECT_TRUE(walk({33, 3, 0}, {}));
}

TEST_F(PathWalking, ACharacterCanFollowEveryPathAmongShelvesAtAnyHeight) {
    floor();
    std::vector<Cell> kinds{Cell::cube(stone), Cell::cube(stone)};
    for (const float bottom : {0.0f, 0.2f, 0.4f, 0.6f, 0.85f})
        for (const float depth : {0.3f, 1.0f})
            kinds.push_back(Cell::cube(must(
                world->define_material({.name = fmt::format("shelf {} {}", bottom, depth),
                                        .model = voxel::BlockModel{{{0, bottom, 0, 1, bottom + 0.15f, depth}}}}))));
    for (int i = 0; i < 900; ++i) {
        const IVec3 at(between(-15, 15), between(0, 3), between(-15, 15));
        fill(at, at, kinds[i % kinds.size()].with_rotation(voxel::rotation_about(1, between(0, 3))));
    }
    walk_between_random_places(300, 14);
    EXPECT_GT(steps_walked, 1000);
}

TEST_F(PathWalking, GoesRoundFencesAndDoorsAndOverRugsAndChests) {
    floor();
    const auto model = [&](const std::string& name, voxel::BlockModel boxes) {
        return Cell::cube(must(world->define_material({.name = name, .model = std::move(boxes)})));
    };
    const std::array kinds{model("fence", {{{0.4f, 0, 0.4f, 0.6f, 1, 0.6f}}, {{0.45f, 0.3f, 0, 0.55f, 0.9f, 0.4f}}}),
                           model("door", {{{0, 0, 0, 1, 1, 0.12f}}}), model("rug", {{{0, 0, 0, 1, 0.06f, 1}}}),
                           model("chest", {{{0.06f, 0, 0.06f, 0.94f, 0.9f, 0.94f}}})};
    for (int i = 0; i < 500; ++i) {
        const IVec3 at(between(-15, 15), 0, between(-15, 15));
        fill(at, at, kinds[i % 4].with_rotation(voxel::rotation_about(1, between(0, 3))));
    }
    walk_between_random_places(60, 12);
    EXPECT_GT(steps_walked, 250);
    EXPECT_GT(jumps, 0);

    // A shelf in the cell over a walker's feet closes a corridor, unless it is over the walker's head too.
    const Cell shelf = model("shelf", {{{0, 0, 0, 1, 0.15f, 1}}});
    fill({-22, 0, -3}, {-20, 3, 3});
    for (const int y : {0, 1, 2}) {
        fill({-21, 0, -2}, {-21, 2, 2}, {});
        fill({-21, y, 0}, {-21, y, 0}, shelf);
        EXPECT_EQ(find_path(*world, {-20.5, 0, -1.5}, {-20.5, 0, 2.5}).has_value(), y != 1) << y;
        EXPECT_TRUE(find_path(*world, {-20.5, 0, -1.5}, {-20.5, 0, 2.5}, {.height = 1})) << y;
    }

    // A corridor that a door closes in one turn, and only lines in the next.
    fill({20, 0, -3}, {22, 3, 3});
    fill({21, 0, -2}, {21, 1, 2}, {});
    for (int turn = 0; turn < 4; ++turn) {
        fill({21, 0, 0}, {21, 1, 0}, kinds[1].with_rotation(voxel::rotation_about(1, turn)));
        EXPECT_EQ(find_path(*world, {21.5, 0, -1.5}, {21.5, 0, 2.5}).has_value(), turn % 2 == 1);
    }
}

}  // namespace
}  // namespace chamfer::test
