#include "assets/texture.hpp"
#include "import/image.hpp"
#include "sim/reloader.hpp"
#include "support/lua_game.hpp"

namespace chamfer::test {

TEST(Reload, AViewerReadsItsFileOnceAndAgainWhenItIsSaved) {
    const Scratch folder;
    Jobs jobs(1);
    must(importer::write_png(folder / "a.png", Image::filled({3, 3})));
    const sim::Project project = must(sim::Project::open(folder / "a.png"));
    must(remove_file(folder / "a.png"));
    const auto session = must(sim::Session::open(jobs, project, {.throwaway_saves = true}));
    must(session->load({8, 8}));
    must(importer::write_png(folder / "a.png", Image::filled({5, 5})));
    EXPECT_TRUE(session->game().assets.reload_changed().at("a.png"));
    EXPECT_EQ(must(session->game().host.evaluate("assets.image(game.file).width")), "5");
}

TEST(Reload, RerunsTheTopLevelButNotLoadAndKeepsTheState) {
    const auto code = [](int stride) {
        return fmt::format(
            "function game.load() game.state.n = 100 scene.spawn {{}} end\n"
            "function game.update() game.state.n = game.state.n + {} end",
            stride);
    };
    LuaGame game;
    must(game.load(code(1)));
    sim::Reloader reloader(game.game());
    must(game.step(2));
    EXPECT_FALSE(reloader.reload_changed());

    game.folder.write("main.lua", "\nfunction game.update( end");
    EXPECT_FALSE(reloader.reload_changed());
    EXPECT_CONTAINS(reloader.faults().at("main.lua").message(), "main.lua:2:");
    must(game.step());

    game.folder.write("main.lua", code(10));
    EXPECT_TRUE(reloader.reload_changed());
    must(game.step());
    EXPECT_TRUE(reloader.faults().empty());
    EXPECT_EQ(game.text("game.state.n, #scene.all()"), "113\t1");
}

TEST(Reload, AChangedTitleShowsAndOtherwiseTheGamesOwnStays) {
    LuaGame game;
    game.folder.write("game.json", R"({"title": "First"})");
    must(game.load("function game.load() game.title = 'Level 1' end"));
    sim::Reloader reloader(game.game());
    game.folder.write("game.json", R"({"title": "First", "size": [64, 64]})");
    EXPECT_TRUE(reloader.reload_changed());
    EXPECT_EQ(game.game().status.title, "Level 1");
    game.folder.write("game.json", R"({"title": "Second"})");
    EXPECT_TRUE(reloader.reload_changed());
    EXPECT_EQ(game.game().status.title, "Second");
}

TEST(Reload, AModuleChangesInTheHandsOfThoseWhoHoldIt) {
    LuaGame game;
    game.folder.write("rules.lua",
                      "local M = {} function M.score() M.calls = (M.calls or 0) + 1 return 1 end return M");
    must(game.load("rules = require 'rules' rules.score()"));
    sim::Reloader reloader(game.game());
    game.folder.write("rules.lua",
                      "local M = {} function M.score() M.calls = (M.calls or 0) + 1 return 2 end return M");
    EXPECT_TRUE(reloader.reload_changed());
    EXPECT_EQ(game.text("rules.score(), rules.calls"), "2\t2");
}

TEST(Reload, AnEntitysScriptGetsNewCodeAndKeepsItsValues) {
    LuaGame game;
    game.folder.write("a.lua", "return { fields = { n = 0 }, update = function(self) self.n = self.n + 1 end }");
    must(game.load("e = scene.spawn { script = { source = 'a.lua', fields = { n = 50 } } }"));
    sim::Reloader reloader(game.game());
    must(game.step());
    game.folder.write("a.lua",
                      "return { fields = { n = 0, by = 7 }, update = function(self) self.n = self.n + self.by end }");
    EXPECT_TRUE(reloader.reload_changed());
    must(game.step());
    EXPECT_EQ(game.text("e.script.n"), "58");
}

TEST(Reload, AnImageChangesInPlaceUnlessItIsBroken) {
    LuaGame game;
    must(importer::write_png(game.folder / "a.png", Image::filled({2, 2})));
    must(game.load("e = scene.spawn { mesh = { texture = 'a.png' } } image = e.mesh.texture"));
    sim::Reloader reloader(game.game());
    game.folder.write("a.png", "not a picture");
    EXPECT_FALSE(reloader.reload_changed());
    EXPECT_CONTAINS(reloader.faults().at("a.png").message(), "a.png");
    EXPECT_EQ(game.text("image.width"), "2");
    must(importer::write_png(game.folder / "a.png", Image::filled({5, 2})));
    EXPECT_TRUE(reloader.reload_changed());
    EXPECT_EQ(game.text("image.width"), "5");
}

TEST(Reload, ASceneOrItsPrefabChangesOnlyWhatWasEdited) {
    LuaGame game;
    game.folder.write("game.json", R"({"scene": "a.json"})");
    game.folder.write("p.json", R"({"entities": [{"camera": {"fov": 30}}]})");
    game.folder.write("a.json", R"({"entities": [{"id": 1, "prefab": "p.json", "camera": {"near": 1}}, {"id": 2}]})");
    must(
        game.load("function game.load() e = scene.find(1) e.transform.position = vec3(9, 9, 9) e.camera.far = 77 end"));
    sim::Reloader reloader(game.game());
    game.folder.write("p.json", R"({"entities": [{"camera": {"fov": 40}}]})");
    game.folder.write("a.json",
                      R"({"entities": [{"id": 1, "prefab": "p.json"}, {"id": 5, "name": "new", "parent": 1}]})");
    EXPECT_TRUE(reloader.reload_changed());
    EXPECT_EQ(game.text("e.camera.fov, e.camera.near, e.camera.far, e.transform.position.x, scene.find(2), "
                        "scene.find(5).parent == e"),
              "40.0\t0.1\t77.0\t9.0\tnil\ttrue");
}

}  // namespace chamfer::test
