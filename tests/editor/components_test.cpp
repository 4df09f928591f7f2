// What the inspector and the handles make of particular components.
#include "editor/driving.hpp"
#include "editor/model/first_values.hpp"
#include "editor/model/name_lists.hpp"
#include "editor/view/grips.hpp"
#include "runtime/check.hpp"

namespace chamfer::test {
namespace {

using namespace editor;

class Components : public Editing {
protected:
    void pull(std::uint64_t entity, const Point& from, const Point& to, bool is_flat = false) const {
        const Rigging rigging = rigging_of(*workspace, {entity}, is_flat);
        const auto grip = std::ranges::find_if(rigging.grips | std::views::reverse, [&](const Grip& one) {
            return glm::distance(one.position, from) < 1e-3;
        });
        ASSERT_NE(grip, rigging.grips.rend()) << "no grip is at " << from.x << " " << from.y << " " << from.z;
        must(grip->pull(*workspace, {entity}, {to}));
        workspace->finish_gesture();
    }
    void switch_on(std::uint64_t entity, const char* component, const char* field) const {
        const Value first = first_field_value(*workspace, {entity}, component, {field});
        ASSERT_FALSE(first.is_null()) << field;
        set(entity, component, {field}, first);
    }
    /// Of a run of two seconds.
    [[nodiscard]] Vec3 rests_at(std::uint64_t entity) const {
        must(workspace->play());
        step(120);
        const Vec3 found = position(entity);
        EXPECT_EQ(workspace->faults(), std::vector<std::string>());
        workspace->stop(true);
        return found;
    }
};

TEST_F(Components, AHingeSwingsToTheLimitThatWasDraggedAboutTheAnchorThatWas) {
    write_entities(R"({"id": 1, "transform": {"position": [2, 9, 0]}, "body": {},
                       "joint": {"kind": "hinge", "axis": [0, 0, 1]}})");
    open();
    pull(1, {2, 9, 0}, {0, 9, 0});
    switch_on(1, "joint", "min");
    pull(1, {0, 8, 0}, {std::sqrt(3.0), 8, 0});
    EXPECT_EQ(workspace->written({1})["joint"]["min"].number_or(0), -30);
    EXPECT_LT(glm::distance(rests_at(1), Vec3(std::sqrt(3.0f), 8, 0)), 0.05f);
}

TEST_F(Components, ARopeIn2dIsAsLongAsItWasDragged) {
    write_entities(R"({"id": 1, "transform": {"position": [10, 20, 0]}},
        {"id": 2, "transform": {"position": [10, 60, 0]}, "body2d": {}, "joint": {"kind": "rope", "to": 1}})");
    open();
    switch_on(2, "joint", "length");
    EXPECT_NEAR(rests_at(2).y, 60, 0.5);
    set(2, "joint", {"length"}, 50);
    pull(2, {10, 70, 0}, {10, 100, 0}, true);
    EXPECT_NEAR(rests_at(2).y, 100, 0.5);
}

TEST_F(Components, ABody2dRestsOnTheSideAndTheCornerThatWereDragged) {
    write_entities(
        R"({"id": 1, "transform": {"position": [0, 100, 0]}, "body2d": {"motion": "static", "size": [200, 20]}},
                      {"id": 2, "body2d": {"upright": true}})");
    open();
    pull(1, {0, 90, 0}, {0, 70, 0}, true);
    EXPECT_NEAR(rests_at(2).y, 70 - 8, 1);
    switch_on(2, "body2d", "points");
    pull(2, {0, 8, 0}, {0, 30, 0}, true);
    EXPECT_EQ(workspace->written({2})["body2d"]["points"].list().size(), 5);
    EXPECT_NEAR(rests_at(2).y, 70 - 30, 1);
}

TEST_F(Components, AWalkerGoesWhereItsGoalWasDragged) {
    folder.write("main.lua", "function game.load() world.fill(-9, -1, -9, 9, -1, 9, 'stone') end");
    write_entities(R"({"id": 1, "transform": {"position": [0.5, 0, 0.5]}, "walker": {"speed": 5}})");
    open();
    switch_on(1, "walker", "goal");
    pull(1, {0.5, 0, -3.5}, {3.5, 0, 0.5});
    EXPECT_LT(glm::distance(rests_at(1), Vec3(3.5f, 0, 0.5f)), 0.3f);
}

TEST_F(Components, SwitchingASizeOnLeavesTheColliderAsItWas) {
    write_entities(R"({"id": 1, "transform": {"scale": [2, 3, 2]}, "mesh": {}, "body": {"motion": "static"}},
        {"id": 2, "transform": {"position": [9, 0, 0]}, "mesh": {}, "body": {"motion": "static", "shape": "sphere"}})");
    open();
    const auto tops = [&] {
        return lua(
            "physics.raycast(vec3(0, 9, 0), vec3(0, -1, 0), 20).distance, "
            "physics.raycast(vec3(9, 9, 0), vec3(0, -1, 0), 20).distance");
    };
    const std::string before = tops();
    for (const char* field : {"size", "offset", "radius", "height"})
        for (const std::uint64_t entity : {1, 2}) switch_on(entity, "body", field);
    EXPECT_EQ(tops(), before);
}

TEST_F(Components, LayersBiomesAndStructuresAreOffered) {
    write_json("game.json",
               R"({"scene": "main.scene.json", "land": {"stone": "stone", "biomes": [{"name": "moor"}]}})");
    write_entities(R"({"id": 1, "body2d": {"layer": "ghosts"}})");
    folder.write("huts/A.Structure.JSON", "{}");
    open();
    using List = std::vector<std::string>;
    EXPECT_EQ(list_names(*workspace, Names::layers, {}), (List{"default", "characters", "blocks", "ghosts"}));
    EXPECT_EQ(list_names(*workspace, Names::biomes, {}), List{"moor"});
    EXPECT_EQ(list_names(*workspace, Names::structures, {}), List{"huts/A.Structure.JSON"});
    EXPECT_EQ(first_component(*workspace, "block", Value::Table())["a"], "stone");
}

TEST_F(Components, AServerPlaysTheLandThatIsNotSavedYet) {
    write_json("game.json", R"({"scene": "main.scene.json", "server": "server.lua"})");
    folder.write("server.lua", "");
    open().documents.set(settings_file, {"land"},
                         must(parse_json(R"({"stone": "stone", "biomes": [{"name": "moor"}]})")));
    must(workspace->play());
    EXPECT_EQ(must(workspace->stage().evaluate("world.biome(0, 0).name", true)), "moor");
    workspace->documents.set(settings_file, {"land", "biomes", 0UZ, "name"}, "fen");
    step(5);
    EXPECT_EQ(must(workspace->stage().evaluate("world.biome(0, 0).name", true)), "fen");
    EXPECT_EQ(workspace->faults(), std::vector<std::string>());
}

TEST_F(Components, CheckingFindsWhatIsWrongWithAStructure) {
    write_entities("");
    const auto faults = [&](const char* size, const char* material) {
        folder.write("a.structure.json",
                     fmt::format(R"({{"version": 1, "size": {}, "palette": [{{"a": "{}"}}], "rows": ["1 0 0: 0"]}})",
                                 size, material));
        return runtime::check(jobs, folder.path(), {});
    };
    EXPECT_EQ(faults("[2, 1, 1]", "wood"), 0);
    EXPECT_EQ(faults("[2, 1, 1]", "wod"), 1);
    EXPECT_EQ(faults("[1, 1, 1]", "wood"), 1);
}

TEST(EditorFonts, TakeChineseJapaneseAndKoreanFromTheSystem) {
    if (present::SystemFonts().typeface_for(U'한') == nullptr) GTEST_SKIP() << "the system has no such font";
    Interface interface;
    must(interface.load_fonts());
    ImGui::GetIO().DisplaySize = {100, 100};
    ImGui::NewFrame();
    for (const Face face : {Face::regular, Face::bold, Face::code}) {
        push_face(face);
        for (const ImWchar letter : {u'门', u'と', u'한'}) {
            const ImFontGlyph* glyph = ImGui::GetFontBaked()->FindGlyphNoFallback(letter);
            ASSERT_NE(glyph, nullptr);
            EXPECT_NEAR(glyph->AdvanceX, 14, 1.5);
        }
        ImGui::PopFont();
    }
    interface.finish_frame();
}

}  // namespace
}  // namespace chamfer::test
