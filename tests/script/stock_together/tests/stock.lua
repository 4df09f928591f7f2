local crafting = require "chamfer.crafting"
local inventory = require "chamfer.inventory"
local items = require "chamfer.items"
local tools = require "chamfer.tools"

local function on_server(expression) return test.server("return " .. expression) end
local function bag_of(index) return ("net.players()[%d].data.bag"):format(index) end

local cases = {}

function cases.what_the_server_declares_is_known_to_its_players()
    test.wait(0.2)
    local grid = inventory.new(4, { width = 2 })
    inventory.set(grid, 4, "ore")
    assert(items.get("egg").label == "Fresh egg" and crafting.result(grid).count == 2 and tools.dig_time("ore") == 2)
    test.server "require('chamfer.items').define { name = 'late', stack = 3 }"
    test.wait(0.2)
    assert(items.get("late").stack == 3 and inventory.is_container("chest"))
end

function cases.two_players_who_take_one_item_at_once_get_one_between_them()
    local both = { test.join("ann", { delay = 0.075, loss = 0.05 }), test.join("bob", { delay = 0.075, loss = 0.05 }) }
    test.server "inventory.add(inventory.contents(0, 0, 2), 'egg')"
    for _, player in ipairs(both) do player:run "inventory.open(0, 0, 2)" end
    test.wait(1)
    for _, player in ipairs(both) do
        assert(player:run "return inventory.request('quick_move', { from = 'opened', slot = 1 })")
        assert(player:run "return inventory.count(inventory.shown('bag'))" == 1)
    end
    test.wait(1)
    local seen = 0
    for i, player in ipairs(both) do
        local count = player:run "return inventory.count(inventory.shown('bag')) + 10 * inventory.count(inventory.shown('opened'))"
        assert(count == on_server(("inventory.count(%s)"):format(bag_of(i + 1))))
        seen = seen + count
    end
    assert(seen == 1)
end

function cases.a_run_of_requests_shows_at_once_and_never_jumps_back()
    local ann = test.join("ann", { delay = 0.075, loss = 0.05 })
    on_server(("inventory.add(%s, 'egg 16')"):format(bag_of(2)))
    test.wait(1)
    for step = 1, 40 do
        if step <= 10 then ann:run "inventory.request('move', { from = 'bag', slot = 1, to_slot = 2, count = 1 })" end
        assert(ann:run "return inventory.shown('bag').slots[2].count" == math.min(step, 10), step)
        test.wait()
    end
    assert(on_server(bag_of(2) .. ".slots[2].count") == 10)
end

function cases.the_server_refuses_what_is_not_shown_or_in_reach_and_undoes_what_fails()
    test.server [[
        inventory.add(inventory.contents(0, 0, 2), "egg 3")
        inventory.add(inventory.contents(15, 0, 15), "ore 3")
        inventory.kind("chest", { changed = function() error("this is meant to fail") end })]]
    inventory.open(15, 0, 15)
    net.send("chamfer.inventory", { number = 0, operation = "quick_move", asked = { from = "opened", slot = 1 } })
    for _, junk in ipairs { 5, {}, { asked = {} }, { operation = {}, asked = { from = "bag", slot = {} } } } do
        for _, name in ipairs { "inventory", "inventory.open", "dig", "place", "declared" } do net.send("chamfer." .. name, junk) end
    end
    test.wait(0.3)
    assert(not inventory.shown("opened"))
    inventory.open(0, 0, 2)
    test.wait(0.3)
    assert(inventory.request("quick_move", { from = "opened", slot = 1 }))
    test.wait(0.3)
    assert(inventory.count(assert(inventory.shown("bag"))) == 0 and inventory.shown("opened").slots[1].count == 3)
    test.server "net.players()[1].entity.transform.position = vec3(-15, 0, -15)"
    test.wait(0.3)
    assert(not inventory.shown("opened"))
end

function cases.a_player_digs_picks_up_crafts_builds_and_drops()
    test.server "world.fill(1, 0, 0, 1, 1, 0, 'ore')"
    test.wait(0.3)
    for y = 0, 1 do
        test.wait_until(function() return tools.work { x = 1, y = y, z = 0 } == 1 end)
        assert(not world.get(1, y, 0))
    end
    test.server "require('chamfer.drops').reach = 3"
    test.wait(1)
    assert(inventory.count(assert(inventory.shown()), "ore") == 2)
    assert(inventory.request("craft", { from = "bag", recipe = "egg" }) and tools.build({ x = 3, y = 0, z = 0 }, 1))
    assert(inventory.request("drop", { from = "bag", slot = 2, count = 1 }))
    test.wait(0.3)
    assert(on_server "world.get(3, 0, 0).a" == "ore" and on_server(("inventory.count(%s)"):format(bag_of(1))) == 1)
    assert(scene.find("dropped item"))
end

function cases.digging_is_no_quicker_than_the_hand()
    test.server "world.fill(-3, 0, 3, 3, 0, 3, 'ore')"
    for x = -3, 3 do net.send("chamfer.dig", { at = { x = x, y = 0, z = 3 }, material = "ore" }) end
    test.wait(0.5)
    assert(on_server "#world.find(-3, 0, 3, 3, 0, 3, { 'ore' })" == 6)
end

return cases
