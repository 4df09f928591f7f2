// Cell data and lists of structs behave as Lua's own tables, which are the oracle.
#include "core/log.hpp"
#include "support/lua_game.hpp"

namespace chamfer::test {
namespace {

/// Does the same at random to the list that `get` gives and to a plain one, holding on to items and changing them.
constexpr std::string_view shuffler = R"(
    function show(list)
        local parts = {}
        for i, item in ipairs(list) do parts[i] = math.tointeger(item.exposure) end
        return table.concat(parts, " ")
    end
    function shuffle(get, keeps_identity)
        local plain, held, plain_held = {}, { exposure = 0 }, { exposure = 0 }
        for round = 1, 400 do
            local choice, a, b = math.random(7), math.random(#plain + 1), math.random(#plain + 1)
            local function change(list, mine)
                if choice <= 2 and #list < 9 then table.insert(list, a, { pass = "tonemap", exposure = round }) end
                if a > #list or b > #list then return mine end
                if choice == 3 then list[a], list[b] = list[b], list[a] end
                if choice == 4 then return table.remove(list, a) end
                if choice == 5 then table.sort(list, function(x, y) return x.exposure % 7 < y.exposure % 7 end) end
                if choice == 6 then return list[a] end
                if choice == 7 then (keeps_identity and mine or list[a]).exposure = round + 500 end
                return mine
            end
            held, plain_held = change(get(), held), change(plain, plain_held)
            assert(show(get()) == show(plain), show(get()) .. " is not " .. show(plain))
            assert(not keeps_identity or held.exposure == plain_held.exposure)
            if round % 50 == 0 then collectgarbage() end
        end
        return show(plain)
    end )";

constexpr std::string_view chests =
    R"(world.material { name = "chest" } world.material { name = "stone" } world.open("w") )";

}  // namespace

TEST(Tables, ThePostChainIsChangedAsAPlainListIs) {
    LuaGame game;
    must(game.load(
        fmt::format("{} graphics.post = {{}} result = shuffle(function() return graphics.post end, true)", shuffler)));
    std::vector<float> exposures;
    for (const draw::PostPass& pass : game.frame().post.value())
        exposures.push_back(std::get<draw::ToneMap>(pass).exposure);
    EXPECT_GT(exposures.size(), 1);
    EXPECT_EQ(fmt::to_string(fmt::join(exposures, " ")), game.text("result"));
}

TEST(Tables, AListOfStructsCanBePutAsideAndRebuiltAndRefusesAWrongValueAtOnce) {
    EXPECT_EQ(output_of(R"(graphics.post = { { pass = "bloom" }, { pass = "fxaa" } }
        local old, bloom = graphics.post, graphics.post[1]
        graphics.post = {}
        print(#graphics.post, #old)
        graphics.post = { old[2], bloom }
        bloom.spread = 1
        print(graphics.post[2].spread, rawequal(graphics.post[2], bloom))
        print(pcall(function() bloom.spread = 2 end) or bloom.spread, pcall(table.insert, graphics.post, 5) or #graphics.post)
        table.insert(graphics.post, { pass = "tonemap" })
        print(graphics.post[3].curve))"),
              "0\t2\n1.0\ttrue\n1.0\t2\nneutral\n");
}

TEST(Tables, AListInCellDataIsChangedAsAPlainListIsAndSaved) {
    LuaGame game;
    must(game.load(fmt::format(R"({} {} world.data(0, 0, 0).items = {{}}
        result = shuffle(function() return world.data(0, 0, 0).items end, true) .. "|"
            .. shuffle(function() return world.data(1, 0, 0) end, false))",
                               shuffler, chests)));
    const std::string result = game.text("result");
    must(game.session->finish({}));
    must(game.load(fmt::format("{} {}", shuffler, chests)));
    EXPECT_EQ(game.text("show(world.data(0, 0, 0).items) .. '|' .. show(world.data(1, 0, 0))"), result);
}

TEST(Tables, AssigningToCellDataStoresACopyAndTheViewIsATable) {
    EXPECT_EQ(output_of(fmt::format(R"({} local default, data = {{ "torch" }}, world.data(0, 0, 0)
        print(type(data), next(data), data == world.data(0.5, 0, 0), data == world.data(1, 0, 0))
        for _ = 1, 2 do data.items = default table.insert(data.items, "key") end
        local items = data.items
        data.items = items
        items[3] = "rope"
        world.data(1, 0, 0).copy = data
        save.write("x", data)
        print(#default, #data.items, (next(data)), #world.data(1, 0, 0).copy.items, #save.read("x").items)
        for key in pairs(data) do data[key] = nil end
        print(next(data), (pcall(function() data.f = print end)), (pcall(function() world.data(1e8, 0, 0).x = 1 end))))",
                                    chests)),
              "table\tnil\ttrue\tfalse\n1\t3\titems\t3\t3\nnil\tfalse\tfalse\n");
}

TEST(Tables, CellDataGoesWithItsCellWhoeverHoldsIt) {
    LuaGame game;
    must(game.load(fmt::format(R"({} world.fill(0, 0, 0, 2, 0, 0, "chest")
        for x = 0, 2 do world.data(x, 0, 0).items = {{ x }} end
        local view, items = world.data(0, 0, 0), world.data(0, 0, 0).items
        world.data(1, 0, 0).items = nil
        world.save()
        world.data(1, 0, 0).again = true
        world.fill(0, 0, 0, 1, 0, 0, "stone")
        items[2] = 5
        assert(#items == 2 and next(view) == nil and next(world.data(1, 0, 0)) == nil)
        world.save()
        world.data(2, 0, 0).items[1] = "unsaved"
        world.open("w"))",
                               chests)));
    EXPECT_EQ(game.text("next(world.data(0, 0, 0)), next(world.data(1, 0, 0)), world.data(2, 0, 0).items[1]"),
              "nil\tnil\t2");
}

TEST(Tables, OnlyHeldCellDataStaysInLuaAndLaterChangesToItAreSaved) {
    LuaGame game;
    must(game.load(fmt::format(R"({} seen = setmetatable({{}}, {{ __mode = "v" }})
        for x = 1, 3000 do
            world.data(x, 0, 0).bag = {{ pocket = {{ gold = 0 }} }}
            seen[x] = world.data(x, 0, 0).bag
            seen[x].pocket.gold = x
        end
        pocket = seen[7].pocket)",
                               chests)));
    must(game.step());
    EXPECT_EQ(
        game.text("(function() local n = 0 for _ in pairs(seen) do n = n + 1 end return n <= 2, seen[7] ~= nil end)()"),
        "true\ttrue");
    must(game.game().host.evaluate("world.save() pocket.gold = -1 pocket = nil collectgarbage()"));
    must(game.step());
    must(game.session->finish({}));
    must(game.load(chests));
    EXPECT_EQ(game.text("world.data(7, 0, 0).bag.pocket.gold, world.data(2999, 0, 0).bag.pocket.gold"), "-1\t2999");
}

TEST(Tables, WhatCannotBeSavedDeepInCellDataCostsOnlyItself) {
    LuaGame game;
    std::string warnings;
    const log::Listener listener([&](log::Level, std::string_view text) { warnings += text; });
    must(game.load(fmt::format(R"({} world.data(1, 2, 3).bag = {{ gold = 5, open = false }}
        local bag = world.data(1, 2, 3).bag
        bag.use, bag.itself, bag[{{}}] = print, bag, 1
        world.save())",
                               chests)));
    EXPECT_CONTAINS(warnings, "world.data(1, 2, 3) is saved without");
    must(game.load(fmt::format("{} bag = world.data(1, 2, 3).bag", chests)));
    EXPECT_EQ(game.text("bag.gold, bag.open, bag.use, bag.itself"), "5\tfalse\tnil\tnil");
}

}  // namespace chamfer::test
