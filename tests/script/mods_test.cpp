#include "runtime/check.hpp"
#include "support/lua_game.hpp"

namespace chamfer::test {
namespace {

struct Modding : testing::Test, LuaGame {
    Modding() { folder.write("game.json", R"({"mods": true})"); }

    void mod(const std::string& name, std::string_view json,
             std::string_view code = "io.write((...):sub(6), ' ')") const {
        folder.write("mods/" + name + "/mod.json", json);
        folder.write("mods/" + name + "/init.lua", code);
    }
    std::string fault() { return refusal(load("world.material { name = 'stone' }")); }
};

TEST_F(Modding, TheyLoadAfterTheGameByTheirNeedsAndThenByName) {
    mod("zoo", "{}");
    mod("ants", R"({"needs": ["zoo"], "after": ["absent", "moss"]})");
    mod("moss", "\xEF\xBB\xBF{\r\n\"title\": \"苔\"}");
    mod("bees", "{}",
        "return { load = function() io.write('buzz ') end, update = function(dt) io.write(dt > 0 and '.') end }");
    must(load("io.write('game ') function game.load() io.write('load ') end"));
    must(step(2));
    EXPECT_EQ(printed, "game moss zoo ants load buzz ..");
    EXPECT_EQ(text("#game.mods, game.mods[1].title, game.mods[4].name"), "4\t苔\tbees");

    for (const auto& [choice, expected] :
         {std::pair(R"({"mods": ["zoo", "ants"]})", "zoo ants game"), std::pair("{}", "ants game")}) {
        printed.clear();
        folder.write("game.json", choice);
        must(load("require 'mods.ants' io.write('game')"));
        EXPECT_EQ(printed, expected);
    }
}

TEST_F(Modding, TheFirstFormatOfModJsonStillOpens) {
    mod("bees", must(read_text(source_path("tests/formats/mod-1.json"))),
        "world.material { name = 'flowers:poppy', roughness = 0.25 }");
    mod("weather", "{}");
    EXPECT_CONTAINS(fault(), "the mod 'bees' needs the mod 'flowers'");
    mod("flowers", "{}", "world.material { name = 'flowers:poppy', roughness = 0.5 }");
    must(load("function game.update() end"));
    EXPECT_EQ(text("game.mods[3].name, game.mods[3].title, game.mods[3].release"), "bees\tBees\t1.2.0");
    EXPECT_EQ(text("world.material_named('flowers:poppy').roughness"), "0.25");
}

TEST_F(Modding, TheFirstFormatOfGameJsonStillOpens) {
    must(copy_file_to(source_path("tests/formats/game-1.json"), folder / "game.json"));
    folder.write("valley.scene.json", R"({"entities": [{"name": "hive"}]})");
    mod("bees", "{}");
    mod("wasps", "{}");
    must(load("function game.update() end"));
    EXPECT_EQ(text("table.concat(input.bindings().dash, ' '), #game.mods, game.mods[1].name, scene.find('hive').name"),
              "x pad_x\t1\tbees\thive");
    const sim::Settings& settings = game().project.settings;
    EXPECT_EQ(settings.title, "蜂の谷");
    EXPECT_EQ(settings.id, "bee-valley");
    EXPECT_TRUE(settings.size == IVec2(320, 180));
    EXPECT_TRUE(settings.scaling == draw::Scaling::pixel);
}

TEST_F(Modding, AMissingModACycleAndAClashNameBoth) {
    mod("farm", R"({"needs": ["tools"]})");
    EXPECT_CONTAINS(fault(), "the mod 'farm' needs the mod 'tools'");
    mod("tools", R"({"after": ["farm"]})");
    EXPECT_CONTAINS(fault(), "'farm', 'tools', 'farm'");
    mod("farm", R"({"replaces": ["stone"]})", "world.material { name = 'stone', roughness = 0.25 }");
    mod("tools", R"({"replaces": ["stone"]})", "world.material { name = 'stone', roughness = 0.5 }");
    EXPECT_CONTAINS(fault(), "the mods 'farm' and 'tools' both declare 'stone'");
    mod("farm", R"({"replaces": ["stone"], "after": ["tools"]})",
        "world.material { name = 'stone', roughness = 0.25 }");
    must(load("world.material { name = 'stone' }"));
    EXPECT_EQ(text("world.material_named('stone').roughness"), "0.25");

    mod("farm", "{}", "\nrequire('chamfer.items').define { name = 'tools:pick' }");
    EXPECT_CONTAINS(
        fault(),
        "farm/init.lua:2: the mod 'farm' declares the item 'tools:pick', a name that belongs to the mod 'tools'");
    mod("farm", "{}", "");
    folder.write("mods/farm/materials.json", R"({"materials": [{"name": "dirt"}]})");
    EXPECT_CONTAINS(fault(), "call it 'farm:dirt'");
    mod("farm", R"({"need": []})");
    EXPECT_CONTAINS(fault(), "needs");
    mod("Farm-main", "{}");
    EXPECT_CONTAINS(fault(), "cannot be a mod's name");
    EXPECT_GT(runtime::check(jobs, folder.path(), {}), 0);
}

TEST_F(Modding, OneModMayDeclareForAnotherThatCallsIt) {
    mod("doors", "{}", "return { add = function(name) world.material { name = name } end }");
    mod("oak", R"({"needs": ["doors"]})", "require('mods.doors').add('oak:door')");
    must(load("function game.load() end"));
    EXPECT_EQ(text("world.materials()[1]"), "oak:door");
}

TEST_F(Modding, NamesAreKeptThroughTailCallsAndHooksAndStockModulesAreNobodys) {
    for (const char* code : {"return world.material { name = 'stone' }",
                             "return { load = function() return world.rules('stone', {}) end }"}) {
        mod("m", "{}", code);
        EXPECT_CONTAINS(fault(), "'stone', a name that belongs to the game");
    }
    for (const char* module : {"smelting", "tools", "drops", "spawning", "crafting", "slots"}) {
        mod("m", "{}", fmt::format("require 'chamfer.{}' world.rules('stone', {{ name = 'm:moss' }})", module));
        must(load("world.material { name = 'stone' }"));
    }
}

TEST_F(Modding, TwoThatDeclareOneRecipeMustSayWhichWins) {
    for (const char* code : {"require('chamfer.smelting').recipe { takes = 'stone', gives = ... }",
                             "require('chamfer.crafting').recipe { takes = { 'stone' }, gives = (...) }",
                             "require('chamfer.inventory').operation('sort', print)"}) {
        mod("ants", "{}", code);
        mod("bees", "{}", code);
        EXPECT_CONTAINS(fault(), "the mods 'ants' and 'bees' both declare");
        mod("bees", R"({"after": ["ants"]})", code);
        must(load("world.material { name = 'stone' }"));
    }
}

TEST_F(Modding, TheTimersOfOneThatIsGoneWaitForIt) {
    const std::string main =
        R"(world.material { name = "stone" } world.rules("stone", { timer = print }) world.open("w"))";
    mod("m", "{}", "world.material { name = 'm:oven' } world.rules('m:oven', { timer = function() rang = true end })");
    must(load(main + "function game.load() world.set(0, 0, 0, 'm:oven') world.timer(0, 0, 0, 0.1) world.save() end"));
    folder.write("game.json", R"({"mods": []})");
    must(load(main));
    must(step(30));
    EXPECT_EQ(text("world.save(), world.timer_left(0, 0, 0)"), "nil\t0.0");
    folder.write("game.json", R"({"mods": true})");
    must(load(main));
    must(step(2));
    EXPECT_EQ(text("rang"), "true");
}

TEST_F(Modding, TheyAddToTheLandAndAWorldOutlivesThem) {
    mod("gems", "{}", "");
    folder.write("mods/gems/materials.json", R"({"materials": [{"name": "gems:ruby"}, {"name": "gems:moss"}]})");
    folder.write("mods/gems/land.lua",
                 "return function(land) table.insert(land.ores, { material = 'gems:ruby', share = 0.05 }) end");
    folder.write("mods/gems/pass.lua", "return function(box) world.set(1, -60, 1, 'gems:moss') end");
    folder.write("mods/gems/beetle.lua", "return { fields = { legs = 6 } }");
    folder.write("own.lua", "return function(box) world.fill(1, -60, 1, 2, -60, 1, box.params.with) end");
    const std::string main = R"(world.material { name = "stone" } world.material { name = "own" } world.open("w")
        world.generate { stone = "stone", caves = 0, script = "own.lua", params = { with = "own" },
            biomes = { { name = "all", layers = { { material = "stone" } } } } }
        function rubies()
            local count = 0
            for i = 0, 4095 do count = count + ((world.get(i % 16, i // 256 - 62, i // 16 % 16) or {}).a == "gems:ruby" and 1 or 0) end
            return count
        end)";
    must(load(main));
    const std::string rubies = text("rubies()");
    EXPECT_NE(rubies, "0");
    EXPECT_EQ(text("world.get(1, -60, 1).a, world.get(2, -60, 1).a"), "gems:moss\town");
    must(game().host.evaluate(
        "world.set(20, -50, 20, nil) "
        "scene.spawn { persistent = {}, script = { source = 'mods/gems/beetle.lua', fields = { legs = 5 } } }"));
    must(session->finish({}));

    std::filesystem::rename(folder / "mods/gems", folder / "gems");
    must(load(main));
    EXPECT_EQ(text("world.set(21, -50, 20, nil), rubies(), #scene.all()"), "nil\t" + rubies + "\t0");
    must(session->finish({}));
    std::filesystem::rename(folder / "gems", folder / "mods/gems");
    must(load(main));
    EXPECT_EQ(text("rubies(), scene.all()[1].script.legs"), rubies + "\t5");
}

TEST_F(Modding, AChangedModIsReloadedAndANewOneIsRun) {
    mod("bees", "{}", "return { update = function() io.write('a') end }");
    must(load("function game.load() end"));
    must(step());
    mod("bees", "{}", "return { update = function() io.write('bb') end }");
    mod("wasps", "{}");
    must(game().host.reload_changed().at("mods/bees/init.lua"));
    ASSERT_TRUE(game().material_files.take_change());
    must(game().load_materials());
    must(step());
    EXPECT_EQ(printed, "awasps bb");
}

TEST_F(Modding, AssetsListsAFolderAndReadsBytes) {
    folder.write("art/b.bin", std::string("\xEF\xBB\xBF\0\r\n\xFF", 7));
    for (const char* name : {"art/A.txt", "art/.hidden", "art/音/x"}) folder.write(name, "");
    must(load("files, folders = assets.list('art')"));
    EXPECT_EQ(
        text("table.concat(files, ' '), folders[1], #assets.list('none'), assets.bytes('art\\\\b.bin'):byte(1, -1)"),
        "A.txt b.bin\t音\t0\t239\t187\t191\t0\t13\t10\t255");
}

}  // namespace
}  // namespace chamfer::test
