#include <chrono>
#include <random>

#include "support/lua_game.hpp"

namespace chamfer::test {

TEST(Sandbox, HasNoWayToProgramsFilesOrNativeCode) {
    EXPECT_EQ(
        output_of("print(os.execute, os.remove, os.rename, os.exit, os.getenv, io.open, io.popen, package.loadlib,"
                  "package.cpath, string.dump, debug.getregistry, debug.sethook)"),
        "nil\tnil\tnil\tnil\tnil\tnil\tnil\tnil\tnil\tnil\tnil\tnil\n");
    EXPECT_CONTAINS(error_of("require 'os'"), "os.lua: there is no such file");
}

TEST(Sandbox, RefusesBytecode) {
    EXPECT_CONTAINS(output_of(R"(print(load("\27Lua\85", "x", "b")))"), "attempt to load a binary chunk");
    LuaGame game;
    game.folder.write("compiled.lua", "\x1bLua\x55");
    EXPECT_CONTAINS(refusal(game.load("require 'compiled'")), "attempt to load a binary chunk");
}

TEST(Sandbox, WritesOnlyInsideTheSaveFolder) {
    for (const char* name : {"../out", "/tmp/out", "a/../../out", "..\\\\out"}) {
        EXPECT_CONTAINS(error_of(fmt::format("save.write('{}', 1)", name)), "is not a file inside");
        EXPECT_CONTAINS(error_of(fmt::format("scene.save('{}')", name)), "is not a file inside");
    }
}

TEST(Sandbox, RequireTakesDotsSlashesAndAnyNameAndRunsAFileOnce) {
    LuaGame game;
    game.folder.write("敵 lib/orc.lua", "\xEF\xBB\xBFprint('once')\r\nreturn { hp = 3 }\r\n");
    game.folder.write("pack/init.lua", "return 'package'");
    must(game.load(R"(local a, b, c = require "敵 lib.orc", require "敵 lib/orc", require "敵 lib\\orc.lua"
        print(a.hp, a == b, a == c, require "pack"))"));
    EXPECT_EQ(game.printed, "once\n3\ttrue\ttrue\tpackage\n");
}

TEST(Sandbox, ARequireCycleIsNamed) {
    LuaGame game;
    game.folder.write("a.lua", "require 'a'");
    EXPECT_CONTAINS(refusal(game.load("require 'a'")), "a.lua:1: a.lua requires itself");
}

TEST(Errors, GiveFileLineAndStack) {
    LuaGame game;
    game.folder.write("lib/deep.lua", "local M = {}\nfunction M.dig(x)\n  return x.y.z\nend\nreturn M");
    must(game.load("local deep = require 'lib.deep'\nfunction game.update()\n  deep.dig({})\nend"));
    const Error error = game.step().error();
    EXPECT_EQ(error.file, game.folder / "lib/deep.lua");
    EXPECT_EQ(error.line, 3);
    EXPECT_CONTAINS(error.trace, "main.lua:3");
    EXPECT_FALSE(error.trace.contains("chamfer]"));
}

TEST(Errors, OfEveryKindNameTheGamesOwnLine) {
    EXPECT_CONTAINS(error_of("\n\nx = = 1"), "main.lua:3: unexpected symbol");
    EXPECT_CONTAINS(error_of("\nerror({})"), "main.lua:2:");
    EXPECT_CONTAINS(error_of("\nerror('plain', 0)"), "main.lua:2: plain");
    EXPECT_CONTAINS(error_of("\ninput.down(5)"), "main.lua:2: input.down, action: expected text, but got the number 5");
    EXPECT_CONTAINS(error_of("\nfor _ in pairs(nil) do end"), "main.lua:2: bad argument #1 to 'pairs'");
    EXPECT_CONTAINS(error_of("\ntable.sort({1, 'a'})"), "main.lua:2: attempt to compare");
    EXPECT_CONTAINS(error_of("local function f() return 1 + f() end f()"), "main.lua:1: stack overflow");
    EXPECT_CONTAINS(error_of("local t = {} t.t = t\nsave.write('x', t)"),
                    "main.lua:2: save.write, data: tables are nested");
    EXPECT_CONTAINS(error_of("local s = ('x'):rep(1 << 32)"), "memory");
}

TEST(Errors, AScriptThatNeverReturnsIsStoppedAtItsLineEvenIfItCatchesErrors) {
    if (__has_feature(thread_sanitizer)) GTEST_SKIP() << "the sanitizer holds back signals while Lua's library runs";
    EXPECT_CONTAINS(
        error_of("coroutine.wrap(function()\n while true do pcall(function() while true do end end) end\nend)()"),
        "main.lua:2: this code has run for 10 seconds");
}

TEST(Order, TablesAsKeysComeInTheOrderInWhichTheyWereMade) {
    EXPECT_EQ(output_of(R"(local set, made, junk = {}, {}, {}
        for i = 1, 200 do made[i] = i % 2 == 0 and {} or {1, 2, 3}; junk[i % 7] = ("x"):rep(i) collectgarbage("step") end
        for i = 200, 1, -1 do set[made[i]] = i end
        local expected, ordered = 1, true
        for key, i in pairs(set) do
            ordered, expected, set[key] = ordered and i == expected, expected + 1, nil
            for _ in pairs(set) do end
        end
        print(ordered, expected, next(set)))"),
              "true\t201\tnil\n");
}

// Walks are begun, left, nested and finished at random, between changes. A list of the keys is the oracle.
TEST(Order, EveryWalkMeetsEachKeyOnceWhateverCameBeforeAndAddressesDoNotMatter) {
    constexpr std::string_view code = R"(
        collectgarbage("stop") -- The padding would move the collections, which decide where a key that comes back goes.
        local names, junk, trace = {}, {}, 0
        for round = 1, 60 do
            local t, pool, size = {}, {}, ({ 5, 70, 300 })[round % 3 + 1]
            for i = 1, size * 2 do
                local is_object = round % 4 == 0 or round % 4 == 1 and i > size * 1.5
                for j = 1, (i * padding) % 5 do junk[#junk + 1] = {} end
                pool[i] = is_object and {} or i % 3 == 0 and i or "k" .. i
                names[pool[i]] = i
            end
            for i = 1, size do t[pool[i]] = i end
            local function count()
                local n = 0
                for _, key in ipairs(pool) do n = n + (t[key] and 1 or 0) end
                return n
            end
            local function peek(times)
                for _ = 1, times do
                    local key = next(t)
                    assert(key == nil and count() == 0 or t[key])
                    trace = trace * 31 + (names[key] or 0)
                    for _ in pairs(t) do break end
                end
            end
            local function walk(depth)
                local due, share = {}, math.random(0, 2) / 2
                for i, key in ipairs(pool) do due[i] = t[key] ~= nil end
                for key, value in math.random(2) == 1 and next or pairs(t), t do
                    assert(due[value] and pool[value] == key, "met twice")
                    due[value], trace = false, trace * 31 + value
                    if depth == 0 and math.random() < share then t[key] = nil end
                    if math.random(20) == 1 then peek(math.random(6)) end
                    if depth == 0 and math.random(60) == 1 then walk(1) end
                end
                for i = 1, #pool do assert(not due[i], "missed") end
            end
            for _ = 1, 30 do
                local choice = math.random(6)
                for _ = 1, choice <= 2 and math.random(size) or 0 do
                    local i = math.random(#pool)
                    t[pool[i]] = i
                end
                for _ = 1, choice == 3 and math.random(size) or 0 do t[next(t) or 0] = nil end
                if choice == 4 or choice == 1 then peek(math.random(8)) end
                if choice >= 5 then walk(0) end
            end
        end
        print(trace))";
    EXPECT_EQ(output_of(fmt::format("local padding = 0 {}", code)),
              output_of(fmt::format("local padding = 7 {}", code)));
}

// Were each of these to read the whole table, the script would be stopped for running away.
TEST(Order, AFirstKeyDoesNotCostAWholeWalk) {
    EXPECT_EQ(output_of(R"(
        for _, make in ipairs { function() return {} end, function(i) return "k" .. i end } do
            local t, left = {}, 0
            for i = 1, 40000 do t[make(i)] = true end
            for i = 40001, 80000 do
                for _ in pairs(t) do break end
                t[next(t)] = nil
                t[make(i)] = true
            end
            while next(t) do t[next(t)], left = nil, left + 1 end
            print(left)
        end)"),
              "40000\n40000\n");
}

TEST(Order, KeysThatComeAndGoDoSoAlikeWhereverMemoryLies) {
    constexpr std::string_view code = R"(local set, live, names, trace = {}, {}, {}, 0
        for round = 1, 1500 do
            for i = 1, 50 do
                local at, name = math.random(12), "n" .. math.random(40)
                if live[at] then
                    set[live[at]], live[at] = nil, nil
                else
                    live[at] = i % 9 == 0 and draw.target(1, 1) or i % 2 == 0 and {} or function() return i end
                    set[live[at]] = true
                end
                names[name] = not names[name] or nil
            end
            for name in pairs(names) do trace = trace * 31 + tonumber(name:sub(2)) end
        end
        print(trace, collectgarbage("count")))";
    std::array<LuaGame, 3> games;
    for (LuaGame& game : games) {
        must(game.load(code));
        EXPECT_EQ(game.printed, games[0].printed);
    }
}

TEST(Sandbox, FormatShowsNoAddress) {
    EXPECT_EQ(output_of(R"(local t, named = {}, setmetatable({}, { __tostring = function() return "me" end })
        print(("%s|%%s|%d|%-12p|%s|%s|%p"):format(t, 3, t, print, named, 5), tostring(t))
        print(("%p"):format("text") == ("%p"):format("te" .. "xt"), ("%p"):format(coroutine.create(print)))
        print(select(2, pcall(string.format, "%s %d", t, t))))"),
              "table: 0x00000001|%s|3|0x00000001  |function: 0x00000002|me|(null)\ttable: 0x00000001\n"
              "true\t0x00000003\nbad argument #3 to 'string.format' (number expected, got table)\n");
}

TEST(Sandbox, ADateIsReadInUtcAndBroughtIntoRange) {
    LuaGame game;
    must(game.load("x = 1"));
    std::mt19937 random(1);
    const auto between = [&](int low, int high) { return std::uniform_int_distribution(low, high)(random); };
    for (int i = 0; i < 300; ++i) {
        using namespace std::chrono;
        const int y = between(1600, 2500), m = between(-20, 30), d = between(-40, 400), h = between(-5, 30);
        const sys_seconds time = sys_days((year(y) / January + months(m - 1)) / 1) + days(d - 1) + hours(h) + 61s;
        EXPECT_EQ(game.text(fmt::format("(function(date) return os.time(date), date.day, date.min end)"
                                        "{{ year = {}, month = {}, day = {}, hour = {}, sec = 61, isdst = true }}",
                                        y, m, d, h)),
                  fmt::format("{}\t{}\t1", time.time_since_epoch().count(),
                              unsigned{year_month_day(floor<days>(time)).day()}));
    }
    EXPECT_EQ(game.number("os.time { year = 1970, month = 1, day = 1 }"), 12 * 3600);
    EXPECT_CONTAINS(error_of("\nos.time { year = 2000, month = 1 }"), "main.lua:2: field 'day' missing in date table");
}

TEST(Order, SortIsStableAndAgreesWithBruteForce) {
    EXPECT_EQ(output_of(R"(local list = {}
        for i = 1, 500 do list[i] = { key = math.random(20), i = i } end
        local expected = {}
        for key = 1, 20 do for _, item in ipairs(list) do if item.key == key then expected[#expected + 1] = item end end end
        table.sort(list, function(a, b) return a.key < b.key end)
        for i = 1, 500 do assert(list[i] == expected[i]) end
        print(#list))"),
              "500\n");
}

TEST(Vec3, DoesArithmeticAndCannotBeChanged) {
    EXPECT_EQ(
        output_of(
            "local v = vec3(3, 0, 4) print(v:length(), 2 * v - vec3(1) / 2, v:cross(vec3(0, 1, 0)), v == vec3(3, 0, 4),"
            "vec3(0, 0, -1):rotated(90).x)"),
        "5.0\tvec3(5.5, -0.5, 7.5)\tvec3(-4, 0, 3)\ttrue\t-1.0\n");
    EXPECT_CONTAINS(error_of("local v = vec3()\nv.y = 2"),
                    "main.lua:2: a vec3 cannot be changed; assign a new one instead: v = vec3(v.x, new_y, v.z)");
}

}  // namespace chamfer::test
