// Rules, timers, the living area, searches and light, as games use them.
#include "support/lua_game.hpp"
#include "voxel/world.hpp"

namespace chamfer::test {
namespace {

constexpr std::string_view ruled_world = R"(
    for _, name in ipairs { "stone", "wheat", "oven", "lit" } do world.material { name = name } end
    function say(what) return function(x, y, z) print(game.frame, what, x, y, z) end end
)";

std::string ruled(std::string_view code) {
    return std::string(ruled_world) + std::string(code);
}

TEST(Rules, RunOnceAfterTheEditsThatCausedThem) {
    EXPECT_EQ(output_of(ruled(R"(
        world.rules("wheat", { placed = say("old") })
        world.rules("wheat", { placed = say("placed"), removed = say("removed"), beside = say("beside") })
        function game.update()
            if game.frame == 1 then world.set(31, 0, 0, "wheat"); print("edited") end
            if game.frame == 2 then world.set(32, 0, 0, "stone"); world.set(30, 0, 0, "stone"); world.set(32, 1, 0, "stone") end
            if game.frame == 3 then world.set(31, 0, 0, { a = "wheat", state = 2 }) end
            if game.frame == 4 then world.set(5, 5, 5, "wheat"); world.set(5, 5, 5, nil) end
            if game.frame == 5 then world.fill(31, 0, 0, 32, 0, 0, "stone") end
        end)"),
                        7),
              "edited\n1\tplaced\t31\t0\t0\n2\tbeside\t31\t0\t0\n5\tremoved\t31\t0\t0\n");
}

TEST(Rules, AnEndlessChainTakesOneLinkAStep) {
    EXPECT_EQ(output_of(ruled(R"(
        world.rules("wheat", { placed = function(x, y, z) print(game.frame, x); world.set(x + 1, y, z, "wheat") end })
        world.set(0, 0, 0, "wheat"))"),
                        3),
              "1\t0\n2\t1\n3\t2\n");
}

TEST(Rules, AnErrorNamesTheLineTheRuleAndTheCell) {
    const std::string error = error_of(ruled(R"(world.rules("wheat", { placed = function() error("blight") end })
        world.set(1, 2, 3, "wheat"))"),
                                       1);
    EXPECT_TRUE(error.contains("main.lua:4: the rule 'placed' of 'wheat' at (1, 2, 3): blight")) << error;
    EXPECT_TRUE(error_of(ruled("world.rules('whaet', {})")).contains("did you mean 'wheat'"));
    EXPECT_TRUE(error_of(ruled("world.rules('wheat', { plaecd = print })")).contains("did you mean 'placed'"));
    EXPECT_TRUE(error_of(ruled("world.rules('wheat', { placed = 3 })")).contains("placed"));
    EXPECT_TRUE(error_of(ruled("world.rules('wheat', { random = print, every = 0 })")).contains("every"));
    EXPECT_TRUE(error_of(ruled("world.timer(0, 0, 0, -1)")).contains("cannot run for -1 seconds"));
    EXPECT_TRUE(error_of(ruled("world.timer(0, 5000, 0, 1)")).contains("outside the world"));
}

TEST(Rules, OneMayClearTheWorld) {
    EXPECT_EQ(output_of(ruled(R"(
        world.rules("wheat", { placed = function() print("placed"); world.clear(); world.timer(9, 9, 9, 5) end,
                               timer = say("timer"), random = say("random"), every = 0.001 })
        world.fill(0, 0, 0, 3, 0, 0, "wheat"); world.timer(1, 0, 0, 0))"),
                        4),
              "placed\n");
}

TEST(Rules, RandomOnesComeAtTheirRateEvenlyAndOnlyWhereTheWorldLives) {
    LuaGame game;
    must(game.load(ruled(R"(
        world.fill(-20, 0, -20, 19, 0, 19, "wheat"); world.fill(300, 0, 0, 310, 0, 10, "wheat")
        hits, total, far = {}, 0, 0
        world.rules("wheat", { every = 0.5, random = function(x, y, z)
            if x >= 300 then far = far + 1 return end
            hits[x * 100 + z], total = (hits[x * 100 + z] or 0) + 1, total + 1
        end })
        function spread()
            local sum = 0
            for x = -20, 19 do for z = -20, 19 do sum = sum + ((hits[x * 100 + z] or 0) - 8) ^ 2 end end
            return sum / 1600
        end)")));
    must(game.step(241));
    EXPECT_NEAR(game.number("total"), 1600 * 8, 200);
    // Each cell's count is binomial.
    EXPECT_NEAR(game.number("spread()"), 8 * (1 - 1 / 30.0), 1);
    EXPECT_EQ(game.text("far, world.lives(0, 0, 0), world.lives(300, 0, 0)"), "0\ttrue\tfalse");

    std::ignore = game.text("scene.spawn { camera = {}, transform = { position = vec3(300, 0, 0) } }");
    const double near = game.number("total");
    must(game.step(61));
    EXPECT_EQ(game.number("total"), near);
    EXPECT_NEAR(game.number("far"), 121 * 2, 40);
    std::ignore = game.text("scene.spawn { anchor = { radius = 8 } }");
    must(game.step());
    EXPECT_EQ(game.text("world.lives(0, 0, 0), world.lives(300, 0, 0)"), "true\tfalse");
}

TEST(Rules, GeneratedCellsGrowButAreNotPlaced) {
    LuaGame game;
    must(game.load(ruled(R"(
        world.generate { layers = { { material = "wheat", depth = 1 }, { material = "stone" } } }
        scene.spawn { anchor = { radius = 20 }, transform = { position = vec3(0, world.height(0, 0), 0) } }
        grown = 0
        world.rules("wheat", { placed = say("placed"), every = 1, random = function(x, y, z)
            assert(world.get(x, y, z).a == "wheat" or world.get(x, y, z).b == "wheat")
            grown = grown + 1
        end }))")));
    must(game.step(10));
    EXPECT_GT(game.number("grown"), 100);
    EXPECT_EQ(game.printed, "");
}

TEST(CellTimers, AreDueOnTheStepGoWithTheirCellsAndSurviveASwap) {
    EXPECT_EQ(output_of(ruled(R"(
        world.rules("oven", { timer = say("oven"), removed = say("removed") })
        world.rules("lit", { timer = say("lit"), placed = say("placed") })
        for x = 0, 4 do world.set(x, 0, 0, "oven"); world.timer(x, 0, 0, 0.1) end
        world.data(1, 0, 0).coal = 3
        function game.update()
            if game.frame ~= 2 then return end
            world.swap(1, 0, 0, "lit")
            world.set(2, 0, 0, nil); world.set(2, 0, 0, "oven")
            world.timer(3, 0, 0, 0.1); world.timer(4, 0, 0, nil)
            print(world.data(1, 0, 0).coal, world.timer_left(1, 0, 0) * 60, world.timer_left(2, 0, 0))
        end)"),
                        20),
              "3\t4.0\tnil\n2\tremoved\t2\t0\t0\n6\toven\t0\t0\t0\n6\tlit\t1\t0\t0\n8\toven\t3\t0\t0\n");
}

TEST(CellTimers, AndWaitingRulesAreSavedWithTheWorld) {
    LuaGame game;
    const std::string code = ruled(R"(
        world.rules("oven", { timer = say("timer"), placed = say("placed"), beside = say("beside") })
        if not world.open("w") then
            world.set(0, 0, 0, "oven"); world.timer(0, 0, 0, 0.5)
            function game.update()
                if game.frame == 11 then world.set(1, 0, 0, "oven"); world.save(); error("the power fails") end
            end
        end)");
    must(game.load(code));
    EXPECT_FALSE(game.step(11));
    game.printed.clear();
    must(game.load(code));
    must(game.step(30));
    EXPECT_EQ(game.printed, "1\tplaced\t1\t0\t0\n1\tbeside\t0\t0\t0\n20\ttimer\t0\t0\t0\n");
}

TEST(LivingChunks, TellHowLongTheyWereAwayAndThenRunTheirLateTimers) {
    LuaGame game;
    const std::string code = ruled(R"(
        local is_old = world.open("w")
        local here = scene.spawn { anchor = { radius = 1 }, transform = { position = vec3(is_old and 48 or 16, 16, 16) } }
        function go(x) here.transform.position = vec3(x, 16, 16) end
        world.rules("oven", { timer = say("timer") })
        world.on_wake("farm", function(x0, y0, z0, x1, y1, z1, away) print(x0, y1, away) end)
        if not is_old then world.set(0, 0, 0, "oven"); world.timer(0, 0, 0, 0.25) end)");
    const auto stay = [&](int x, int steps) {
        std::ignore = game.text(fmt::format("go({})", x));
        must(game.step(steps));
    };
    must(game.load(code));
    stay(16, 5);
    stay(48, 30);
    stay(16, 15);
    std::ignore = game.text("world.save()");
    must(game.load(code));
    stay(48, 60);
    stay(16, 1);
    EXPECT_EQ(game.printed, "0\t31\tnil\n32\t31\tnil\n0\t31\t0.5\n36\ttimer\t0\t0\t0\n32\t31\t0.25\n0\t31\t1.0\n");
}

TEST(LivingChunks, ReadTheRecordsOfThisRelease) {
    LuaGame game;
    must(game.load(ruled(R"(world.fill(0, 0, 0, 3, 0, 0, "oven"))")));
    voxel::Records& records = game.game().scene.world.records();
    records.set_bytes({"agenda"},
                      R"({"version":1,"timers":[2,102],"stirred":{"water":[32,1]},"loose":[160,8],"slept_at":40})");
    records.set_bytes({"life"},
                      R"({"version":1,"clock":100,"awake":[],"changed":[],"rules":[["placed","oven",0,0,0,1,0,0,1]],
        "falling":[{"corner":[1,2.5,0],"speed":3,"a":"stone","b":"","rotation":4,"shape":"hip","state":5,"state_b":0,"data":{"n":7}}]})");
    std::ignore = game.text(R"(world.set(3, 5, 0, "wheat"); world.material { name = "water", liquid = true }
        world.set(0, 2, 0, "water"); world.material { name = "water", liquid = true, flow = { delay = 0.5 } }
        world.material { name = "wheat", falls = true }
        world.rules("oven", { timer = say("timer"), placed = say("placed") })
        world.on_wake("", function(x, y, z, _, _, _, away) if away then print(away) end end))");
    must(game.step(45));
    EXPECT_EQ(game.printed, "1.0\n1\tplaced\t1\t0\t0\n2\ttimer\t2\t0\t0\n");
    EXPECT_EQ(game.text("world.get(1, 1, 0).shape, world.data(1, 1, 0).n, world.get(0, 1, 0).a, world.get(3, 1, 0).a"),
              "hip\t7\twater\twheat");
}

TEST(LivingChunks, SetDamagedRecordsAsideAndLiveOn) {
    LuaGame game;
    must(game.load(ruled(R"(world.set(0, 0, 0, "oven"))")));
    voxel::Records& records = game.game().scene.world.records();
    records.set_bytes({"agenda"}, R"({"timers":[2,)");
    records.set_bytes({"life"}, R"({"version":9})");
    std::ignore = game.text(R"(world.rules("oven", { timer = say("timer") }) world.timer(0, 0, 0, 0))");
    must(game.step(2));
    EXPECT_EQ(game.printed, "1\ttimer\t0\t0\t0\n");
    EXPECT_EQ(must(records.bytes({"damaged agenda"})), R"({"timers":[2,)");
    EXPECT_EQ(must(records.bytes({"damaged life"})), R"({"version":9})");
}

TEST(Rules, OfDifferentNamesRunInOrderAndEachAtItsOwnRate) {
    LuaGame game;
    must(game.load(ruled(R"(world.fill(0, 0, 0, 19, 0, 19, "wheat")
        often, seldom = 0, 0
        world.rules("wheat", { every = 1, random = function() often = often + 1 end })
        world.rules("wheat", { name = "b", every = 4, random = function() seldom = seldom + 1 end })
        world.rules("oven", { name = "a", placed = say("old") })
        world.rules("oven", { placed = function(x, y, z) world.set(x, y, z, nil) end, removed = say("plain") })
        world.rules("oven", { name = "c", placed = say("too late"), removed = say("c") })
        world.rules("oven", { name = "a", placed = say("a") })
        world.set(0, 5, 0, "oven"))")));
    must(game.step(301));
    EXPECT_EQ(game.printed, "1\ta\t0\t5\t0\n2\tplain\t0\t5\t0\n2\tc\t0\t5\t0\n");
    EXPECT_NEAR(game.number("often"), 2000, 4 * std::sqrt(2000));
    EXPECT_NEAR(game.number("seldom"), 500, 4 * std::sqrt(500));
}

TEST(WorldFind, AgreesWithLookingAtEveryCell) {
    EXPECT_EQ(output_of(ruled(R"(
        for _ = 1, 900 do
            world.set(math.random(-40, 5), math.random(-3, 3), math.random(28, 36),
                { a = ({ "stone", "wheat", "oven" })[math.random(3)], b = ({ "stone", "oven" })[math.random(3)] })
        end
        local found, count = world.find(2, 2, 34, -35, -2, 30, { "wheat", "oven" }), 0
        for y = -2, 2 do for z = 30, 34 do for x = -35, 2 do
            local cell = world.get(x, y, z)
            if cell and (cell.a ~= "stone" or cell.b == "oven") then
                count = count + 1
                assert(found[count] == vec3(x, y, z))
            end
        end end end
        world.set(30000001, 0, 0, "lit")
        print(count == #found, count > 100, world.find(3e7, -1e9, 0, 3e7 + 5, 1e9, 0, "lit")[1].x))")),
              "true\ttrue\t30000001.0\n");
    EXPECT_TRUE(error_of(ruled("world.find(0, 0, 0, 1e6, 0, 1e6, 'oven')")).contains("search a smaller box"));
    EXPECT_TRUE(error_of(ruled("world.find(0, 0, 0, 1, 1, 1, { 'ovne' })")).contains("did you mean 'oven'"));
}

TEST(WorldLight, FollowsEachEditAtOnce) {
    EXPECT_EQ(output_of(ruled(R"(
        world.material { name = "torch", light = { 0.2, 0.8, 0.4 } }
        print(world.light(0, 0, 0))
        world.fill(-9, -9, -9, 9, 9, 9, "stone"); world.fill(-8, -8, -8, 8, 8, 8, nil)
        print(world.light(0, 0, 0))
        world.set(-2, 1, 0, "torch"); print(world.light(0, 0, 0))
        world.set(4, 9, 0, nil); print(world.light(0, 0, 0)))")),
              "15\t0\n0\t0\n0\t9\n11\t9\n");
}

}  // namespace
}  // namespace chamfer::test
