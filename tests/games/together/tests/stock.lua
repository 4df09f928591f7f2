-- The stock modules, with no network code of the game's.
local yard = require "tests.support.yard"
local same = yard.same
local cases = {}

local COUNT = "local name, item = ... return inventory.count(inventory.shown(name), item)"
local MODULES = [[inventory, items, tools = require "chamfer.inventory", require "chamfer.items", require "chamfer.tools"
    crafting, drops, slots = require "chamfer.crafting", require "chamfer.drops", require "chamfer.slots"]]

--- Only the server declares things. Each player has a bag, and the chest at (2, 0, 5) holds one gem.
---@return TestPlayer, TestPlayer
local function set_up()
    test.server(MODULES)
    test.server([[world.material { name = "chest" }
        items.define { name = "gem", label = "A gem", stack = 4 }
        crafting.recipe { gives = "gem", takes = { "stone 2" } }
        tools.block("stone", { seconds = 0.25 })
        inventory.container("chest", 4, { kind = "chest" })
        world.set(2, 0, 5, "chest")
        inventory.add(inventory.contents(2, 0, 5), "gem")
        net.on_join("bag", function(player)
            player.data.bag = player.data.bag or inventory.new(4)
            inventory.show("bag", player.data.bag, player)
        end)]])
    local ann, bob = test.join("ann", yard.FAR), test.join("bob", yard.FAR)
    ann:run(MODULES)
    bob:run(MODULES)
    test.wait(1)
    return ann, bob
end

---@param ... TestPlayer
local function open_chest(...)
    for _, player in ipairs { ... } do
        player:run("inventory.open(2, 0, 5)")
        test.wait_until(function() return player:run("inventory.shown('opened')") end, 3)
    end
end

function cases.two_who_take_one_item_at_once_get_one_between_them()
    local ann, bob = set_up()
    open_chest(ann, bob)
    for _, player in ipairs { ann, bob } do
        player:run("inventory.request('quick_move', { from = 'opened', slot = 1 })")
        same(player:run(COUNT, "bag", "gem"), 1)
    end
    test.wait(1.5)
    same(ann:run(COUNT, "bag", "gem") + bob:run(COUNT, "bag", "gem"), 1)
    same(ann:run(COUNT, "opened") + bob:run(COUNT, "opened"), 0)
    same(test.server("inventory.count(game.state.ann.data.bag) + inventory.count(game.state.bob.data.bag)"), 1)
end

function cases.a_move_whose_handler_fails_is_undone_on_both_sides()
    local ann = set_up()
    test.server([[inventory.kind("chest", { changed = function() error("on purpose") end })]])
    open_chest(ann)
    ann:run("inventory.request('quick_move', { from = 'opened', slot = 1 })")
    test.wait(1.5)
    same(ann:run(COUNT, "bag"), 0)
    same(ann:run(COUNT, "opened", "gem"), 1)
    same(ann:parting(), nil)
end

function cases.a_chest_is_seen_only_by_whoever_has_it_open_and_in_reach()
    local ann, bob = set_up()
    open_chest(ann)
    same(bob:run("inventory.shown('opened')"), nil)
    yard.teleport(ann, vec3(30, 0, 0))
    test.wait(1)
    same(ann:run("inventory.shown('opened')"), nil)
    ann:run("inventory.request('quick_move', { from = 'opened', slot = 1 }) inventory.open(2, 0, 5)")
    test.wait(1)
    same(test.server("inventory.count(inventory.contents(2, 0, 5))"), 1)
end

function cases.a_chest_that_is_locked_closes()
    local ann = set_up()
    open_chest(ann)
    test.server([[inventory.kind("chest", { opens = function() return false end })]])
    test.wait(1)
    same(ann:run("inventory.shown('opened')"), nil)
end

function cases.what_is_dug_drops_is_picked_up_and_is_built_with()
    local ann, bob = set_up()
    ann:run("game.state.each = function() tools.work { x = 3, y = -1, z = 9 } end")
    test.wait_until(function() return not ann:run("world.get(3, -1, 9)") end, 1)
    test.wait_until(function() return bob:run("scene.find('dropped item')") end, 2)
    same(bob:run("scene.find('dropped item').block.a"), "stone")
    test.wait(1.5)
    same(bob:run("scene.find('dropped item'):world_position()"), test.server("scene.find('dropped item'):world_position()"))
    yard.teleport(ann, test.server("scene.find('dropped item'):world_position()"))
    test.wait_until(function() return ann:run(COUNT, "bag", "stone") == 1 end, 3)
    assert(ann:run("tools.build({ x = 5, y = 0, z = 9 }, 1) and world.get(5, 0, 9)"))
    test.wait(1.5)
    same(bob:run("scene.find('dropped item')"), nil)
    same(bob:run("world.get(5, 0, 9).a"), "stone")
    same(ann:run(COUNT, "bag"), 0)
end

function cases.one_crafts_and_throws_and_the_other_picks_up()
    local ann, bob = set_up()
    same(ann:run("items.get('gem').label"), "A gem")
    test.server([[local ann = game.state.ann
        ann.data.grid = inventory.new(4, { width = 2 })
        inventory.set(ann.data.grid, 1, "stone")
        inventory.set(ann.data.grid, 4, "stone")
        inventory.show("grid", ann.data.grid, ann)]])
    test.wait(1)
    assert(ann:run("inventory.request('craft', { from = 'grid', to = 'bag' })"))
    assert(ann:run("inventory.request('drop', { from = 'bag', slot = 1, toward = vec3(0, 0, 1) })"))
    test.wait_until(function() return bob:run(COUNT, "bag", "gem") == 1 end, 5)
    same(ann:run(COUNT, "bag") + ann:run(COUNT, "grid"), 0)
end

function cases.slots_on_the_screen_move_the_servers_items()
    local _, bob = set_up()
    local inventory, slots = require "chamfer.inventory", require "chamfer.slots"
    test.server("inventory.show('bag', inventory.new(2), game.state.player)")
    inventory.open(2, 0, 5)
    open_chest(bob)
    function game.draw()
        ui.panel({}, function()
            slots.grid("opened")
            slots.grid("bag")
        end)
    end
    test.wait(0.1)
    test.click("opened 1")
    test.click("bag 2")
    test.wait(1)
    same(test.server("inventory.shown('bag', game.state.player).slots[2].item"), "gem")
    same(bob:run(COUNT, "opened"), 0)
end

function cases.a_bag_is_there_after_a_cut()
    local ann = set_up()
    open_chest(ann)
    ann:run("inventory.request('move', { from = 'opened', slot = 1, to = 'bag', to_slot = 3 })")
    test.wait(1)
    ann:cut()
    ann = yard.join("ann")
    ann:run(MODULES)
    same(ann:run("inventory.shown('bag').slots[3].item"), "gem")
end

return cases
