// What becomes of handles, references and families as entities come and go.
#include "core/log.hpp"
#include "reflect/json.hpp"
#include "sim/reloader.hpp"
#include "support/lua_game.hpp"

namespace chamfer::test {
namespace {

constexpr std::string_view door_scene = R"({"entities": [{"id": 1, "name": "door", "light": {}}]})";
constexpr std::string_view keeper = "return { fields = { friend = false, friends = {}, way = vec3(0, 0, 0) } }";

}  // namespace

TEST(EntityLife, WhatADyingFamilyAddsToItselfGoesWithIt) {
    LuaGame game;
    game.folder.write("drop.lua", R"(return { destroy = function(self)
        pcall(scene.spawn, { name = "loot", parent = chest, script = { source = "drop.lua" } })
        pcall(function() bystander.parent = chest end)
        pcall(function() chest.body = {} end)
    end })");
    must(game.load(R"(world.wrap { x = 64 }
        scene.spawn { name = "first" }
        chest, bystander = scene.spawn {}, scene.spawn {}
        scene.spawn { parent = chest, script = { source = "drop.lua" } }
        chest:destroy())"));
    must(game.step(2));
    EXPECT_EQ(game.text("#scene.all(), #scene.all('body'), physics.raycast(vec3(0, 5, 0), vec3(0, -1, 0), 9)"),
              "1\t0\tnil");
}

TEST(EntityLife, AHandleAndItsViewsStayDeadWhenAFileBringsItsIdBack) {
    LuaGame game;
    game.folder.write("next.json", door_scene);
    must(game.load(R"(goblin = scene.spawn { light = {} }
        glow = goblin.light
        scene.load("next.json")
        door = scene.find("door"))"));
    EXPECT_EQ(game.text("goblin.id == door.id, goblin == door, goblin.alive, door == scene.find(1)"),
              "true\tfalse\tfalse\ttrue");
    EXPECT_EQ(game.text("(pcall(function() glow.intensity = 7 end)), door.light.intensity ~= 7"), "false\ttrue");
    EXPECT_EQ(game.text("door.destroy(goblin), door.alive"), "nil\ttrue");
}

TEST(EntityLife, AHandleFromASaveFindsItsEntityOnceTheSceneIsRestored) {
    LuaGame game;
    must(game.load(R"(save.write("who", { scene.spawn { name = "hero" } }) scene.save("all"))"));
    must(game.load(R"(local hero = save.read("who")[1]
        print(hero.alive)
        scene.restore("all")
        print(hero.name, hero == scene.find("hero"))
        scene.restore("all")
        print(hero.alive))"));
    EXPECT_EQ(game.printed, "false\nhero\ttrue\ntrue\n");
}

TEST(EntityLife, RestoringKeepsTheHandlesOfTheLivingAndRevivesNoOther) {
    EXPECT_EQ(
        output_of(R"(local boss, hero = scene.spawn { name = "boss" }, scene.spawn { name = "hero", character = {} }
        scene.save("quick")
        boss:destroy()
        local later = scene.spawn { name = "later" }
        hero.transform.position = vec3(5, 0, 0)
        scene.restore("quick")
        print(hero.transform.position.x == 0, hero == scene.find("hero"), boss.alive, later.alive, scene.find("boss").name)
        hero:destroy()
        scene.restore("quick")
        print(hero.alive))"),
        "true\ttrue\tfalse\tfalse\tboss\nfalse\n");
}

TEST(EntityLife, AReferenceToADeadEntityIsNilAndIsNotSaved) {
    LuaGame game;
    game.folder.write("keeper.lua", keeper);
    game.folder.write("next.json", door_scene);
    must(game.load(R"(local hero, dog = scene.spawn {}, scene.spawn { name = "dog" }
        eye = scene.spawn { name = "eye", camera_rig = { target = hero },
                            script = { source = "keeper.lua", fields = { friend = hero, friends = { hero, dog } } } }
        hero:destroy()
        scene.save("after")
        scene.add("next.json"))"));
    EXPECT_EQ(game.text("scene.find(1).name, eye.camera_rig.target"), "door\tnil");
    const Value saved = must(read_json(game.folder / "saves/after.scene.json"))["entities"].at(1);
    EXPECT_TRUE(saved["camera_rig"]["target"].is_null());
    EXPECT_TRUE(saved["script"]["fields"]["friend"].is_null());
    EXPECT_EQ(
        game.text(
            "scene.restore('after'), #scene.find('eye').script.friends, scene.find('eye').script.friends[1].name"),
        "true\t1\tdog");
}

TEST(EntityLife, AScriptsReferencesFollowEntitiesThatGetNewIds) {
    LuaGame game;
    game.folder.write("keeper.lua", keeper);
    game.folder.write("pair.json", R"({"entities": [
        {"id": 1, "script": {"source": "keeper.lua", "fields": {"friend": {"$entity": 2}, "way": {"$vec3": [1, 2, 3]}}}},
        {"id": 2, "name": "dog"}]})");
    must(game.load(R"(scene.spawn {} scene.spawn {}
        local added, made = scene.add("pair.json"), scene.spawn { prefab = "pair.json" }
        print(added[1].script.friend == added[2], made.script.friend == made:children()[1], made.script.way.z))"));
    EXPECT_EQ(game.printed, "true\ttrue\t3.0\n");
}

TEST(EntityLife, AReloadedFileMayMakeAgainAnEntityThatAnotherRefersTo) {
    const auto level = [](std::string_view prefab) {
        return fmt::format(R"({{"entities": [{{"id": 1, "prefab": "{}"}},
            {{"id": 2, "name": "eye", "camera_rig": {{"target": 1}}}}]}})",
                           prefab);
    };
    LuaGame game;
    game.folder.write("a.json", R"({"entities": [{"name": "a"}]})");
    game.folder.write("b.json", R"({"entities": [{"name": "b"}]})");
    game.folder.write("level.json", level("a.json"));
    game.folder.write("game.json", R"({"scene": "level.json"})");
    must(game.load("function game.update() end"));
    sim::Reloader reloader(game.game());
    game.folder.write("level.json", level("./b.json"));
    EXPECT_TRUE(reloader.reload_changed());
    EXPECT_EQ(game.text("scene.find('eye').camera_rig.target.name"), "b");
}

TEST(EntityLife, ALoadThatFailsChangesNothing) {
    const auto faulty = std::to_array<std::pair<std::string_view, std::string_view>>({
        {R"({"model": {"source": "missing.glb"}})", "0 0 0: 0"},
        {R"({"camera": {"fov": "wide"}})", "0 0 0: 0"},
        {R"({"parent": 99})", "0 0 0: 0"},
        {R"({"prefab": "missing.json"})", "0 0 0: 0"},
        {R"({"body": {"shape": "hull"}})", "0 0 0: 0"},
        {R"({"script": {"source": "missing.lua"}})", "0 0 0: 0"},
        {R"({"script": {"source": "broken.lua"}})", "0 0 0: 0"},
        {"{}", "0 0 0: 0 7"},
    });
    for (const auto& [entity, row] : faulty)
        for (const std::string call : {"load", "add"}) {
            LuaGame game;
            game.folder.write("broken.lua", "return {");
            game.folder.write("bad.json", fmt::format(R"({{"environment": {{"time_of_day": 3}}, "entities": [{{}}, {}],
                "blocks": {{"palette": [{{"a": "stone", "b": "stone"}}], "rows": ["{}"]}}}})",
                                                      entity, row));
            must(game.load(
                "world.material { name = 'stone' } scene.environment.time_of_day = 10 hero = scene.spawn {}"));
            EXPECT_EQ(game.text("(pcall(scene." + call +
                                ", 'bad.json')), hero.alive, #scene.all(), "
                                "scene.environment.time_of_day, world.get(0, 0, 0)"),
                      "false\ttrue\t1\t10.0\tnil")
                << call << entity;
        }
}

TEST(EntityLife, AnAddedFileMayHangItsEntitiesOnThoseOfTheScene) {
    LuaGame game;
    game.folder.write("hat.json", R"({"environment": {"time_of_day": 3}, "entities": [{"id": 5, "parent": 1}]})");
    must(game.load("local hero = scene.spawn {} print(scene.add('hat.json')[1].parent == hero)"));
    EXPECT_EQ(game.printed, "true\n");
}

}  // namespace chamfer::test
