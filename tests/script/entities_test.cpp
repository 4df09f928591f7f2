#include "core/log.hpp"
#include "reflect/json.hpp"
#include "support/lua_game.hpp"
#include "voxel/world.hpp"

namespace chamfer::test {
namespace {

TEST(Entities, FindGivesTheOldestOfANameThroughRenamingAndDestroying) {
    EXPECT_EQ(output_of(R"(
        local a, b, c = scene.spawn {}, scene.spawn { name = "bat" }, scene.spawn { name = "bat" }
        print(scene.find("bat") == b, scene.find("ba"), scene.find("bats"))
        a.name = "bat"
        print(scene.find("bat") == a)
        a.name = "a name that is too long to be kept inside its string"
        b:destroy()
        print(scene.find("bat") == c, scene.find(a.name) == a)
        c:destroy()
        print(scene.find("bat")))"),
              "true\tnil\tnil\ntrue\ntrue\ttrue\nnil\n");
}

constexpr std::string_view door =
    R"(local door = { fields = { speed = 2, way = vec3(0, 1, 0), label = { default = "door" } } }
    function door:load() print("load", self.entity.name, self.speed, self.way, self.label) end
    function door:update(dt) self.entity.transform.position = self.entity.transform.position + self.way * self.speed * dt end
    function door:destroy() print("destroy", self.entity.name) end
    return door)";

}  // namespace

TEST(Entities, ComponentsAreReadAndWrittenInPlace) {
    EXPECT_EQ(
        output_of(
            R"(local e = scene.spawn { name = "eye", transform = { position = vec3(0, 1.1, 0) }, camera = { fov = 50 } }
        e.camera.near = 0.5
        e.transform.rotation = vec3(0, 370, 0)
        print(e.transform.position.y, e.camera.fov, e.camera.near, e.transform.rotation.y, e.mesh, scene.find("eye") == e)
        e.mesh = { shape = "sphere" }
        e.camera = nil
        print(e.mesh.shape, e.camera))"),
        "1.1\t50.0\t0.5\t370.0\tnil\ttrue\nsphere\tnil\n");
}

TEST(Entities, AWrongWriteIsRefusedAndChangesNothing) {
    EXPECT_EQ(output_of(R"(local e = scene.spawn { camera = {} }
        print(pcall(function() e.camera.far = 0.05 end))
        print(pcall(function() e.camera = { fvo = 1 } end))
        print(pcall(scene.spawn, { camrea = {} })) assert(not pcall(function() e.transform.position = vec3(0 / 0) end))
        print(e.camera.far, #scene.all()))"),
              "false\tmain.lua:2: 'far' is not beyond 'near'; raise far, or lower near\n"
              "false\tmain.lua:3: camera.fvo: there is no such field; did you mean 'fov'?\n"
              "false\tmain.lua:4: scene.spawn, entity: there is no component called 'camrea'; did you mean 'camera'?\n"
              "4000.0\t1\n");
}

TEST(Entities, UsingADestroyedOneIsAnError) {
    const std::string start =
        "local e = scene.spawn {} local t = e.transform local child = scene.spawn { parent = e } e:destroy() ";
    EXPECT_EQ(output_of(start + "scene.spawn {} print(e.alive, child.alive)"), "false\tfalse\n");
    for (const char* use : {"x = e.transform", "x = t.position", "t:forward()", "e:destroy()", "child.name = 'a'"})
        EXPECT_CONTAINS(error_of(start + use), "this entity has been destroyed");
    EXPECT_CONTAINS(error_of("local a = scene.spawn {} a.parent = scene.spawn { parent = a }"), "its own ancestor");
}

TEST(Entities, EachSkipsThoseDestroyedOnTheWay) {
    EXPECT_EQ(output_of(R"(for i = 1, 4 do scene.spawn { camera = i ~= 2 and { fov = 10 * i } or nil } end
        for e, camera in scene.each("camera") do print(camera.fov) if e.id == 1 then scene.find(3):destroy() end end)"),
              "10.0\n40.0\n");
}

TEST(EntityScripts, RunWithTheirOwnFields) {
    LuaGame game;
    game.folder.write("door.lua", door);
    must(game.load(R"(a = scene.spawn { name = "a", script = { source = "door.lua" } }
        b = scene.spawn { name = "b", script = { source = "door.lua", fields = { speed = 6, way = { 1, 0, 0 } } } })"));
    must(game.step(30));
    EXPECT_EQ(game.text("a.script.speed = 0"), "");
    must(game.step(30));
    EXPECT_NEAR(game.number("a.transform.position.y"), 1, 1e-4);
    EXPECT_NEAR(game.number("b.transform.position.x"), 6, 1e-4);
    EXPECT_EQ(game.text("b:destroy()"), "");
    must(game.step());
    EXPECT_EQ(game.printed, "load\ta\t2\tvec3(0, 1, 0)\tdoor\nload\tb\t6\tvec3(1, 0, 0)\tdoor\ndestroy\tb\n");
}

TEST(EntityScripts, HearEventsAsDoListeners) {
    LuaGame game;
    game.folder.write("ear.lua", "return { on_ring = function(self, n) print('script', n) end }");
    must(game.load("scene.spawn { script = { source = 'ear.lua' } }:on('ring', function(n) print('listener', n) end)"));
    game.game().scene.events.push_back({{1}, "ring", {7}});
    must(game.step(2));
    EXPECT_EQ(game.printed, "listener\t7\nscript\t7\n");
}

TEST(SceneFiles, OfTheFirstVersionOpenWhole) {
    LuaGame game;
    game.folder.write("level.json", must(read_text(source_path("tests/formats/level-1.scene.json"))));
    game.folder.write("game.json", R"({"scene": "level.json"})");
    must(game.load("function game.load() eye = scene.find('eye') end"));
    EXPECT_EQ(game.text("eye.id, eye.parent.name, eye.camera.fov, scene.environment.time_of_day"),
              "9\tarm\t50.0\t17.5");
    EXPECT_NEAR(game.number("eye:world_position():distance(vec3(-1, 2, 3))"), 0, 1e-5);
    const voxel::World& world = game.game().scene.world;
    const voxel::MaterialId stone = must(world.materials()->find("stone"));
    EXPECT_EQ(world.get({0, 0, 5}), voxel::Cell::cube(stone));
    EXPECT_EQ(world.get({1, 0, 5}), voxel::Cell(stone, voxel::air, 10));
    EXPECT_TRUE(world.get({2, 0, 5}).empty());
}

TEST(SceneFiles, SaveWhatScriptsHoldAndKeepMisspeltFields) {
    LuaGame game;
    std::string warnings;
    const log::Listener listener([&](log::Level, std::string_view message) { warnings += message; });
    game.folder.write("door.lua", door);
    game.folder.write("a.json", R"({"entities": [{"id": 3, "name": "d", "script": {"source": "door.lua"},
        "camera": {"fvo": 20}, "lihgt": {"range": 2}}]})");
    must(game.load(R"(scene.load("a.json")[1].script.way = vec3(5, 6, 7) scene.save("one"))"));
    EXPECT_CONTAINS(warnings, "a.json: entity 'd', camera.fvo: there is no such field; did you mean 'fov'?");
    const std::string first = must(read_text(game.folder / "saves/one.scene.json"));
    EXPECT_EQ(must(parse_json(first))["entities"].at(0)["camera"]["fvo"], Value(20));
    EXPECT_EQ(must(parse_json(first))["entities"].at(0)["lihgt"]["range"], Value(2));

    must(game.load("assert(not scene.restore('none') and scene.restore('one')) scene.save('two')"));
    EXPECT_EQ(game.text("scene.find(3).script.way"), "vec3(5, 6, 7)");
    EXPECT_EQ(must(read_text(game.folder / "saves/two.scene.json")), first);
}

TEST(SceneFiles, APrefabGivesDefaultsAndChildrenToEachInstance) {
    LuaGame game;
    game.folder.write("cart.json", R"({"entities": [{"id": 1, "name": "cart", "camera": {"fov": 30, "near": 2}},
        {"id": 2, "name": "axle"}, {"id": 3, "name": "wheel", "parent": 2}]})");
    game.folder.write(
        "a.json",
        R"({"entities": [{"id": 2, "prefab": "cart.json", "camera": {"near": 3}}, {"id": 3, "name": "rock"}]})");
    must(game.load("scene.load('a.json') a, b = scene.find(2), scene.spawn { prefab = 'cart.json' }"));
    EXPECT_EQ(game.text("a.name, a.camera.fov, a.camera.near, b.camera.near, scene.find(3).name, #scene.all()"),
              "cart\t30.0\t3.0\t2.0\trock\t7");
    EXPECT_EQ(game.text("b:children()[1]:children()[1].name"), "wheel");
}

TEST(SceneFiles, BrokenOnesAreRefusedByNameAndLeaveNothingBehind) {
    LuaGame game;
    must(game.load("x = 1"));
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {R"({"entities": [{}, {"camera": {"fov": "wide"}}]})", "bad.json: entity, camera.fov: expected a number"},
             {R"({"entities": [{"id": 1}, {"id": 1}]})", "another entity has the same id"},
             {R"({"entities": [{"id": 1, "parent": 2}, {"id": 2, "parent": 1}]})", "its own ancestor"},
             {R"({"entities": [{"prefab": "bad.json"}]})", "nested more than 16 deep"},
             {R"({"entities": [{"mesh": {"texture": "gone.png"}}]})", "gone.png: there is no such file"},
             {R"({"entities": [], "blocks": {"palette": [{}], "rows": ["33554430 0 0: 0*9"]}})",
              "blocks.rows[1]: a run leaves the world"},
             {R"({"version": 3, "entities": []})", "later Chamfer"},
             {R"({"entities": [)", "bad.json:1: this is not valid JSON"}}) {
        game.folder.write("bad.json", text);
        EXPECT_CONTAINS(refusal(game.game().host.evaluate("scene.add('bad.json')")), cause);
        EXPECT_EQ(game.text("#scene.all()"), "0");
    }
}

}  // namespace chamfer::test
