#include "voxel/world.hpp"
#include "scene/scene.hpp"
#include "support/lua_game.hpp"

namespace chamfer::test {
namespace {

/// `code` begins on line 1, after two materials.
std::string with_materials(std::string_view code) {
    return fmt::format(R"(world.material {{ name = "stone" }}; world.material {{ name = "water", liquid = true }}; {})",
                       code);
}

TEST(LuaWorld, CellsReadBackAsTheyWereSet) {
    EXPECT_EQ(output_of(with_materials(R"(
        local function show(x, y, z) local c = world.get(x, y, z); print(c and c.a, c and c.b, c and c.rotation) end
        world.fill(2, 0, 2, -2, 0, -2, "stone");                   show(-1.5, 0.9, 2)
        world.set(0, 0, 0, { a = "stone", rotation = 10 });        show(0, 0, 0)
        world.set_half(0, 0, 0, "b", "water");                     show(0, 0, 0)
        world.set_half(0, 0, 0, "a", nil);                         show(0, 0, 0)
        world.set(1, 0, 0, world.get(0, 0, 0));                    show(1, 0, 0)
        world.set(0, 0, 0, nil);                                   show(0, 0, 0)
        show(1e300, 0, 0)
        print(world.height(2, 2)); print(world.height(9, 9), world.ramp(vec3(0, 0, -1)), #world.triangles(3)))")),
              "stone\tstone\t0\nstone\tnil\t10\nstone\twater\t10\nnil\twater\t10\nnil\twater\t10\nnil\tnil\tnil\nnil\tn"
              "il\tnil\n"
              "1\tstone\nnil\t18\t24\n");
}

TEST(LuaWorld, ClearingLeavesNoCellsDataOrGenerator) {
    EXPECT_EQ(output_of(with_materials(R"(
        world.generate { layers = { { material = "stone" } } }
        world.set(0, 300, 0, "stone"); world.data(0, 300, 0).gold = 5
        world.clear()
        print(world.height(0, 0), world.data(0, 300, 0).gold))")),
              "nil\tnil\n");
}

TEST(LuaWorld, CellsHaveShapesAndStatesAndHelpersChooseThem) {
    EXPECT_EQ(output_of(with_materials(R"(
        local function show(c) print(c.a, c.b, c.shape, c.rotation, c.state, c.state_b) end
        world.set(9, 9, 9, { a = "stone", b = "water", shape = "hip", rotation = 5, state = 3, state_b = 200 })
        show(world.get(9, 9, 9))
        show(world.piece("outer_corner", "stone", vec3(1, 0, -1)))
        world.set(0, 0, 0, "stone")
        show(world.fit(-1, 0, 1)); show(world.fit(-1, 0, 0, "water")); print(world.fit(5, 0, 0))
        world.set(0, 0, 0, world.piece("stair", "stone", vec3(1, 0, 0)))
        show(world.copy(0, 0, 0, 0, 0, 0):mirrored("x"):get(0, 0, 0))
        print(#world.triangles(0, "a", "corner") // 3, pcall(world.set, 0, 0, 0, { a = "stone", state = 256 }) or "no"))")),
              "stone\twater\thip\t5\t3\t200\nstone\tnil\thip\t1\t0\t0\nstone\tnil\thip\t1\t0\t0\n"
              "water\tnil\tprism\t10\t0\t0\nnil\nstone\tnil\tstair\t2\t0\t0\n4\tno\n");
}

TEST(LuaWorld, ScenesOfTheSecondVersionHaveShapes) {
    LuaGame game;
    game.folder.write("level.scene.json", must(read_text(source_path("tests/formats/level-2.scene.json"))));
    must(game.load(with_materials(R"(scene.load("level.scene.json")
        local cell = world.get(1, 0, 0)
        assert(cell.shape == "saddle" and cell.state == 4 and cell.state_b == 9 and world.get(0, 0, 0).shape == "prism"))")));
}

TEST(LuaWorld, CodesReadAndWriteWhatTablesDo) {
    EXPECT_EQ(output_of(with_materials(R"(
        local kinds = { "stone", { a = "water", b = "stone", shape = "stair", rotation = 23, state = 255, state_b = 255 } }
        local function kind(x, y, z) return kinds[(x + 2 * y + z * z) % 3] end
        local box = world.region(35, 9, 33)
        local codes = box:codes()
        for y = 0, 8 do for z = 0, 32 do for x = 0, 34 do
            codes[1 + x + 35 * (z + 33 * y)] = world.code(kind(x, y, z))
        end end end
        box:set_codes(codes)
        world.paste(box, -1, 0, 0)
        assert(table.concat(world.copy(-1, 0, 0, 33, 8, 32):codes(), " ") == table.concat(codes, " "))
        for i = 0, 32 do
            assert(world.code(world.get(i - 1, i % 9, i)) == world.code(kind(i, i % 9, i)))
            assert(world.get_code(i - 0.5, i % 9, i) == world.code(kind(i, i % 9, i)))
        end
        world.set_code(0, 50, 0, world.code(kinds[2]))
        print(world.get(0, 50, 0).state_b, world.decode(world.code(kinds[2])).shape, world.decode(0), world.get_code(1e300, 0, 0))
        for _, code in ipairs { -1, 3, 1 << 24, 1 | 24 << 24, 1 | 7 << 29, 1 << 48 | 1, 4097 | 1 << 40, 1.5, "x" } do
            codes[#codes] = code
            assert(not pcall(world.set_code, 0, 0, 0, code) and not pcall(box.set_codes, box, codes), code)
        end
        assert(box:codes()[#codes] == world.code(kind(34, 8, 32)))
        print(select(2, pcall(box.set_codes, box, { 0 })):match("there are 1 codes for 10395 cells"))
        print(select(2, pcall(world.set_code, 0, 9999, 0, 0)):match("outside the world")))")),
              "255\tstair\tnil\t0\nthere are 1 codes for 10395 cells\noutside the world\n");
}

TEST(LuaWorld, ReplacingMaterialsKeepsShapesAndStates) {
    EXPECT_EQ(output_of(with_materials(R"(
        local box = world.region(4, 1, 1)
        box:set(0, 0, 0, "stone"); box:set(1, 0, 0, "water")
        box:set(2, 0, 0, { a = "stone", b = "water", shape = "hip", rotation = 3, state = 7 })
        print(box:replace { stone = "water", water = false }, box:get(0, 0, 0).b, box:get(1, 0, 0), box:get(3, 0, 0))
        local hip = box:get(2, 0, 0)
        print(hip.a, hip.b, hip.shape, hip.rotation, hip.state)
        print(select(2, pcall(box.replace, box, { water = "stnoe" })):match("did you mean 'stone'")))")),
              "3\twater\tnil\tnil\nwater\tnil\thip\t3\t7\ndid you mean 'stone'\n");
}

TEST(LuaWorld, ARayTellsTheHalfAndWhereToBuild) {
    EXPECT_EQ(output_of(with_materials(R"(
        world.set(0, 0, 0, { a = "stone", b = "water", rotation = 10 })
        local hit = world.raycast(vec3(0.25, 3, 0.5), vec3(0, -2, 0), 10)
        print(hit.x, hit.half, hit.material, hit.distance, hit.position.y, hit.normal.x < 0, hit.place.y, hit.place.half)
        print(world.raycast(vec3(0.25, 3, 0.5), vec3(0, -1, 0), 2.5), world.material_at(vec3(0.1, 0.9, 0.5))))")),
              "0\ta\tstone\t2.75\t0.25\ttrue\t0\tb\nnil\twater\n");
}

TEST(LuaWorld, MistakesNameTheLineAndTheCause) {
    const std::array<std::pair<const char*, const char*>, 10> cases{
        {{R"(world.set(0, 0, 0, "stnoe"))", "did you mean 'stone'"},
         {R"(world.set(0, 5000, 0, "stone"))", "outside the world"},
         {R"(world.set(0 / 0, 0, 0, "stone"))", "x"},
         {R"(world.set(0, 0, 0, { a = "stone", rotation = 24 }))", "rotation"},
         {R"(world.copy(0, 0, 0, 1e9, 1e9, 1e9))", "at most"},
         {R"(world.material { name = "moss", texture = "moss.png" })", "moss.png"},
         {R"(world.generate { layers = { { material = "turf" } } })", "no material 'turf'"},
         {R"(world.save())", "world.open"},
         {R"(world.open("../outside"))", "outside"},
         {R"(world.export("../outside.obj"))", "outside"}}};
    for (const auto& [code, cause] : cases) {
        const std::string message = error_of(with_materials(code));
        EXPECT_CONTAINS(message, "main.lua:1");
        EXPECT_CONTAINS(message, cause);
    }
}

TEST(LuaWorld, MaterialsComeFromJsonToo) {
    LuaGame game;
    game.folder.write("materials.json", must(read_text(source_path("tests/formats/materials-1.json"))));
    must(game.load(R"(print(table.concat(world.materials(), " "), world.material_named("stone").data.hardness))"));
    EXPECT_EQ(game.printed, "stone water\t3\n");
    game.folder.write("materials.json", R"({"version": 1, "materials": [{"name": "a", "colour": [1, 1, 1]}]})");
    EXPECT_CONTAINS(refusal(game.load("print()")), "materials.json");
    game.folder.write("materials.json", R"({"version": 2})");
    EXPECT_CONTAINS(refusal(game.load("print()")), "version");
}

TEST(LuaWorld, ASavedWorldKeepsItsCellsDataAndSeed) {
    const std::string game_code = with_materials(R"(
        world.generate { layers = { { material = "stone" } } }
        if not world.open("slot 1") then
            world.set(1, 200, 3, { b = "water", rotation = 5 })
            world.data(1, 200, 3).gold = 5
            world.data(1, 200, 3).where = vec3(1, 2, 3)
            world.save()
        end
        print(world.get(1, 200, 3).b, world.data(1, 200, 3).gold, world.data(1, 200, 3).where.y)
        print(world.height(900, 0), world.height(0, -700), world.noise(3, 4)))");
    LuaGame game;
    must(game.load(game_code));
    const std::string first = std::exchange(game.printed, {});
    EXPECT_CONTAINS(first, "water\t5\t2");
    game.options.seed = 99;
    must(game.load(game_code));
    EXPECT_EQ(std::exchange(game.printed, {}), first);
    game.options.save_folder = game.folder / "other";
    must(game.load(game_code));
    EXPECT_NE(game.printed, first);
}

TEST(LuaWorld, RegionsTurnPasteAndStandOnTheLand) {
    EXPECT_EQ(output_of(with_materials(R"(
        world.set(2, 0, 0, { a = "stone", rotation = world.ramp(vec3(1, 0, 0)) })
        local turned = world.copy(0, 0, 0, 2, 0, 0):rotated(90)
        world.fill(9, 9, 9, 9, 9, 11, "water")
        world.paste(turned, 9, 9, 9, { air = false })
        print(turned.size.z, world.get(9, 9, 10).a, world.material_at(vec3(9.5, 9.4, 9.1)), world.material_at(vec3(9.5, 9.4, 9.9)))
        local post = world.region(1, 2, 1)
        post:fill(0, 0, 0, 0, 1, 0, "water")
        world.generate { height = 0, relief = {}, layers = { { material = "stone" } }, structures = { { region = post, spacing = 8, chance = 1 } } }
        local posts = 0
        for x = 64, 79 do for z = 64, 79 do posts = posts + world.height(x, z) // 2 end end
        print(posts))")),
              "3.0\twater\tstone\tnil\n4\n");
}

TEST(LuaWorld, AGeneratorInLuaGivesTheSameChunksInAnyOrderOnAnyThread) {
    LuaGame game;
    game.folder.write("land.lua", R"(return function(box)
        for x = box.x0, box.x1, box.stride do
            for z = box.z0, box.z1, box.stride do
                world.fill(x, -100, z, x, box.params.height + math.random(0, 3) + world.noise(x, z), z, "stone")
            end
        end
    end)");
    const std::string code = with_materials(
        R"(world.generate_with { script = "land.lua", bottom = 0, top = 31, params = { height = 10 } })");
    must(game.load(code));
    game.jobs.parallel_for(
        8, [&](std::size_t i) { std::ignore = game.game().scene.world.chunk({7 - static_cast<int>(i), 0, 0}); });
    const voxel::Region first = must(game.game().scene.world.copy({{0, -1, 0}, {255, 15, 3}}));
    must(game.load(code));
    EXPECT_TRUE(must(game.game().scene.world.copy({{0, -1, 0}, {255, 15, 3}})).cells == first.cells);
    EXPECT_NEAR(game.number("(world.height(5, 5))"), 12, 2);
    EXPECT_EQ(game.text("world.get(0, -1, 0)"), "nil");
    EXPECT_FALSE(game.game().scene.world.chunk(IVec3(0), 2)->at({3, 1, 3}).empty());

    game.folder.write("land.lua", "return function(box)\n error('no land')\nend");
    EXPECT_CONTAINS(refusal(game.load(code + "; world.get(0, 0, 0)")), "land.lua:2");
}

TEST(LuaWorld, TheVoxViewerLetsYouWalkUpToTheFile) {
    SKIP_WITHOUT_CORPUS();
    LuaGame game;
    game.session =
        must(sim::Session::open(game.jobs, must(sim::Project::open(corpus("vox/veh_wagon1.vox"))), game.options));
    must(game.session->load({320, 180}));
    const std::string walker = "(function() for each in scene.each('character') do return each end end)()";
    must(game.step_with("w"));
    must(game.step(2));
    const double start = game.number(walker + ".transform.position.z");
    must(game.step(3 * steps_per_second));
    EXPECT_EQ(game.text(walker + ".character.grounded"), "true");
    EXPECT_LT(game.number(walker + ".transform.position.z"), start - 4);
    EXPECT_GT(game.number(walker + ".transform.position.z"), 28);
}

TEST(LuaWorld, ACharacterCanWalkThePathsThatAreFound) {
    LuaGame game;
    must(game.load(with_materials(R"(
        world.generate { seed = 5, layers = { { material = "stone" } }, relief = { { size = 30, height = 8 } },
                         trees = { { leaves = "stone", crown = "bush", height = 4 } } }
        local function ground(x, z) return vec3(x + 0.5, world.height(x, z), z + 0.5) end
        path = world.path(ground(0, 0), ground(25, -20))
        local hero = scene.spawn { transform = { position = path[1].position + vec3(0, 0.3, 0) }, character = { walk_speed = 3 } }
        reached = 1
        function game.update()
            local step = path[reached + 1]
            if not step then return end
            local gap = step.position - hero.transform.position
            local level = vec3(gap.x, 0, gap.z)
            if level:length() < 0.2 and math.abs(gap.y) < 0.6 then reached = reached + 1 end
            hero.character:walk(level * 5)
            if step.jump and gap.y > 0.3 then hero.character:jump() end
        end)")));
    must(game.step(25 * steps_per_second));
    EXPECT_GT(game.number("#path"), 25);
    EXPECT_EQ(game.number("reached"), game.number("#path"));
}

}  // namespace
}  // namespace chamfer::test
