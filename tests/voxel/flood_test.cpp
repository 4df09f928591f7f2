#include "support.hpp"
#include "voxel/chunk_table.hpp"
#include "voxel/life/life.hpp"
#include "voxel/liquid/liquid_surface.hpp"
#include "voxel/store/world_file.hpp"

namespace chamfer::test {
namespace {

constexpr float one_step = 1.0f / steps_per_second;

struct Flooding : WorldTest {
    WorldFile file{*world};
    LivingArea living;
    Life life{*world, file, living, 1};
    MaterialId stream = define({.name = "stream", .liquid = true, .flow = Flow{.delay_s = one_step}});

    Flooding() { live_at(Point(0)); }

    MaterialId define(Material material) {
        const MaterialId id = must(world->define_material(std::move(material)));
        life.notice_materials();
        return id;
    }
    void live_at(const Point& centre) { living.move_to(std::array{Surroundings{centre, 30}}, world->wrap()); }
    void run(int steps) {
        for (int i = 0; i < steps; ++i) must(life.step());
    }
    void lay_floor() { must(world->fill({{-20, -1, -20}, {20, -1, 20}}, Cell::cube(stone))); }
    /// Of the liquid in a cell, or -1.
    [[nodiscard]] int state_at(const IVec3& at) const {
        const Cell cell = world->get(at);
        return cell.a() == stream ? cell.state() : cell.b() == stream ? cell.state_b() : -1;
    }
    [[nodiscard]] int wet_in(const CellBox& box) const {
        int count = 0;
        box.each([&](const IVec3& at) { count += state_at(at) >= 0; });
        return count;
    }
    /// One cell wide, along X.
    void lay_channel() {
        must(world->fill({{-1, -1, -1}, {12, 0, 1}}, Cell::cube(stone)));
        must(world->fill({{0, 0, 0}, {11, 0, 0}}, {}));
        must(world->set({0, 0, 0}, Cell::cube(stream)));
    }
};

constexpr CellBox floor_level{{-12, 0, -12}, {12, 0, 12}};

/// The rules as the manual gives them: every cell at every turn, and openings by probing the shapes' definitions.
struct PlainFlood {
    struct Place {
        Cell dry;
        int state = -1;
    };
    std::map<IVec3, Place, PositionOrder> places;
    int range = 7;
    bool renews = false;

    [[nodiscard]] int state(const IVec3& at) const { return places.contains(at) ? places.at(at).state : -1; }

    /// How far down the opening between two cells reaches, or 2 if there is none.
    [[nodiscard]] float sill(const IVec3& from, const IVec3& toward) const {
        if (!places.contains(from + toward)) return 2;
        float lowest = 2;
        for (const Vec3& point : eighth_middles(toward))
            if (matter_at(places.at(from).dry, point - Vec3(toward) * 0.01f) == air &&
                matter_at(places.at(from + toward).dry, point - Vec3(toward) * 0.99f) == air)
                lowest = std::min(lowest, point.y < 0.5f ? 0 : 0.5f);
        return lowest;
    }
    [[nodiscard]] bool goes_down(const IVec3& at, int own) const {
        return sill(at, {0, -1, 0}) < 2 && !(own == 0 && state(at - IVec3(0, 1, 0)) == 0);
    }

    void turn() {
        std::map<IVec3, std::vector<int>, PositionOrder> offers;
        std::map<IVec3, int, PositionOrder> sources_beside;
        for (const auto& [at, place] : places) {
            if (place.state < 0) continue;
            if (goes_down(at, place.state)) {
                offers[at - IVec3(0, 1, 0)].push_back(1);
                continue;
            }
            const float surface = 1 - static_cast<float>(place.state) / static_cast<float>(range + 1);
            for (const IVec3& way : {IVec3(1, 0, 0), {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}) {
                if (place.state == range || sill(at, way) >= surface) continue;
                offers[at + way].push_back(place.state + 1);
                sources_beside[at + way] += place.state == 0;
            }
        }
        for (const auto& [at, count] : sources_beside)
            if (renews && count >= 2 && !goes_down(at, 0)) offers[at].push_back(0);
        for (auto& [at, place] : places)
            if (place.state != 0) place.state = offers.contains(at) ? std::ranges::min(offers[at]) : -1;
    }
};

TEST_F(Flooding, FollowsAPlainModelTurnByTurnInRandomWorlds) {
    const CellBox room{{-4, -3, -4}, {3, 2, 3}};  // Eight chunks meet in it.
    int wettings = 0, in_cut_cells = 0;
    for (int round = 0; round < 6; ++round) {
        PlainFlood model{.range = std::array{7, 4, 12}[round % 3], .renews = round % 2 == 1};
        define({.name = "stream", .liquid = true, .flow = Flow{model.range, one_step, 1, model.renews}});
        must(world->fill(room.grown(1), Cell::cube(stone)));
        const auto change = [&](const IVec3& at) {
            const int kind = pick(0, 9);
            const Half open = pick(0, 1) ? Half::a : Half::b;
            const Cell cut = Cell(stone, stone, pick(0, 23), static_cast<CellShape>(pick(0, 5))).with(open, air);
            const Cell dry = kind < 4 ? Cell() : kind < 9 ? cut : Cell::cube(stone);
            const bool is_source = kind < 9 && pick(0, 19) == 0;
            model.places[at] = {dry, is_source ? 0 : -1};
            must(world->set(at, !is_source ? dry : dry.empty() ? Cell::cube(stream) : dry.with(open, stream)));
        };
        room.each(change);
        for (int turn = 0; turn < 24; ++turn) {
            for (int i = 0; turn % 6 == 5 && i < 25; ++i) change(pick_in(room));
            run(1);
            model.turn();
            for (const auto& [at, place] : model.places) {
                ASSERT_EQ(state_at(at), place.state)
                    << round << " " << turn << ": " << at.x << " " << at.y << " " << at.z;
                const auto drained = [&](Half half) { return world->get(at).material(half) == stone ? stone : air; };
                ASSERT_EQ(world->get(at)
                              .with_materials(drained(Half::a), drained(Half::b))
                              .with_state(Half::a, 0)
                              .with_state(Half::b, 0),
                          place.dry);
                wettings += place.state > 0;
                in_cut_cells += place.state > 0 && place.dry.split();
            }
        }
    }
    EXPECT_GT(wettings, 5000);
    EXPECT_GT(in_cut_cells, 2000);
}

TEST_F(Flooding, ASourceWets113CellsInItsOwnTimeAndAllDryWithoutIt) {
    define({.name = "stream", .liquid = true, .flow = Flow{}});
    lay_floor();
    must(world->set(IVec3(0), Cell::cube(stream)));
    run(14);
    EXPECT_EQ(wet_in(floor_level), 1);
    run(1);
    EXPECT_EQ(wet_in(floor_level), 5);
    run(200);
    EXPECT_EQ(wet_in(floor_level), 113);
    EXPECT_EQ(state_at({3, 0, -4}), 7);
    must(world->set(IVec3(0), {}));
    run(200);
    EXPECT_EQ(wet_in(floor_level), 0);
}

TEST_F(Flooding, ADiagonalWallHoldsItAndItStandsInTheWallsEmptyHalves) {
    lay_floor();
    for (int i = -10; i <= 10; ++i) must(world->set({i, 0, -i}, Cell(stone, air)));
    must(world->set({-1, 0, -1}, Cell::cube(stream)));
    run(20);
    floor_level.each([&](const IVec3& at) {
        if (at.x + at.z > 0) EXPECT_EQ(state_at(at), -1);
    });
    EXPECT_EQ(world->get(IVec3(0)), Cell(stone, stream, 0, CellShape::prism, 0, 2));
    EXPECT_TRUE(liquid_around(*world, {0.2, 0.1, 0.2}, 1));
    EXPECT_FALSE(liquid_around(*world, {0.8, 0.1, 0.8}, 1));
}

TEST_F(Flooding, AThinSheetDoesNotClimbASlab) {
    for (const int x : {4, 5}) {
        lay_channel();
        must(world->set({x, 0, 0}, Cell(stone, air, 0, CellShape::slab)));
        run(20);
        EXPECT_EQ(state_at({x, 0, 0}), x == 4 ? 4 : -1);
    }
}

TEST_F(Flooding, SharesACellWithAModelThatDoesNotCloseItsSide) {
    const MaterialId post = define({.name = "post", .model = BlockModel{.boxes = {{0.4, 0, 0.4, 0.6, 1, 0.6}}}});
    const MaterialId door = define({.name = "door", .model = BlockModel{.boxes = {{0, 0, 0, 0.2, 1, 1}}}});
    const MaterialId weed = define({.name = "weed", .solid = false, .model = "cross"});
    lay_channel();
    must(world->set({1, 0, 0}, Cell::cube(post, 9)));
    must(world->set({2, 0, 0}, Cell(stone, weed, 0, CellShape::slab)));
    must(world->set({4, 0, 0}, Cell::cube(door)));
    run(20);
    EXPECT_EQ(world->get({1, 0, 0}), Cell(post, stream, 0, CellShape::prism, 9, 1));
    EXPECT_EQ(world->get({2, 0, 0}), Cell(stone, stream, 0, CellShape::slab, 0, 2));
    EXPECT_EQ(state_at({4, 0, 0}), -1);
    must(world->set({4, 0, 0}, Cell::cube(door).with_rotation(rotation_about(1, 1))));
    run(20);
    EXPECT_EQ(state_at({5, 0, 0}), 5);
    must(world->set(IVec3(0), {}));
    run(20);
    EXPECT_EQ(world->get({1, 0, 0}), Cell::cube(post, 9));
}

TEST_F(Flooding, HardensWhereItMeetsAnotherLiquid) {
    const MaterialId lava =
        define({.name = "lava", .liquid = true, .flow = Flow{2, one_step, 1, false, {{"stream", "brick", "glass"}}}});
    lay_channel();
    must(world->set({9, 0, 0}, Cell::cube(lava)));
    run(20);
    EXPECT_EQ(world->get({7, 0, 0}), Cell::cube(brick));
    must(world->set({9, 1, 0}, Cell::cube(water)));
    run(5);
    EXPECT_EQ(world->get({9, 0, 0}), Cell::cube(lava));
    must(world->set({9, 1, 0}, Cell::cube(stream)));
    run(5);
    EXPECT_EQ(world->get({9, 0, 0}), Cell::cube(glass));

    define({.name = "lava", .liquid = true, .flow = Flow{2, one_step, 1, false, {{"stream", "brik"}}}});
    must(world->set({9, 0, 0}, Cell::cube(lava)));
    EXPECT_TRUE(refusal(life.step()).contains("material 'lava', flow.meets: there is no material 'brik'"));
}

TEST_F(Flooding, CrossesTheSeamOfAWorldThatWraps) {
    must(world->apply(edit::SetWrap{{32, 0, 64}}));
    live_at(Point(0));
    lay_floor();
    must(world->set(IVec3(0), Cell::cube(stream)));
    run(10);
    EXPECT_EQ(wet_in(floor_level), 113);
}

TEST_F(Flooding, WaitsWhereNothingLivesAndGoesOnAfterASave) {
    const Scratch folder;
    must(file.open(folder / "flood.world"));
    lay_floor();
    must(world->set(IVec3(0), Cell::cube(stream)));
    run(2);
    live_at({500, 0, 0});
    run(10);
    EXPECT_EQ(wet_in(floor_level), 13);
    live_at(Point(0));
    for (const int wet : {25, 41, 61, 85, 113}) {
        run(1);
        must(file.save());
        must(file.open(folder / "flood.world"));
        EXPECT_EQ(wet_in(floor_level), wet);
    }
}

TEST_F(Flooding, ASeaAtRestLeavesNoWorkAndLoadsNothing) {
    must(world->fill({{-41, -5, -41}, {41, 0, 41}}, Cell::cube(stone)));
    must(world->fill({{-40, -4, -40}, {40, 0, 40}}, Cell::cube(stream)));
    run(2);
    EXPECT_TRUE(must(world->records().keys("agenda")).empty());
    // Under a generator, each chunk that is read comes into memory.
    must(world->apply(edit::SetGenerator{make_hills(*world)}));
    const std::size_t in_memory = world->chunks().size();
    const std::uint64_t revision = world->journal().revision();
    run(100);
    EXPECT_EQ(world->journal().revision(), revision);
    EXPECT_EQ(world->chunks().size(), in_memory);
}

/// A spring on a shelf, from which ramps go down toward +X.
struct Chute : Flooding {
    Chute() {
        must(world->fill({{-4, -7, -1}, {14, 1, 1}}, Cell::cube(stone)));
        must(world->fill({{-3, 1, 0}, {13, 1, 0}}, {}));
        for (int x = 0; x < 14; ++x) must(world->fill({{x, std::max(-x, -5), 0}, {x, 0, 0}}, {}));
        for (int x = 0; x < 6; ++x) must(world->set({x, -x, 0}, Cell(stone, air, ramp_rotation({-1, 0, 0}))));
        must(world->set({-3, 1, 0}, Cell::cube(stream)));
        run(40);
    }
};

TEST_F(Chute, RunsDownRampsAsAnEvenSheetThatCarriesThings) {
    for (int tenth = 11; tenth < 49; tenth += 3) {
        const double x = tenth / 10.0, ramp = 1 - x;
        const std::optional<Immersion> in = immersion_at(*world, {x, ramp + 0.05, 0.5}, 2);
        ASSERT_TRUE(in) << x;
        EXPECT_NEAR(in->depth, 0.2, 1e-5) << x;
        EXPECT_TRUE(in->current == Vec3(1.5f, 0, 0)) << x;
        EXPECT_FALSE(immersion_at(*world, {x, ramp + 0.3, 0.5}, 2)) << x;
    }
    // It counts from 1 again at the foot, and its level is as the manual says.
    EXPECT_EQ(state_at({8, -5, 0}), 4);
    EXPECT_NEAR(immersion_at(*world, {8.5, -5, 0.5}, 2)->depth, 1 - 4 / 8.0, 1e-6);
}

TEST_F(Flooding, TheDrawnSurfaceIsClosedAndIsWhatSwimmersFeel) {
    must(world->fill({{-12, -6, -12}, {12, -5, 12}}, Cell::cube(stone)));
    for (int i = 0; i < 30; ++i) {
        const IVec3 corner = pick_in({{-6, -4, -6}, {4, 1, 4}});
        must(world->fill({{corner.x, -4, corner.z}, corner + IVec3(2, 0, 2)}, Cell::cube(stone)));
    }
    must(smooth(*world, {{-9, -4, 0}, {9, 3, 9}}, Smoothing::slope));
    for (const int x : {-5, 0, 5})
        for (const int z : {-5, 0, 5}) must(world->set({x, 6, z}, Cell::cube(stream)));
    run(60);

    int tops = 0, edges_met = 0;
    std::map<std::array<float, 4>, std::vector<Vec2>> edge_heights;
    chunks_of({IVec3(-1), IVec3(0)}).each([&](const IVec3& chunk) {
        const ChunkMesh mesh = Mesher().mesh(world->neighbourhood(chunk), *world->materials(), {.flows = true});
        for (std::size_t i = 0; i < mesh.faces.size(); ++i) {
            const Face face = mesh.faces[i];
            const IVec3 at = chunk * chunk_size + face.cell();
            if (face.material() != stream) continue;
            ASSERT_EQ(face.is_flow(), state_at(at) > 0);
            if (!face.is_flow() || face.flow_side() != top_side) continue;
            Vec3 middle(0);
            for (const FlowCorner& corner : mesh.flow_of(i)) middle += corner.position / 4.0f;
            // At the head of a ramp a sheet rises a little into the dry cell above, where it is only drawn.
            if (world->get(at).split() || middle.y < 0.02f || middle.y > 1) continue;
            ++tops;
            const auto in = immersion_at(*world, Point(at) + Point(middle) - Point(0, 0.01, 0), 2);
            ASSERT_TRUE(in) << middle.y;
            EXPECT_NEAR(in->depth, 0.01, 1e-5);
            for (int corner = 0; corner < 4; ++corner) {
                Vec3 from = Vec3(at) + mesh.flow_of(i)[corner].position;
                Vec3 to = Vec3(at) + mesh.flow_of(i)[(corner + 1) % 4].position;
                if (from.x + from.z > to.x + to.z) std::swap(from, to);
                auto& heights = edge_heights[{from.x + to.x, from.z + to.z, static_cast<float>(at.y)}];
                if (!heights.empty()) EXPECT_TRUE(heights[0] == Vec2(from.y, to.y));
                edges_met += static_cast<int>(heights.size());
                heights.emplace_back(from.y, to.y);
            }
        }
    });
    EXPECT_GT(tops, 50);
    EXPECT_GT(edges_met, 50);
}

TEST_F(Flooding, ItsMeshesAreAsIfMadeAfresh) {
    lay_floor();
    must(world->set({1, 3, 1}, Cell::cube(stream)));
    MeshStreamer streamer(jobs);
    Shown shown;
    for (int step = 0; step < 8; ++step) {
        run(1);
        shown.apply(streamer.update(world, Vec3(0), {}, true));
        Shown afresh;
        afresh.apply(MeshStreamer(jobs).update(world, Vec3(0), {}, true));
        ASSERT_TRUE(shown.meshes == afresh.meshes) << step;
    }
}

}  // namespace
}  // namespace chamfer::test
