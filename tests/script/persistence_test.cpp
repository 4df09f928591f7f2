// world.state, persistent entities and the shelf of saved worlds, over several runs of a game.
#include "core/log.hpp"
#include "import/image.hpp"
#include "support/lua_game.hpp"

namespace chamfer::test {
namespace {

constexpr std::string_view sheep_script = R"(
    local sheep = { fields = { wool = 1, friend = false, bag = {} } }
    function sheep:load(is_back) io.write(is_back and "back " or "new ") end
    function sheep:unload() io.write("unload ") end
    function sheep:destroy() io.write("destroy ") end
    return sheep)";

struct Keeping : testing::Test, LuaGame {
    Keeping() { folder.write("sheep.lua", sheep_script); }

    /// Ends the run that is going as a game that quits does, and starts another with an anchor called `post`.
    void start(std::string_view code = "", std::string_view before_opening = "") {
        if (session) std::ignore = session->finish({});
        printed.clear();
        must(load(fmt::format(R"(world.material {{ name = "stone" }} {}
            post = scene.spawn {{ anchor = {{ radius = 20 }} }}
            existed = world.open("farm")
            function sheep(name, x, more)
                local entity = more or {{}}
                entity.name, entity.persistent, entity.script = name, {{}}, {{ source = "sheep.lua" }}
                entity.transform = {{ position = vec3(x, 5, 0) }}
                return scene.spawn(entity)
            end
            {})",
                              before_opening, code)));
    }

    void walk_to(int x) const {
        run(fmt::format("post.transform.position = vec3({}, 0, 0)", x));
        must(step());
    }
    void run(const std::string& code) const { must(game().host.evaluate(code)); }
    [[nodiscard]] std::string refused(const std::string& code) const { return refusal(game().host.evaluate(code)); }
    /// Ends the run with no save, as a kill would.
    void abandon() { session.reset(); }
};

TEST_F(Keeping, TheStateIsOneTableThatFollowsTheWorld) {
    start("state.day, state.at = 3, { vec3(1, 2, 3), [7] = 0.5 }", "state = world.state state.early = true");
    start("", "state = world.state state.dropped = true");
    EXPECT_EQ(text("state == world.state, state.day, state.at[1].z, state.at[7], state.early, state.dropped"),
              "true\t3\t3.0\t0.5\ttrue\tnil");
    EXPECT_EQ(text("world.open('other'), next(state)"), "false\tnil");
    run("world.open('farm') world.state = { day = 4 } world.close()");
    EXPECT_EQ(text("next(world.state), world.open('farm'), world.state.day"), "nil\ttrue\t4");
    run("world.clear() world.save() world.open('farm')");
    EXPECT_EQ(text("next(world.state)"), "nil");
}

TEST_F(Keeping, WhatCannotBeSavedIsNamedAndTheLastSaveStands) {
    start("world.state.day = 1 ewe = sheep('ewe', 0) world.save() world.set(0, 0, 0, 'stone')");
    EXPECT_CONTAINS(refused("world.state.a = { { go = print } } world.save()"), "world.state.a[1].go is a function");
    EXPECT_CONTAINS(refused("world.state.a = {} world.state.a.b = world.state world.save()"),
                    "world.state.a.b is world.state, and a table that contains itself");
    EXPECT_CONTAINS(refused("world.state.a = nil ewe.script.bag[2] = print world.save()"),
                    "ewe), self.bag[2] is a function");
    EXPECT_FALSE(session->finish({}));
    abandon();
    start();
    EXPECT_EQ(text("world.state.day, world.get(0, 0, 0), #scene.find('ewe').script.bag"), "1\tnil\t0");
}

TEST_F(Keeping, ASaveInTheBackgroundThatCannotBeMadeStopsTheStep) {
    start("world.state.reward = print function game.update() world.save_soon() end");
    EXPECT_CONTAINS(refusal(step()), "world.state.reward is a function");
}

TEST_F(Keeping, AnErrorNeverSavesHalfAStep) {
    for (const char* slip : {"function game.update() dig() end", "function game.close() dig() end", "game.load = dig",
                             "function game.update() save.write('options', {}) dig() end"}) {
        start("world.set(0, 0, 0, 'stone') world.state.pocket = 0");
        must(session->finish({}));
        const Result<> loaded = load(fmt::format(R"(world.material {{ name = "stone" }} world.open("farm")
            local function dig() world.set(0, 0, 0, nil) error("slip") world.state.pocket = 1 end {})",
                                                 slip));
        EXPECT_CONTAINS(refusal(session->finish(loaded.and_then([&] { return step(); }))), "slip");
        abandon();
        start();
        EXPECT_EQ(text("world.get(0, 0, 0).a, world.state.pocket"), "stone\t0") << slip;
    }
}

TEST_F(Keeping, NorDoesOneInARuleOfAGameThatHasNothingButCells) {
    const std::string opening = R"(world.material { name = "stone" } world.open("farm") )";
    must(load(opening + R"(world.set(0, 0, 0, "stone") world.timer(0, 0, 0, 0.1) world.save()
        world.rules("stone", { timer = function() world.set(0, 0, 0, nil) error("slip") end }))"));
    EXPECT_CONTAINS(refusal(session->finish(step(10))), "slip");
    abandon();
    must(load(opening));
    EXPECT_EQ(text("world.get(0, 0, 0).a, world.timer_left(0, 0, 0)"), "stone\t0.1");
}

TEST_F(Keeping, AFamilySleepsWithItsChunkAndIsTheSameAfterwards) {
    start(R"(ewe = sheep("ewe", 0, { body = { gravity_scale = 0, damping = 0, velocity = vec3(0, 0, 0.5) } })
        bell = scene.spawn { name = "bell", parent = ewe, light = {}, transform = { position = vec3(0, 1, 0) } }
        ewe.script.wool, id = 7, ewe.id)");
    walk_to(500);
    EXPECT_EQ(text("ewe.alive, bell.alive, scene.find('ewe')"), "false\tfalse\tnil");
    walk_to(0);
    EXPECT_EQ(printed, "new unload back ");
    const std::string look =
        "e.script.wool, e.body.velocity.z, e:children()[1].name, e:children()[1].transform.position.y";
    run("e = scene.find('ewe')");
    EXPECT_EQ(text("e == ewe, bell.alive, e.id == id, " + look), "true\ttrue\ttrue\t7\t0.5\tbell\t1.0");
    start();
    run("e = scene.find('ewe')");
    EXPECT_EQ(text(look + ", #scene.all()"), "7\t0.5\tbell\t1.0\t3");
    run("e:destroy()");
    start();
    EXPECT_EQ(text("#scene.all()"), "1");
}

TEST_F(Keeping, ACharacterKeepsItsFallAndWhatItWasTold) {
    const std::string throw_one =
        "e = sheep('e', 0, { character = {} }) e.character:launch(vec3(2, 9, 0)) e.character:move(vec3(0, 0, 1))";
    start("", "");
    run(throw_one);
    must(step(10));
    run("world.save()");
    must(step(20));
    const std::string later = text("e.transform.position");
    abandon();
    start();
    must(step(20));
    EXPECT_EQ(text("scene.find('e').transform.position"), later);
}

TEST_F(Keeping, ReferencesHoldAcrossChunksAndRunsWhateverElseIsSpawned) {
    start(R"(local a, b = sheep("a", 0), sheep("b", 300)
        a.script.friend, b.script.friend, a.script.bag = b, a, { post }
        world.state.leader, world.data(0, 0, 0).owner = b, b)");
    must(step());
    start("", "for i = 1, 50 do scene.spawn {} end");
    run("a = scene.find('a') for i = 1, 50 do sheep('other', 0) end");
    EXPECT_EQ(text("a.script.friend.alive, world.state.leader.alive, #a.script.bag"), "false\tfalse\t0");
    start();
    run("a = scene.find('a') scene.spawn { anchor = {}, transform = { position = vec3(300, 0, 0) } }");
    must(step());
    EXPECT_EQ(text("a.script.friend.name, a.script.friend.script.friend == a, world.state.leader.name, "
                   "world.data(0, 0, 0).owner.name"),
              "b\ttrue\tb\tb");
}

TEST_F(Keeping, NoneIsLostOrDoubledHoweverTheyAndTheAnchorMove) {
    const std::string churn = R"(
        for step = 1, 6 do
            local all = scene.all("persistent")
            local one = all[math.random(math.max(#all, 1))]
            if not one or math.random() < 0.3 then
                world.state.made = (world.state.made or 0) + 1
                sheep("s" .. world.state.made, math.random(-3, 3) * 40)
            elseif math.random() < 0.2 then
                world.state.gone = world.state.gone or {}
                world.state.gone[one.name] = true
                one:destroy()
            else
                one.transform.position = vec3(math.random(-3, 3) * 40, 5, 0)
            end
            if math.random() < 0.1 then world.save() end
        end
        if math.random() < 0.3 then world.save_soon() end
        post.transform.position = vec3(math.random(-3, 3) * 40, 0, 0))";
    for (int seed = 0; seed < 6; ++seed) {
        options.seed = seed;
        if (seed % 2 == 0) abandon();
        start(fmt::format("function game.update() {} end", churn));
        must(step(15));
    }
    start("post.anchor.radius = 160");
    run(R"(local seen = {}
        for _, one in ipairs(scene.all("persistent")) do assert(not seen[one.name]) seen[one.name] = true end
        for i = 1, world.state.made do assert(not seen["s" .. i] ~= not world.state.gone["s" .. i], i) end)");
    EXPECT_GT(number("#scene.all('persistent')"), 30);
}

TEST_F(Keeping, TheyBelongToTheirWorldAndNotToTheScene) {
    folder.write("level.json", R"({"entities": [{"id": 9, "name": "ram", "persistent": {}}, {"name": "sign"}]})");
    start("ewe = sheep('ewe', 0) scene.load('level.json') scene.save('s') scene.restore('s') scene.load('level.json')");
    EXPECT_EQ(text("#scene.all(), ewe.alive"), "3\ttrue");
    run("scene.clear() world.save() world.open('other')");
    EXPECT_EQ(text("#scene.all(), ewe.alive"), "0\tfalse");
    start("scene.load('level.json')", "sheep_before = scene.spawn { persistent = {} }");
    EXPECT_EQ(text("#scene.all('persistent'), sheep_before.alive, scene.find('ram').id"), "2\tfalse\t9");
    EXPECT_FALSE(printed.contains("destroy"));
}

TEST_F(Keeping, OneThatIsAnAnchorComesBackFarAwayWithItsNeighbours) {
    start("sheep('hero', 30000000, { anchor = {} }) sheep('dog', 30000001)");
    start();
    EXPECT_EQ(text("scene.find('hero').alive, scene.find('dog').transform.position.x"), "true\t30000001.0");
}

TEST_F(Keeping, AWorldWithNoFileKeepsThemToo) {
    must(load(R"(post = scene.spawn { anchor = { radius = 8 } } e = scene.spawn { persistent = {} })"));
    walk_to(100);
    EXPECT_EQ(text("e.alive"), "false");
    walk_to(0);
    EXPECT_EQ(text("e.alive"), "true");
}

TEST_F(Keeping, OneWhoseFilesAreGoneWaitsForThem) {
    must(importer::write_png(folder / "wool.png", Image::filled({2, 2})));
    start(
        "sheep('ewe', 0) scene.spawn { name = 'bale', persistent = {}, mesh = { texture = 'wool.png' } }"
        "scene.spawn { name = 'rock', persistent = {} }");
    std::string warnings;
    const log::Listener listener([&](log::Level /*level*/, std::string_view message) { warnings += message; });
    must(remove_file(folder / "sheep.lua"));
    must(remove_file(folder / "wool.png"));
    start();
    EXPECT_EQ(text("#scene.all('persistent'), scene.find('rock').alive"), "1\ttrue");
    EXPECT_TRUE(warnings.contains("sheep.lua is missing") && warnings.contains("wool.png")) << warnings;
    folder.write("sheep.lua", sheep_script);
    must(importer::write_png(folder / "wool.png", Image::filled({2, 2})));
    start();
    EXPECT_EQ(text("#scene.all('persistent')"), "3");
}

TEST_F(Keeping, TheSecondFormatsEntitiesAndStateStillOpen) {
    must(copy_file_to(source_path("tests/formats/farm-2.world"), folder / "saves/farm.world"));
    start();
    EXPECT_EQ(text("world.state.leader.name, world.state.leader.script.wool, world.state.leader:children()[1].name, "
                   "world.saves()[1].title"),
              "ewe\t7\tbell\tThe farm");
}

TEST_F(Keeping, TheSecondFormatsTimersLiquidsAndFallingBlocksGoOnAndItsLevelIsNotPlacedAgain) {
    must(copy_file_to(source_path("tests/formats/beach-2.world"), folder / "saves/beach.world"));
    folder.write("beach.scene.json", R"({"entities": [{"id": 1, "name": "crab", "persistent": {}},
        {"id": 2, "name": "shell", "persistent": {}}, {"id": 3, "name": "sign"}]})");
    must(load(R"lua(world.material { name = "stone" } world.material { name = "sand", falls = true }
        world.material { name = "water", liquid = true, flow = { delay = 0.25 } }
        world.rules("stone", { timer = function(x, y, z) rang = ("%d %d %d at %.2f"):format(x, y, z, world.age()) end })
        world.open("beach")
        function game.load() scene.load("beach.scene.json") end)lua"));
    const std::string cells = "#world.find(0, 0, 0, 12, 30, 12, 'sand'), #world.find(0, 0, 0, 12, 0, 12, 'water')";
    EXPECT_EQ(text("rang, world.age(), world.timer_left(3, -1, 4), " + cells), "nil\t0.4\t1.1\t0\t2");
    must(step(121));
    EXPECT_EQ(text("rang, " + cells), "3 -1 4 at 1.50\t1\t5");
    EXPECT_EQ(text("world.get(10, 0, 10).state, world.data(10, 0, 10).pearls"), "3\t2");
    EXPECT_EQ(text("#scene.all('persistent'), scene.find('crab').id, scene.find('shell'), scene.find('sign').id"),
              "1\t1\tnil\t3");
}

TEST_F(Keeping, SavedWorldsAreListedCopiedAndDeletedWithoutOpeningThem) {
    start(
        "world.state.day = 2 world.describe { title = '羊の島', info = { day = 2 } } world.save() world.state.day = 3");
    Image picture = Image::filled({640, 400}, {0, 0, 255, 255});
    paste(picture, Image::filled({320, 400}, {255, 0, 0, 255}), {0, 0});
    must(importer::write_png(folder / "saves/farm.world.png", picture));
    folder.write("saves/broken.world", "this is no database, but it is long enough to be taken for one");
    run("world.copy_save('farm', \"it's a copy\") list = world.saves() p = world.picture(list[3].name)");
    EXPECT_EQ(
        text("#list, list[1].name, list[1].fault ~= nil, list[3].name, list[3].title, list[3].info.day, list[3].fault"),
        "3\tbroken\ttrue\tit's a copy\t羊の島\t2\tnil");
    EXPECT_EQ(text("p.width, p:pixel(159, 0)[1], p:pixel(160, 179)[3], world.picture('broken').height"),
              "320\t1.0\t1.0\t180");
    EXPECT_CONTAINS(refused("world.copy_save('farm', 'broken')"), "there is such a world already");
    EXPECT_CONTAINS(refused("world.copy_save('fram', 'new')"), "fram.world");
    EXPECT_CONTAINS(refused("world.delete_save('farm')"), "this world is open");
    EXPECT_CONTAINS(refused("world.delete_save('../main')"), "inside");
    run("world.close() assert(world.delete_save('farm') and world.delete_save('broken') and not "
        "world.delete_save('farm'))");
    EXPECT_EQ(list_files(folder / "saves").size(), 2U);
    EXPECT_EQ(text("world.open(\"it's a copy\"), world.state.day"), "true\t2");
}

}  // namespace
}  // namespace chamfer::test
