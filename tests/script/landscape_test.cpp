#include "scene/scene.hpp"
#include "support/lua_game.hpp"

namespace chamfer::test {
namespace {

/// `land` has the settings, which `code` may change before it generates.
std::string with_land(std::string_view code) {
    return fmt::format(R"(
        for _, name in ipairs {{ "stone", "grass", "sand", "chest" }} do world.material {{ name = name }} end
        world.material {{ name = "water", liquid = true }}
        hut = world.region(3, 2, 3); hut:fill(0, 0, 0, 2, 0, 2, "sand"); hut:set(1, 1, 1, "chest")
        land = {{ seed = 4, stone = "stone", sea = "water", caves = 0,
            biomes = {{ {{ name = "shore", below = 2, layers = {{ {{ material = "sand" }} }} }},
                        {{ name = "field", layers = {{ {{ material = "grass" }} }} }} }},
            structures = {{ {{ name = "hut", spacing = 100, buildings = {{
                {{ region = hut, data = {{ {{ x = 1, y = 1, z = 1, data = {{ gold = 5, map = vec3(1, 2, 3) }} }} }} }} }} }} }} }}
        {})",
                       code);
}

TEST(LuaLandscape, TellsItsBiomesAndWhereToStart) {
    EXPECT_EQ(output_of(with_land(R"(
        world.generate(land)
        local at = world.start { x = 100, z = -50, biomes = { "field" } }
        local here = world.biome(at.x, at.z)
        local y, ground = world.height(at.x, at.z)
        print(here.name, ground, y == at.y, math.abs(here.height - y) <= 0.5, here.water, here.blend.field > 0.5)
        local names, heights = world.biomes(-900, -900, 900, 900, 100)
        local noises = world.noises(-900, -900, 900, 900, { size = 50, octaves = 3, step = 100 })
        local differing, seen = 0, {}
        for i, name in ipairs(names) do
            local x, z = (i - 1) % 19 * 100 - 900, (i - 1) // 19 * 100 - 900
            local one = world.biome(x, z)
            seen[name] = true
            if one.name ~= name or one.height ~= heights[i] or noises[i] ~= world.noise(x, z, { size = 50, octaves = 3 }) then
                differing = differing + 1
            end
        end
        print(#names, differing, seen.shore, seen.field))")),
              "field\tgrass\ttrue\ttrue\tnil\ttrue\n361\t0\ttrue\ttrue\n");
}

TEST(LuaLandscape, AStartIsExactFarOut) {
    EXPECT_EQ(output_of(with_land(R"(
        world.generate(land)
        local at = world.start { x = 33554000, z = -33554000 }
        print(at.x % 1, at.z % 1, world.height(at.x, at.z) == at.y, at.x > 33540000))")),
              "0.5\t0.5\ttrue\ttrue\n");
}

TEST(LuaLandscape, AChestStaysAsItWasLeft) {
    LuaGame game;
    const std::string code = with_land(R"(
        world.open("slot"); world.generate(land)
        huts = world.structures(-900, -900, 900, 900)
        function chest(i) return world.data(huts[i].min.x + 1, huts[i].min.y + 1, huts[i].min.z + 1) end)");
    must(game.load(code + "; chest(1).gold, chest(1).map = nil, nil; chest(2).gold = 2; world.save()"));
    must(game.load(code));
    EXPECT_EQ(game.text("chest(1).gold, chest(2).gold, chest(3).gold, chest(2).map.z == 3"), "nil\t2\t5\ttrue");
    EXPECT_EQ(game.text("world.saved_generator().version, world.saved_generator().biomes[2].name"), "1\tfield");
}

TEST(LuaLandscape, AnEmptiedChestIsNotFilledByTheFirstEditNearIt) {
    EXPECT_EQ(output_of(with_land(R"(
        world.generate(land)
        local at = world.structures(-900, -900, 900, 900)[1].min + vec3(1, 1, 1)
        local chest = world.data(at:unpack())
        chest.gold, chest.map = nil, nil
        world.set(at.x, at.y, at.z, { a = "chest", state = 1 })
        print(chest.gold))")),
              "nil\n");
}

TEST(LuaLandscape, APassWritesAsHighAsItsTop) {
    LuaGame game;
    game.folder.write("pass.lua", "return function() world.fill(0, 200, 0, 0, 900, 0, 'sand') end");
    must(game.load(with_land("land.script, land.mountains, land.top = 'pass.lua', 0, 700; world.generate(land)")));
    EXPECT_EQ(game.text("world.get(0, 700, 0).a, world.get(0, 800, 0)"), "sand\tnil");
}

TEST(LuaLandscape, GameJsonGivesOneWithBuildingsFromFiles) {
    LuaGame game;
    game.folder.write("hut.structure.json", must(read_text(source_path("tests/formats/hut-1.structure.json"))));
    game.folder.write("game.json", R"({"land": {"stone": "stone", "biomes": [{"name": "all"}],
        "structures": [{"name": "hut", "buildings": [{"file": "hut.structure.json"}]}]}})");
    EXPECT_CONTAINS(refusal(game.load("world.material { name = 'stone' }")), "there is no material 'sand'");
    must(game.load(R"(world.material { name = "stone" }; world.material { name = "sand" }
        function game.load() hut = world.structures(-2000, -2000, 2000, 2000)[1] end)"));
    EXPECT_EQ(game.text("world.get(((hut.min + hut.max) / 2 + vec3(0, 0.5, 0)):unpack()).state"), "5");
    EXPECT_EQ(game.text("world.structure('hut.structure.json'):get(1, 1, 0).shape"), "hip");
}

TEST(LuaLandscape, AStructureWithoutItsRowsOrPaletteIsRefused) {
    LuaGame game;
    const auto read = [&](std::string_view keys) {
        game.folder.write("hut.structure.json", fmt::format(R"({{"size": [1, 1, 1], {}}})", keys));
        return game.load("hut = world.structure('hut.structure.json')");
    };
    EXPECT_CONTAINS(refusal(read(R"("palette": [], "row": [])")),
                    R"(hut.structure.json: rows: this is missing; give a list under "rows")");
    EXPECT_CONTAINS(refusal(read(R"("pallete": [], "rows": [])")),
                    R"(hut.structure.json: palette: this is missing; give a list under "palette")");
    EXPECT_CONTAINS(refusal(read(R"("palette": [], "rows": "0 0 0: 0")")), "rows: this is not a list");
    must(read(R"("palette": [], "rows": [])"));
    EXPECT_EQ(game.text("hut:get(0, 0, 0) == nil"), "true");
}

TEST(LuaLandscape, AGamesOwnPassChangesWhatItMade) {
    LuaGame game;
    game.folder.write("pass.lua", R"(return function(box)
        local names, heights = world.biomes(box.x0, box.z0, box.x1, box.z1, box.stride)
        for i, height in ipairs(heights) do
            local x, z = box.x0 + (i - 1) % 32 * box.stride, box.z0 + (i - 1) // 32 * box.stride
            local y = math.floor(height + 0.5) - 1
            local cell = world.get(x, y, z)
            if cell and cell.a == "grass" and names[i] == "field" then world.set(x, y, z, box.params.with) end
        end
    end)");
    must(game.load(with_land(R"(
        world.generate(land); at = world.start { biomes = { "field" } }
        land.script, land.params = "pass.lua", { with = "chest" }
        world.generate(land))")));
    EXPECT_EQ(game.text("select(2, world.height(at.x, at.z)), world.get(at.x, at.y - 2, at.z).a"), "chest\tstone");
    EXPECT_EQ(game.text("world.biome(at.x, at.z).name"), "field");
}

TEST(LuaLandscape, APassReadsAndWritesItsBoxAsCodes) {
    LuaGame game;
    game.folder.write("pass.lua", R"(return function(box)
        local codes, stone, sand = box.cells:codes(), world.code("stone"), world.code("sand")
        for i = 6, #codes, 32 do
            if codes[i] == stone or codes[i] == 0 then codes[i] = sand end
        end
        box.cells:set_codes(codes)
        world.set(5, -50, 1, "chest")
    end)");
    must(game.load(with_land("land.script, land.bottom = 'pass.lua', -70; world.generate(land)")));
    EXPECT_EQ(game.text("world.get(5, -50, 0).a, world.get(6, -50, 0).a, world.get(5, -50, 1).a, world.get(5, -71, 0)"),
              "sand\tstone\tchest\tnil");
}

TEST(LuaLandscape, FaultsInItsSettingsAreExplained) {
    for (const auto& [code, message] : std::vector<std::pair<std::string, std::string>>{
             {"land.biomes = {}", "there are no biomes"},
             {"land.biomes[2] = nil", "only for some heights"},
             {"land.biomes[2].name = 'shore'", "two biomes are called 'shore'"},
             {"land.biomes[2].haet = 1", "did you mean 'heat'"},
             {"land.biomes[2].trees = { {} }", "has no material"},
             {"land.biomes[2].plants = { { material = 'gras' } }", "did you mean 'grass'"},
             {"land.stone = nil", "stone"},
             {"land.ores = { { material = 'sand', above = 9, below = 0 } }", "both above 9 and below 0"},
             {"land.structures[1].buildings[1].sink = 120", "give a bottom of -120 or less"},
             {"land.version = 2", "version"},
             {"land.sea_level = -100", "give a bottom of -101 or less"},
             {"land.structures[1].biomes = { 'feild' }", "did you mean 'field'"},
             {"land.structures[1].count = 5", "give a spacing of at least"},
             {"land.structures[1].buildings[1].data[1].x = 0", "where it has no cell"},
             {"land.structures[1].buildings[1].region = world.region(0, 0, 0)", "has no cells"},
             {"land.script = 'none.lua'", "none.lua"},
             {"world.wrap { x = 512 }", "cannot wrap"},
             {"world.biome(0, 0)", "has no biomes"},
             {"world.generate(land); world.start { biomes = { 'x' } }", "no biome 'x'"},
             {"world.generate(land); world.biomes(0, 0, 9999, 9999)", "larger step"},
             {"world.generate(land); world.structures(-1e300, 0, 1e300, 0)", "in parts"},
             {"world.noises(0, 0, 1, 1, { step = 0 })", "at least 1"}})
        EXPECT_CONTAINS(error_of(with_land(code + "; world.generate(land)")), message);
}

TEST(LuaLandscape, TheBlockSampleOpensItsEarlierWorldsOnTheirOwnLand) {
    LuaGame game;
    std::filesystem::copy(source_path("samples/blocks"), game.folder.path(), std::filesystem::copy_options::recursive);
    std::filesystem::create_directories(game.folder / "saves");
    std::filesystem::copy(source_path("tests/formats/blocks-sample-1.world"), game.folder / "saves/world.world");
    must(game.open(game.folder.path(), {320, 180}));
    must(game.step(30));
    // As the release that saved it gave them.
    EXPECT_EQ(game.text("world.get(143, 20, -26).a, (world.height(0, 0)), (world.height(300, 200))"), "lamp\t0\t72");
    EXPECT_EQ(game.text("scene.find('hero').character.grounded"), "true");
}

}  // namespace
}  // namespace chamfer::test
