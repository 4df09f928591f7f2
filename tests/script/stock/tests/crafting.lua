local crafting = require "chamfer.crafting"
local inventory = require "chamfer.inventory"
local items = require "chamfer.items"
local refuses, listed = game.state.refuses, game.state.listed

crafting.recipe { gives = "pick", shape = { "SS", " W", " W" }, key = { S = "stone", W = "group:wood" } }
crafting.recipe { gives = "planks 4", takes = { "log" } }
crafting.recipe { gives = "ingot", takes = { "lava", "ore 2" }, at = "forge" }

local function grid_of(stacks, kind)
    local grid = inventory.new(9, { width = 3, kind = kind })
    for slot, stack in pairs(stacks) do inventory.set(grid, slot, stack) end
    return grid
end

local cases = {}

function cases.a_shape_fits_anywhere_and_mirrored_but_nothing_else_does()
    local fitting = { ["1 2 5 8"] = true, ["2 3 6 9"] = true, ["1 2 4 7"] = true, ["2 3 5 8"] = true }
    for mask = 0, 511 do
        local stacks, slots = {}, {}
        for slot = 1, 9 do
            if mask >> (slot - 1) & 1 == 1 then stacks[slot], slots[#slots + 1] = #slots < 2 and "stone" or "planks", slot end
        end
        assert((crafting.result(grid_of(stacks)) ~= nil) == (fitting[table.concat(slots, " ")] or false), mask)
    end
end

function cases.groups_that_overlap_are_matched_as_by_trying_every_order()
    local names, wants = { "a", "b", "c", "d" }, { "a", "c", "group:x", "group:y", "group:z" }
    for i, groups in ipairs { { "x" }, { "x", "y" }, { "y", "z" }, { "z", "x" } } do items.define { name = names[i], groups = groups } end
    local function by_trying(parts, at, counts)
        if not parts[at] then return true end
        for _, name in ipairs(names) do
            if (counts[name] or 0) > 0 and items.is(name, parts[at]) then
                counts[name] = counts[name] - 1
                local works = by_trying(parts, at + 1, counts)
                counts[name] = counts[name] + 1
                if works then return true end
            end
        end
        return false
    end
    local made = 0
    for _ = 1, 400 do
        local parts, counts, bag = {}, {}, inventory.new(4)
        for i = 1, 5 do parts[i] = wants[math.random(#wants)] end
        for _ = 1, 5 do
            local name = names[math.random(#names)]
            counts[name] = (counts[name] or 0) + 1
            inventory.add(bag, name)
        end
        crafting.recipe { name = "any", gives = "egg", takes = parts }
        local expected = by_trying(parts, 1, counts)
        assert(inventory.perform("craft", { from = bag, recipe = "any" }) == expected)
        assert(inventory.count(bag) == (expected and 1 or 5))
        made = made + (expected and 1 or 0)
    end
    assert(made > 50 and made < 350, made)
end

function cases.crafting_stops_when_the_room_runs_out_and_loses_nothing()
    local grid, bag = grid_of { [5] = "log 30" }, inventory.new(1)
    inventory.add(bag, "planks 2")
    inventory.show("bag", bag)
    inventory.show("grid", grid)
    assert(inventory.request("craft", { from = "grid", count = 1000 }))
    assert(listed(bag) == "planks 62" and grid.slots[5].count == 15)
    assert(not inventory.request("craft", { from = "grid" }) and grid.slots[5].count == 15)
end

function cases.a_recipe_may_need_its_place_and_leave_a_bucket()
    local stacks, bag = { "ore", "lava", "ore" }, inventory.new(4)
    assert(not crafting.result(grid_of(stacks)))
    local forge = grid_of(stacks, "forge")
    assert(inventory.perform("craft", { from = forge, to = bag }) and listed(forge) == ",bucket 1,,,,,,,")
    inventory.add(bag, "ore 3")
    inventory.add(bag, "lava")
    inventory.show("bag", bag)
    assert(not inventory.request("craft", { from = "bag", recipe = "ingot" }))
    inventory.show("forge", forge)
    assert(inventory.request("craft", { from = "bag", recipe = "ingot" }) and listed(bag) == "ingot 2,ore 1,bucket 1,")
end

function cases.bad_recipes_are_explained()
    refuses("which item 'X' stands for", crafting.recipe, { gives = "egg", shape = { "X" } })
    refuses("either 'shape' or 'takes'", crafting.recipe, { gives = "egg" })
    refuses("takes 1 to 256", crafting.recipe, { gives = "egg", takes = { "log 1000000000" } })
    refuses("takes 1 to 256", crafting.recipe, { gives = "egg", shape = { " " } })
end

return cases
