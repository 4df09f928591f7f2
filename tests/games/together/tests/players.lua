local yard = require "tests.support.yard"
local same = yard.same
local cases = {}
local NAMES = "local names = {} for i, player in ipairs(net.players()) do names[i] = player.name end return table.concat(names, ' ')"

function cases.come_and_go()
    same(game.state.name_at_first, "player")
    local ann, bob = yard.join("ann"), yard.join("bob")
    same(ann:run("game.state.name_at_first"), "ann")
    same(ann:run(NAMES), "player ann bob")
    same(ann:run("net.players()[3].entity.id"), bob:run("net.player.entity.id"))
    same(test.server("game.state.bob.entity.anchor.radius"), 64)
    yard.near(test.server("game.state.ann.ping"), 0.15, 0.05)
    test.wait(1.5)
    yard.near(bob:run("net.players()[2].ping"), 0.15, 0.05)
    bob:leave()
    test.server("net.send('note', 'last', game.state.ann) game.state.ann:kick('enough')")
    test.wait(1.5)
    same(ann:parting(), "enough")
    same(test.server("table.concat(game.state.log, ' ')"), "+player +ann +bob -ann -bob")
    same(test.server(NAMES), "player")
    same(#scene.all("character"), 1)
end

function cases.have_no_entity_until_they_are_given_one()
    test.server("game.state.join = function() error('on purpose') end")
    local ann = yard.join("ann")
    same(ann:run("net.player.entity"), nil)
    same(ann:run("world.get(0, -1, 0).a"), "stone")
    test.server("game.state.ann.entity = scene.spawn { name = 'late', character = {} }")
    test.wait(1)
    same(ann:run("net.player.entity.name"), "late")
end

function cases.come_back_as_they_left()
    test.server([[game.state.join = function(player)
        player.data.visits = (player.data.visits or 0) + 1
        if player.entity then return end
        player.entity = scene.spawn { character = { walk_speed = 2 }, script = { source = "sheep.lua" } }
        scene.spawn { name = "hat", parent = player.entity }
    end]])
    local ann = yard.join("ann")
    test.server("game.state.ann.entity.script.secret = 'oats'")
    yard.teleport(ann, vec3(20, 0, 7))
    ann:leave()
    test.wait(1)
    same(scene.find("hat"), nil)
    ann = yard.join("ann")
    same(yard.here(ann), vec3(20, 0, 7))
    same(test.server("game.state.ann.data.visits"), 2)
    same(test.server("game.state.ann.entity.script.secret"), "oats")
    assert(ann:run("scene.find('hat').parent == net.player.entity and net.player.entity.character.walk_speed == 2"))
end

function cases.are_put_back_after_a_cut_even_with_a_new_entity()
    local ann = yard.join("ann")
    yard.teleport(ann, vec3(20, 0, 7))
    ann:cut()
    test.wait(1)
    ann = yard.join("ann")
    same(yard.here(ann), vec3(20, 0, 7))
    local again = yard.join("ann")
    assert(assert(ann:parting()):find("joined again"))
    same(yard.here(again), vec3(20, 0, 7))
    again:leave()
    test.wait(1)
    same(yard.here(yard.join("ann")), vec3(0, 0, 6))
end

return cases
