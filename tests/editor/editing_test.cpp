#include "editor/editing.hpp"

#include "editor/model/blocks.hpp"
#include "editor/model/materials.hpp"
#include "editor/model/post_chain.hpp"
#include "scene/look.hpp"
#include "scene/scene_file.hpp"

namespace chamfer::test {
namespace {

using namespace editor;
using Source = Origin::Source;

constexpr const char* lamp =
    R"({"version": 1, "entities": [{"id": 1, "name": "lamp", "light": {"range": 4, "intensity": 2}}]})";

TEST_F(Editing, TellsWhichFileAValueComesFromAndMovesItBetweenThem) {
    write_json("lamp.prefab.json", lamp);
    write_entities(
        R"({"id": 1, "prefab": "lamp.prefab.json"}, {"id": 2, "name": "other", "prefab": "lamp.prefab.json"})");
    const std::string first = bytes();
    const auto origin = [&](const char* field) { return origin_of(*workspace, {1}, "light", {field}); };
    open();
    EXPECT_EQ(origin("color").source, Source::default_value);
    EXPECT_EQ(origin("range").file, "lamp.prefab.json");

    set(1, "light", {"range"}, 12);
    EXPECT_EQ(origin("range").file, scene_name);
    EXPECT_EQ(to_json(workspace->written({1})["light"], JsonLayout::compact), R"({"range":12})");
    revert_field(*workspace, {1}, "light", {"range"});
    workspace->finish_gesture();
    EXPECT_EQ(lua("scene.find('lamp').light.range"), "4.0");

    set(1, "light", {"range"}, 20);
    must(apply_to_prefab(*workspace, {1}, "light", {"range"}));
    workspace->finish_gesture();
    EXPECT_EQ(origin("range").source, Source::prefab);
    EXPECT_EQ(lua("scene.find('other').light.range"), "20.0");
    must(workspace->play());
    EXPECT_EQ(lua("scene.find('other').light.range"), "20.0");
    must(workspace->save());
    EXPECT_EQ(bytes(), first);
    EXPECT_CONTAINS(bytes("lamp.prefab.json"), R"("range": 20)");
}

TEST_F(Editing, ShowsAndSetsTheFieldsThatAScriptDeclares) {
    folder.write("s.lua", "return { fields = { speed = { default = 3, min = 0 }, way = vec3(1, 2, 3) } }");
    write_entities(R"({"id": 1, "name": "e", "script": {"source": "s.lua"}})");
    EXPECT_EQ(component_of(open(), {1}, "script")["fields"]["speed"], Value(3));
    EXPECT_EQ(origin_of(*workspace, {1}, "script", {"fields", "speed"}).file, "s.lua");
    set(1, "script", {"fields", "way", 1UZ}, 9);
    EXPECT_EQ(lua("scene.find('e').script.way == vec3(1, 9, 3)"), "true");
    EXPECT_EQ(to_json(workspace->written({1})["script"]["fields"], JsonLayout::compact), R"({"way":[1.0,9,3.0]})");
}

TEST_F(Editing, RefusesAValueThatTheComponentWouldNotTake) {
    write_entities(R"({"id": 1, "camera": {}, "mesh": {}})");
    EXPECT_CONTAINS(refusal(set_field(open(), {1}, "camera", {"near"}, 9000)), "'far' is not beyond 'near'");
    EXPECT_CONTAINS(refusal(set_field(*workspace, {1}, "mesh", {"texture"}, "none.png")), "none.png");
    EXPECT_FALSE(workspace->documents.is_modified());
}

TEST_F(Editing, ReparentingKeepsThePlaceInTheWorldAndRefusesALoop) {
    write_entities(R"({"id": 1, "transform": {"position": [5, 0, 0], "rotation": [0, 90, 0], "scale": [2, 2, 2]}},
                      {"id": 2, "transform": {"position": [1, 2, 3], "rotation": [10, 20, 30]}})");
    const WorldMatrix before = open().scene().world_matrix({2});
    must(reparent(*workspace, {2}, {1}));
    workspace->finish_gesture();
    EXPECT_EQ(workspace->scene().info({2})->parent, EntityId{1});
    for (int column = 0; column < 4; ++column)
        EXPECT_LT(glm::distance(workspace->scene().world_matrix({2})[column], before[column]), 1e-3);
    EXPECT_CONTAINS(refusal(reparent(*workspace, {1}, {2})), "inside itself");
}

TEST_F(Editing, ACopyRefersToItsOwnPartsAndNeverTakesAnIdFromLua) {
    folder.write("main.lua", "function game.load() scene.spawn { name = 'spawned' } end");
    write_entities(R"({"id": 1, "name": "hero"}, {"id": 2, "parent": 1, "camera": {}, "camera_rig": {"target": 1}})");
    open().selection = {{1}, {2}};
    must(paste(*workspace, copy_selected(*workspace)));
    workspace->finish_gesture();
    EXPECT_EQ(workspace->selection, std::vector{workspace->scene().named("hero 2")});
    EXPECT_EQ(workspace->written({4})["camera_rig"]["target"], Value(3));
    EXPECT_EQ(workspace->scene().info({4})->parent, EntityId{3});
    EXPECT_CONTAINS(refusal(paste(*workspace, "hello")), "no entities");
    must(workspace->save());
    EXPECT_FALSE(bytes().contains("spawned"));
}

TEST_F(Editing, APrefabMadeFromAnEntityLooksTheSame) {
    write_entities(R"({"id": 1, "name": "post", "transform": {"position": [3, 0, 0]}, "mesh": {}},
                      {"id": 2, "name": "bulb", "parent": 1, "transform": {"position": [0, 2, 0]}, "light": {}})");
    must(make_prefab(open(), {1}, "post.prefab.json"));
    workspace->finish_gesture();
    EXPECT_EQ(workspace->documents.scene()["entities"].list().size(), 1);
    EXPECT_EQ(position(workspace->scene().named("bulb").value), Vec3(3, 2, 0));
    workspace->undo();
    EXPECT_EQ(workspace->scene().named("bulb"), EntityId{2});
}

TEST_F(Editing, TuningChangesTheRunningGameAndCanBeKeptOrDropped) {
    write_entities(R"({"id": 1, "name": "ball", "transform": {"position": [0, 50, 0]}, "body": {}, "light": {}})");
    open();
    for (const bool keeps : {false, true}) {
        must(workspace->play());
        step(30);
        const float fallen = position(1).y;
        EXPECT_LT(fallen, 49.5);
        set(1, "light", {"range"}, 33);
        EXPECT_EQ(lua("scene.find('ball').light.range"), "33.0");
        EXPECT_EQ(position(1).y, fallen);
        workspace->stop(keeps);
        EXPECT_EQ(position(1).y, 50);
        EXPECT_EQ(lua("scene.find('ball').light.range == 33"), keeps ? "true" : "false");
        EXPECT_EQ(workspace->documents.is_modified(), keeps);
    }
}

TEST_F(Editing, ThePostChainFollowsItsEditsAndTheirUndoing) {
    const auto chain = [&] { return workspace->scene().look().post; };
    add_pass(open(), Value::Table{{"pass", "bloom"}});
    add_pass(*workspace, Value::Table{{"pass", "fxaa"}});
    move_pass(*workspace, 1, 0);
    workspace->finish_gesture();
    ASSERT_EQ(chain()->size(), 2);
    EXPECT_TRUE(std::holds_alternative<draw::Fxaa>(chain()->front()));
    must(workspace->play());
    EXPECT_EQ(chain()->size(), 2);
    workspace->stop(true);
    workspace->undo();
    EXPECT_FALSE(chain());
}

TEST_F(Editing, PlayingStoppingAndReloadingLeakNothing) {
    folder.write(
        "spin.lua",
        "local M = { fields = { rate = 2 } }\n"
        "function M:update(dt) self.entity.transform.rotation = vec3(0, game.time * self.rate, 0) end\nreturn M");
    // One triangle that slides for a second.
    const std::vector<float> numbers{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1};
    folder.write("slide.bin", {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(float)});
    folder.write(
        "slide.gltf",
        R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"name": "n", "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "buffers": [{"uri": "slide.bin", "byteLength": 44}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}, {"buffer": 0, "byteOffset": 36, "byteLength": 8}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                      {"bufferView": 1, "componentType": 5126, "count": 2, "type": "SCALAR"},
                      {"bufferView": 0, "componentType": 5126, "count": 2, "type": "VEC3"}],
        "animations": [{"name": "slide", "samplers": [{"input": 1, "output": 2}],
                        "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]})");
    write_entities(R"({"id": 1, "transform": {"position": [0, 3, 0]}, "body": {}, "mesh": {}},
                      {"id": 2, "transform": {"position": [2, 2, 0]}, "character": {}},
                      {"id": 3, "script": {"source": "spin.lua", "fields": {"rate": 5}},
                       "model": {"source": "slide.gltf"}, "animator": {"clip": "slide"}})");
    must(build_box(open(), {{-3, 0, -3}, {3, 0, 3}}, {"stone"}));
    must(workspace->save());
    const std::string first = bytes();
    workspace->selection = {{3}};
    std::size_t early = 0;
    for (int round = 1; round <= 100; ++round) {
        must(workspace->play());
        step(60);
        ASSERT_LT(position(1).y, 2);
        workspace->stop(true);
        workspace->reload_level();
        ASSERT_TRUE(workspace->faults().empty());
        if (round == 10) early = resident_memory_bytes();
    }
    EXPECT_LT(resident_memory_bytes(), early * 1.05);
    EXPECT_EQ(workspace->selection, std::vector<EntityId>{{3}});
    std::filesystem::remove(folder / scene_name);
    must(workspace->save());
    EXPECT_EQ(bytes(), first);
}

class RandomEdits : public Editing, public testing::WithParamInterface<int> {
protected:
    int below(int limit) { return static_cast<int>(random_() % limit); }
    IVec3 cell() { return {below(8), below(6), below(8)}; }

    void edit_entities() {
        Workspace& at = *workspace;
        const Value::List entities = at.documents.scene()["entities"].list();
        const auto any = [&] {
            return entities.empty() ? EntityId() : scene::id_of(entities[below(static_cast<int>(entities.size()))]);
        };
        const EntityId one = any();
        at.selection = {one};
        switch (below(11)) {
        case 0: create_entity(at, Value::Table{{"name", "new"}, {"prefab", "lamp.prefab.json"}}, one); break;
        case 1: rename_entity(at, one, fmt::format("n{}", below(99))); break;
        case 2: std::ignore = reparent(at, one, any()); break;
        case 3: duplicate_selected(at); break;
        case 4: delete_selected(at); break;
        case 5: add_component(at, one, "light"); break;
        case 6: remove_component(at, one, "light"); break;
        case 7:
            must(set_field(at, one, "transform", {"position", static_cast<std::size_t>(below(3))}, below(90) / 10.0));
            break;
        case 8: must(set_field(at, one, "light", {"range"}, below(9) + 1)); break;
        case 9: revert_field(at, one, "light", {"range"}); break;
        default: std::ignore = apply_to_prefab(at, one, "light", {"range"});
        }
    }

    void edit_level() {
        Workspace& at = *workspace;
        const Brush brush{below(3) == 0   ? ""
                          : below(2) == 0 ? "wood"
                                          : "stone",
                          static_cast<BrushShape>(below(brush_shape_count))};
        const voxel::CellBox box = voxel::CellBox::between(cell(), cell());
        switch (below(9)) {
        case 0: must(build_box(at, box, brush)); break;
        case 1: must(build_line(at, cell(), cell(), brush)); break;
        case 2: must(paint_half(at, cell(), voxel::Half::b, brush.material)); break;
        case 3: must(turn_prism(at, cell(), below(3), brush.facing)); break;
        case 4: must(smooth_box(at, box, voxel::Smoothing::fill)); break;
        case 5: must(paste_clipping(at, must(copy_box(at, box)), cell())); break;
        case 6: must(add_material(at.documents, {.name = unused_material_name(at.world(), "made")})); break;
        case 7: add_pass(at, Value::Table{{"pass", "bloom"}}); break;
        default: at.documents.set(scene_name, {"environment", "time_of_day"}, below(24));
        }
    }

    /// All that can be seen of the live scene.
    [[nodiscard]] std::string live() const {
        std::string text = to_json(scene::write_scene(workspace->scene()));
        voxel::CellBox{IVec3(-1), IVec3(16)}.each([&](const IVec3& at) {
            const scene::NamedCell named = scene::name_cell(workspace->world(), workspace->world().get(at));
            text += fmt::format("{}{}{},", named.a, named.b, named.rotation);
        });
        return text;
    }

private:
    std::mt19937 random_{static_cast<unsigned>(GetParam())};
};

TEST_P(RandomEdits, AllUndoneGiveBackTheFirstBytes) {
    folder.write("main.lua", "function game.load() world.fill(0, 0, 0, 7, 1, 7, 'stone') end");
    write_json("lamp.prefab.json", lamp);
    write_json("game.json", R"({"version": 1, "scene": "main.scene.json", "title": "T"})");
    write_json(scene_name,
               R"({"version": 1, "blocks": {"palette": [{"a": "wood", "b": "", "rotation": 3}], "rows": ["1 2 1: 0*4"]},
        "entities": [{"id": 3, "light": {"range": 2, "intensity": 3}, "name": "a"}, {"id": 8, "prefab": "lamp.prefab.json", "parent": 3}]})");
    const auto all_bytes = [&] {
        return bytes() + bytes("lamp.prefab.json") + bytes("game.json") + bytes("materials.json");
    };
    const std::string first_bytes = all_bytes(), first_live = (open(), live());
    for (int i = 0; i < 150; ++i) {
        below(2) == 0 ? edit_entities() : edit_level();
        if (below(3) > 0) workspace->finish_gesture();
        if (below(10) == 0) workspace->undo();
    }
    workspace->finish_gesture();
    ASSERT_EQ(workspace->faults(), std::vector<std::string>());
    must(workspace->save());
    const std::string last_bytes = all_bytes(), last_live = live();
    const std::size_t steps = workspace->documents.history.done().size();
    ASSERT_GT(steps, 40);

    while (workspace->can_undo()) workspace->undo();
    must(workspace->save());
    // A scene that has been saved with shapes keeps the version that they need.
    std::string undone = all_bytes();
    if (const std::size_t at = undone.find("\"version\": 2"); at != std::string::npos)
        undone[undone.find('2', at)] = '1';
    EXPECT_EQ(undone, first_bytes);
    EXPECT_EQ(live(), first_live);
    for (std::size_t i = 0; i < steps; ++i) workspace->redo();
    must(workspace->save());
    EXPECT_EQ(all_bytes(), last_bytes);
    EXPECT_EQ(live(), last_live);
    open();
    EXPECT_EQ(live(), last_live);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomEdits, testing::Range(1, 7));

}  // namespace
}  // namespace chamfer::test
