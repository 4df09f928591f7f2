local yard = require "tests.support.yard"
local same = yard.same
local cases = {}

function cases.arrive_once_each_and_in_order_both_ways()
    local ann = test.join("ann", { delay = 0.075, loss = 0.3 })
    ann:run([[local sent = 0
        game.state.each = function() for _ = 1, 5 do sent = sent + 1 if sent <= 600 then net.send("echo", sent) end end end]])
    test.wait_until(function() return ann:run("#game.state.heard") >= 600 end, 30)
    test.wait(1)
    local heard = ann:run("game.state.heard")
    same(#heard, 600)
    for i, number in ipairs(heard) do same(number, i) end
end

function cases.hold_what_a_save_does()
    local ann = yard.join("ann")
    ann:run([[net.send("echo", { whole = math.mininteger, real = 2.0, huge = -math.huge, bytes = "\0\255日本", no = false,
        at = vec3(3e7 + 0.001, -0.0, 2), me = net.player.entity, list = { 1, { 2 } }, sparse = { [7] = "x", [true] = 1 } })]])
    test.wait(1.5)
    assert(ann:run([[local got = game.state.heard[1]
        return got.whole == math.mininteger and math.type(got.real) == "float" and got.huge == -math.huge
            and got.bytes == "\0\255日本" and got.no == false and got.at.x == 3e7 + 0.001 and 1 / got.at.y < 0
            and got.me == net.player.entity and got.list[2][1] == 2 and got.sparse[7] == "x" and got.sparse[true] == 1]]))
    assert(ann:run([[select(2, pcall(net.send, "note", { print }))]]):find("cannot be sent"))
    assert(ann:run([[select(2, pcall(net.send, "note", ("x"):rep(1 << 20)))]]):find("send it in parts"))
end

function cases.go_to_those_chosen()
    local ann, bob = yard.join("ann"), yard.join("bob")
    test.server([[local state = game.state
        state.bob.data.secret = 1
        net.send("note", "all")
        net.send("note", "ann", state.ann)
        net.send("note", state.bob, { state.bob, state.player })]])
    test.wait(1)
    same(ann:run("table.concat(game.state.heard, ' ')"), "all ann")
    same(bob:run("game.state.heard[2].name"), "bob")
    same(bob:run("game.state.heard[2].data"), nil)
    same(#game.state.heard, 2)
end

function cases.find_the_world_that_they_speak_of()
    local ann = yard.join("ann")
    ann:run([[net.on("look", function(crate) game.state.saw = crate.name .. " " .. world.get(1, 5, 1).a end)]])
    test.server([[world.set(1, 5, 1, "stone") net.send("look", scene.spawn { name = "crate" })]])
    test.wait(1)
    same(ann:run("game.state.saw"), "crate stone")
end

function cases.an_error_in_a_handler_ends_nothing()
    local ann = yard.join("ann")
    ann:run([[net.on("break", function() error("on purpose") end)
        net.send("set", "not a table") net.send("unheard of") net.send("echo", 1)]])
    test.server([[net.send("break")]])
    test.wait(1.5)
    same(ann:run("game.state.heard[1]"), 1)
    same(ann:parting(), nil)
end

function cases.a_flood_drops_its_sender_alone()
    local ann, bob = yard.join("ann"), yard.join("bob")
    test.server([[net.on("noise", function() end)]])
    ann:run([[game.state.each = function() for _ = 1, 600 do net.send("noise") end end]])
    bob:run([[game.state.each = function() for _ = 1, 8 do net.send("noise") end end]])
    test.wait_until(function() return ann:parting() end)
    assert(assert(ann:parting()):find("messages a second"))
    test.wait(2)
    same(bob:parting(), nil)
end

function cases.edits_out_of_reach_drop_their_maker()
    local ann = yard.join("ann")
    ann:run([[for i = 1, 300 do net.send("set", { x = i % 20, y = 9 + i // 20, z = 0, cell = "stone" }) end]])
    test.wait(1)
    same(ann:parting(), nil)
    ann:run([[for i = 1, 1000 do net.send("set", { x = 1000 + i, y = 0, z = 0, cell = "stone" }) end]])
    test.wait_until(function() return ann:parting() end)
    assert(assert(ann:parting()):find("out of reach"))
    same(test.server("world.get(1500, 0, 0)"), nil)
    assert(test.server("game.state.player:can_reach(0, 1, 0)"))
    assert(not test.server("game.state.player:can_reach(20, 1, 0) or game.state.player:can_reach(0 / 0, 1, {})"))
end

function cases.shown_values_follow_for_those_chosen()
    local ann, bob = yard.join("ann"), yard.join("bob")
    test.server([[local chest = world.data(0, -1, 0)
        chest.items = { "apple", "pear" }
        net.show("chest", chest, game.state.ann)
        net.show("name", function(player) return player.name:upper() end)]])
    test.wait(1)
    same(ann:run("net.shown('chest').items[2]"), "pear")
    same(bob:run("net.shown('chest')"), nil)
    same(ann:run("world.data(0, -1, 0).items"), nil)
    test.server("world.data(0, -1, 0).items[2] = 'plum'")
    test.wait(1)
    same(ann:run("table.concat(net.shown('chest').items, ' ')"), "apple plum")
    test.server("net.show('chest', nil, game.state.ann)")
    same(yard.join("cat"):run("net.shown('name')"), "CAT")
    same(ann:run("net.shown('chest')"), nil)
end

return cases
