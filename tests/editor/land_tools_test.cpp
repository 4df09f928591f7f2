#include "editor/editing.hpp"
#include "editor/model/blocks.hpp"
#include "editor/model/sculpting.hpp"
#include "editor/panels/box_editor.hpp"
#include "editor/view/picking.hpp"

namespace chamfer::test {
namespace {

using namespace editor;

class LandTools : public Editing {
protected:
    LandTools() { open(); }

    /// By a ray from above.
    [[nodiscard]] double top_at(double x, double z) const {
        workspace->sync();
        return hit_ground(workspace->world(), {{x, 60, z}, {0, -1, 0}})->position.y;
    }
    [[nodiscard]] std::string top_material(double x, double z) const {
        workspace->sync();
        return (*workspace->world().materials())[hit_ground(workspace->world(), {{x, 60, z}, {0, -1, 0}})->material]
            .name;
    }
    void lay_ground() const {
        must(build_box(*workspace, {{-20, 0, -20}, {19, 5, 19}}, {"stone"}));
        workspace->finish_gesture();
    }
    void touch(Sculpt how, int radius, int x, int z, int level = 0) const {
        must(sculpt(*workspace, {how, radius}, {x, std::lround(top_at(x + 0.001, z + 0.001)), z}, level, "wood"));
    }
};

TEST_F(LandTools, RaisedAndLoweredGroundHasNoUprightFaceAndUndoesInOneStep) {
    lay_ground();
    const scene::LevelBlocks before = workspace->documents.level().blocks();
    for (int i = 0; i < 4; ++i) touch(Sculpt::raise, 3, -5, 0);
    for (int i = 0; i < 2; ++i) touch(Sculpt::lower, 2, 8, 3);
    EXPECT_NEAR(top_at(-4.5, 0.5), 10, 1e-3);
    EXPECT_NEAR(top_at(8.5, 3.5), 4, 1e-3);
    EXPECT_EQ(top_material(-4.5, 0.5), "stone");
    for (int x = -16; x <= 16; ++x)
        for (int z = -10; z <= 10; ++z) {
            ASSERT_NEAR(top_at(x - 0.01, z + 0.3), top_at(x + 0.01, z + 0.3), 0.021) << x << " " << z;
            ASSERT_NEAR(top_at(x + 0.3, z - 0.01), top_at(x + 0.3, z + 0.01), 0.021) << x << " " << z;
        }
    workspace->undo();
    EXPECT_EQ(workspace->documents.level().blocks(), before);
}

TEST_F(LandTools, FlatteningAndSmoothingTakeAPeakDown) {
    lay_ground();
    for (int i = 0; i < 4; ++i) touch(Sculpt::raise, 1, 0, 0);
    touch(Sculpt::smooth, 4, 0, 0);
    EXPECT_NEAR(top_at(0.001, 0.002), 9, 0.01);
    for (int i = 0; i < 4; ++i) touch(Sculpt::flatten, 8, 0, 0, 6);
    for (int x = -5; x < 5; ++x) EXPECT_NEAR(top_at(x + 0.5, 0.3), 6, 1e-3);
}

TEST_F(LandTools, PaintAndScatterKeepToTheBrush) {
    lay_ground();
    touch(Sculpt::paint, 3, -10, 0);
    EXPECT_EQ(top_material(-11.5, 1.5), "wood");
    EXPECT_EQ(top_material(-12.5, 2.5), "stone");
    touch(Sculpt::scatter, 8, 8, 0);
    int count = 0;
    for (int x = -4; x < 20; ++x)
        for (int z = -12; z < 12; ++z) {
            if (top_at(x + 0.5, z + 0.5) < 6.5) continue;
            ++count;
            EXPECT_LE(std::hypot(x + 0.5 - 8, z + 0.5), 8);
        }
    EXPECT_NEAR(count, std::numbers::pi * 64 / 8, 12);
}

TEST_F(LandTools, AHillCanBeRaisedOnTheEmptyFloor) {
    for (int i = 0; i < 3; ++i) touch(Sculpt::raise, 2, 0, 0);
    EXPECT_NEAR(top_at(0.5, 0.5), 3, 1e-3);
    EXPECT_EQ(top_material(0.5, 0.5), "wood");
    EXPECT_EQ(workspace->documents.level().bounds().min.y, 0);
}

TEST_F(LandTools, ARoofRisesAsFarAsItIsFromItsEaves) {
    for (const bool has_gables : {false, true}) {
        must(build_roof(*workspace, {{0, 3, 0}, {9, 3, 5}}, "wood", has_gables));
        for (int i = 0; i < 17 * 11; ++i) {
            const double x = i % 17 * 0.7 - 0.83, z = std::floor(i / 17.0) * 0.7 - 0.61,
                         from_side = std::min(z + 1, 7 - z);
            ASSERT_NEAR(top_at(x, z), 3 + (has_gables ? from_side : std::min({from_side, x + 1, 11 - x})), 1e-3)
                << x << " " << z;
        }
        workspace->undo();
    }
}

TEST_F(LandTools, WhatIsBuiltBeforeAMirrorIsAlikeBehindIt) {
    for (const int twice_place : {0, 1}) {
        workspace->mirror = {0, twice_place};
        must(build_box(*workspace, {{2, 0, 0}, {5, 2, 1}}, {"stone", BrushShape::ramp, {1, 0, 0}}));
        for (const double x : {2.3, 3.6, 4.9}) {
            EXPECT_NEAR(top_at(x, 0.5), x - 2, 1e-3);
            EXPECT_NEAR(top_at(twice_place - x, 0.5), x - 2, 1e-3);
        }
        workspace->undo();
    }
}

TEST_F(LandTools, ASavedRegionIsTheSameForTheStampAndForLua) {
    must(build_roof(*workspace, {{1, 0, 1}, {4, 0, 3}}, "wood", false));
    const voxel::CellBox box{{0, 0, 0}, {5, 4, 4}};
    const std::string file = must(save_structure(*workspace, box, "小屋 1"));
    EXPECT_EQ(must(read_stamp(*workspace, file)).region.cells, must(workspace->world().copy(box)).cells);
    EXPECT_EQ(lua(fmt::format("table.concat(world.structure('{}'):codes(), ' ')", file)),
              lua("table.concat(world.copy(0, 0, 0, 5, 4, 4):codes(), ' ')"));
    EXPECT_CONTAINS(refusal(save_structure(*workspace, box, "小屋 1")), "already");
    EXPECT_FALSE(save_structure(*workspace, box, "../../out"));
}

TEST_F(LandTools, TheLandOfGameJsonFollowsEditsAndUndo) {
    Documents& documents = workspace->documents;
    documents.set(settings_file, {"land"}, must(parse_json(R"({"stone": "stone", "biomes": [{"name": "moor"}]})")));
    workspace->finish_gesture();
    EXPECT_EQ(lua("world.biome(0, 0).name"), "moor");
    documents.set(settings_file, {"land", "biomes", 0UZ, "name"}, "fen");
    workspace->finish_gesture();
    must(workspace->play());
    EXPECT_EQ(lua("world.biome(0, 0).name, world.get(0, -90, 0).a"), "fen\tstone");
    workspace->stop(true);
    workspace->undo();
    workspace->undo();
    EXPECT_EQ(lua("world.get(0, -90, 0)"), "nil");
}

TEST(BoxEditor, ABoxStaysInItsCellAndKeepsSomeThickness) {
    const voxel::ModelBox box{0.25f, 0, 0.25f, 0.75f, 0.5f, 0.75f};
    EXPECT_EQ(dragged_box(box, 0, -1, -2), (voxel::ModelBox{0.125f, 0, 0.25f, 0.75f, 0.5f, 0.75f}));
    EXPECT_EQ(dragged_box(box, 1, 1, -40), (voxel::ModelBox{0.25f, 0, 0.25f, 0.75f, 0.0625f, 0.75f}));
    EXPECT_EQ(dragged_box(box, 2, 0, 40), (voxel::ModelBox{0.25f, 0, 0.5f, 0.75f, 0.5f, 1}));
}

TEST_F(LandTools, AReplayIsInspectedAtAnyStepAndStopsAtItsEnd) {
    write_entities(R"({"id": 1, "name": "ball"})");
    folder.write(
        "main.lua",
        "function game.update() scene.spawn {}; scene.find('ball').transform.position = vec3(game.frame, 0, 0) end");
    {
        const auto run = must(sim::Session::open(jobs, must(sim::Project::open(folder.path())),
                                                 {.throwaway_saves = true, .record = folder / "a.replay"}));
        must(run->load({320, 180}));
        for (int i = 0; i < 9; ++i) must(run->step());
        must(run->finish({}));
    }
    must(open().play_replay("a.replay"));
    EXPECT_EQ(workspace->stage().session().replay_length(), 9);
    step(4);
    EXPECT_EQ(position(1).x, 4);
    step(20);
    EXPECT_EQ(lua("game.frame"), "9");
    EXPECT_TRUE(workspace->faults().empty());
}

}  // namespace
}  // namespace chamfer::test
