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
