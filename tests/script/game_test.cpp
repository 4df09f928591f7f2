#include "support/lua_game.hpp"

namespace chamfer::test {

TEST(Game, DrawsAfterLoadAndAfterEachUpdateAndCountsFramesFromOne) {
    EXPECT_EQ(output_of(R"(function game.load() io.write("load ", game.frame, " ") end
        function game.update(dt) io.write("update ", game.frame, " ", dt == 1 / 60, " ") end
        function game.draw() io.write("draw ") end)",
                        2),
              "load 0 draw update 1 true draw update 2 true draw ");
    EXPECT_CONTAINS(error_of("game.frame = 3"), "set by the engine");
}

TEST(Game, TimersFireOnTheirStepInOrderAndCanBeCancelled) {
    EXPECT_EQ(output_of(R"(game.after(1.5, function() print("a", game.frame) end)
        game.after(1.5, function() print("b", game.frame) end)
        game.after(0.1, function() print("never") end):cancel()
        game.after(0, function() print("soon", game.frame) end)
        local ticks = 0
        game.every(0.025, function() ticks = ticks + 1 end)
        function game.draw() if game.frame == 120 then print(ticks) end end)",
                        120),
              "soon\t1\na\t90\nb\t90\n80\n");
}

TEST(Game, APressLastsOneUpdateUnderTheNameFromGameJson) {
    LuaGame game;
    game.folder.write("game.json", R"({"input": {"dash": ["x", "pad_b"]}})");
    must(game.load(
        "function game.update() print(input.pressed('dash'), input.down('dash'), input.axis('left', 'dash')) end"));
    must(game.step_with("x"));
    must(game.step());
    EXPECT_EQ(game.printed, "true\ttrue\t1.0\nfalse\ttrue\t1.0\n");
}

TEST(Game, AFaultInGameJsonNamesTheFileAndKey) {
    LuaGame game;
    game.folder.write("game.json", R"({"input": {"dash": ["shfit"]}})");
    EXPECT_CONTAINS(refusal(game.load("x = 1")), "game.json: 'shfit', bound to 'dash', is not a key");
    game.folder.write("game.json", R"({"size": [0, 5]})");
    EXPECT_CONTAINS(refusal(game.load("x = 1")), "game.json: size: 0 is out of range");
    game.folder.write("game.json", R"({"version": 2})");
    EXPECT_CONTAINS(refusal(game.load("x = 1")), "later Chamfer");
}

TEST(Saves, KeepEveryKindOfPlainValueExactly) {
    LuaGame game;
    const std::string data = R"(local data = { 1, 2.0, [10] = true, [1.5] = "\0\255", [false] = 1 / 0, ["[3]"] = "日本",
        ["$vec3"] = vec3(0.1, -2, 1e300), deep = { {}, { x = math.mininteger } } }
        local function same(a, b)
            if type(a) ~= "table" then return a == b and (type(a) ~= "number" or math.type(a) == math.type(b)) end
            for k, v in pairs(a) do if not same(v, b[k]) then return false end end
            for k in pairs(b) do if a[k] == nil then return false end end
            return true
        end )";
    must(game.load(data + "print(save.read('スロット 1')) save.write('スロット 1', data)"));
    must(game.load(
        data + "print(same(data, save.read('スロット 1'))) save.remove('スロット 1') print(save.read('スロット 1'))"));
    EXPECT_EQ(game.printed, "nil\ntrue\nnil\n");
    EXPECT_CONTAINS(error_of("save.write('f', { print })"), "cannot be saved");
}

TEST(Saves, TheFolderIsMadeOnlyWhenNeeded) {
    LuaGame game;
    must(game.load("save.read('x')"));
    EXPECT_FALSE(is_folder(game.folder / "saves"));
}

TEST(Saves, OfTheFirstVersionOpenAndALaterOneIsLeftAlone) {
    LuaGame game;
    game.folder.write("saves/old.save.json", must(read_text(source_path("tests/formats/table-1.save.json"))));
    must(game.load("local t = save.read('old') print(t.name, t[7], t.at, t.list[2])"));
    EXPECT_EQ(game.printed, "Ada\ttrue\tvec3(1, 2.5, -3)\t2.0\n");

    const std::string later = R"({"version": 2, "data": 1})";
    const Path file = game.folder.write("saves/new.save.json", later);
    EXPECT_CONTAINS(refusal(game.load("save.read('new')")), "version 2");
    EXPECT_CONTAINS(refusal(game.load("save.write('new', 5)")), "version 2");
    EXPECT_EQ(must(read_text(file)), later);
}

}  // namespace chamfer::test
