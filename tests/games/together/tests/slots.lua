local yard = require "tests.support.yard"
local same = yard.same
local cases = {}

--- The server alone declares things. A player's side only draws the stock screen.
local function furnish()
    test.server([[
        local inventory, smelting = require "chamfer.inventory", require "chamfer.smelting"
        require("chamfer.items").define { name = "coal", label = "Black coal", stack = 10, fuel = 30 }
        require("chamfer.crafting").recipe { gives = "coal 4", takes = { "stone 2" } }
        world.material { name = "chest" }
        world.material { name = "oven" }
        inventory.container("chest", 3)
        smelting.furnace("oven")
        smelting.recipe { takes = "stone", gives = "brick", seconds = 1 }
        world.set(1, 0, 3, "chest")
        world.set(2, 0, 3, "oven")
        function game.state.join(player)
            player.entity = scene.spawn { character = {}, transform = { position = vec3(0, 0, 3) } }
            player.data.bag = inventory.new(3)
            inventory.add(player.data.bag, "stone 9")
            inventory.show("bag", player.data.bag, player)
        end
        function game.state.contents(inv)
            local all = {}
            for i = 1, 3 do all[i] = inv.slots[i] and inv.slots[i].item .. inv.slots[i].count or "-" end
            return table.concat(all, " ")
        end]])
end

---@param name string
---@param x? integer of the container to open
local function join(name, x)
    local player = test.join(name, yard.FAR)
    player:run([[local slots = require "chamfer.slots" function game.draw() slots.screen { recipes = true } end]])
    if x then player:run([[require("chamfer.inventory").open(..., 0, 3)]], x) end
    test.wait(1.5)
    return player
end

local function bag_of(player) return test.server("game.state.contents(game.state[...].data.bag)", player.name) end
local function cell(x) return test.server("game.state.contents(world.data(..., 0, 3).inventory)", x) end
local function shows(player, slot) return player:run("test.find(...).value", slot) end

function cases.a_drag_and_a_split_show_at_once_and_reach_the_server_and_the_others()
    furnish()
    local ann, bob = join("ann", 1), join("bob", 1)
    ann:click("bag 1", { button = "mouse_right" })
    ann:click("opened 2")
    same(shows(ann, "opened 2") .. " " .. cell(1), "5 - - -")
    ann:drag("bag 1", "bag 3")
    test.wait(1.5)
    same(bag_of(ann) .. ", " .. cell(1), "- - stone4, - stone5 -")
    same(shows(bob, "opened 2"), "5")
end

function cases.of_two_who_take_one_stack_only_one_gets_it()
    furnish()
    test.server([[require("chamfer.inventory").add(require("chamfer.inventory").contents(1, 0, 3), "coal 7")]])
    local ann, bob = join("ann", 1), join("bob", 1)
    ann:click("opened 1")
    bob:click("opened 1")
    ann:click("bag 2")
    bob:click("bag 2")
    same(shows(ann, "bag 2") .. shows(bob, "bag 2"), "77")
    test.wait(1.5)
    same(shows(ann, "bag 2") + shows(bob, "bag 2"), 7)
    same(cell(1), "- - -")
end

function cases.the_servers_recipes_are_listed_and_made()
    furnish()
    local ann = join("ann")
    ann:hold("left_shift")
    ann:click("recipe coal")
    test.wait(1.5)
    same(bag_of(ann), "stone5 coal8 -")
end

function cases.a_furnace_takes_only_what_fits_and_shows_its_work()
    furnish()
    local ann = join("ann", 2)
    test.server([[require("chamfer.inventory").add(game.state.ann.data.bag, "coal")]])
    test.wait(1)
    ann:drag("bag 1", "opened 2")
    same(shows(ann, "opened 2"), "0")
    ann:click("opened 1")
    ann:hold("left_shift")
    ann:click("bag 2")
    test.wait_until(function() return shows(ann, "opened 3") == "2" end)
    assert(tonumber(shows(ann, "opened fire")) < 1 and ann:run("test.find('Oven') ~= nil"))
    ann:press("escape")
    test.wait(1)
    assert(test.server([[require("chamfer.inventory").shown("opened", game.state.ann) == nil]]))
end

return cases
