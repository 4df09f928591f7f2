local drops = require "chamfer.drops"
local inventory = require "chamfer.inventory"
local tools = require "chamfer.tools"
local listed = game.state.listed

tools.block("ore", { seconds = 2, tool = "pick", level = 1, drops = "ingot 2" })
inventory.container("chest", 3)
world.material { name = "water", liquid = true }
local bag = inventory.new(3)
inventory.show("bag", bag)
local origin = { x = 0, y = 0, z = 0 }

local function lying()
    local total, all = 0, drops.near(vec3(0), 100)
    for _, entity in ipairs(all) do total = total + entity.script.stack.count end
    return total, #all
end

--- The updates that it takes.
local function dig(slot)
    for updates = 1, 300 do
        test.wait()
        if tools.work(origin, slot) == 1 then return updates end
    end
end

local cases = {}

function cases.a_tool_is_quicker_gets_the_drop_and_wears_out()
    world.set(0, 0, 0, "ore")
    assert(dig(1) == 120 and lying() == 0 and not world.get(0, 0, 0))
    inventory.add(bag, "pick")
    for use = 1, 3 do
        world.set(0, 0, 0, "ore")
        assert(bag.slots[1] and dig(1) == 30 and lying() == 2 * use)
    end
    assert(not bag.slots[1])
    tools.block("stone", { seconds = math.huge })
    world.set(0, 0, 0, "stone")
    assert(not dig(1))
end

function cases.placing_replaces_only_what_yields()
    tools.block("grass", { yields = true })
    inventory.add(bag, "stone 2")
    local asked
    function tools.allows(_, _, _, _, cell)
        asked = cell
        return true
    end
    world.set(0, 0, 0, "ore")
    assert(not tools.build(origin, 1) and not tools.yields("ore") and not tools.can_harvest("ore"))
    world.set(0, 0, 0, "grass")
    assert(tools.build(vec3(0), 1, world.piece("slab", "stone")) and tools.yields("grass") and tools.can_harvest("grass"))
    assert(world.get_code(0, 0, 0) == world.code(world.piece("slab", "stone")) and world.code(asked) == world.get_code(0, 0, 0))
end

function cases.a_block_of_two_cells_comes_and_goes_whole()
    tools.block("stone", { twin = { material = "grass", offset = vec3(0, 0, -1) } })
    tools.block("grass", { drops = "stone" })
    inventory.add(bag, "stone 2")
    world.set(0, 0, -1, "ore")
    assert(not tools.build(origin, 1) and not tools.build(origin, 1, { rotation = 4 }))
    assert(tools.build(origin, 1, { rotation = 1, b = "stone" }))
    assert(tools.twin(origin) == vec3(-1, 0, 0) and tools.twin(vec3(-1, 0, 0)) == vec3(0))
    assert(tools.dig(vec3(-1, 0, 0)) and not tools.dig(origin) and lying() == 1)
end

function cases.what_needs_a_tool_is_not_wasted()
    tools.block("ore", { tool = "pick", level = 1, needs_tool = true })
    world.set(0, 0, 0, "ore")
    assert(not tools.dig(origin, bag, 1))
    inventory.add(bag, "pick")
    assert(tools.dig(origin, bag, 1) and lying() == 1)
end

function cases.drops_go_by_chance_and_state()
    tools.block("grass", { drops = { "stick", { item = "egg", most = 3, chance = 0.5, from_state = 7 } } })
    local eggs = 0
    for _ = 1, 2000 do
        assert(#tools.drops("grass", nil, 6) == 1)
        eggs = eggs + (tools.drops("grass", nil, 7)[2] or { count = 0 }).count
    end
    assert(math.abs(eggs - 2000) < 200, eggs)
end

function cases.placing_and_digging_parts_keeps_the_count()
    inventory.add(bag, "dirt 2")
    inventory.add(bag, "log")
    world.set(0, 0, 0, "water")
    assert(tools.build(origin, 1, world.piece("ramp", "dirt")) and not tools.build(origin, 1))
    assert(tools.build(origin, 2) and listed(bag) == "dirt 1,,")
    assert(tools.dig { x = 0, y = 0, z = 0, half = "b" } and world.get(0, 0, 0).a == "dirt" and not world.get(0, 0, 0).b)
    assert(tools.dig(origin) and not world.get(0, 0, 0) and lying() == 2)
    scene.spawn { character = {}, transform = { position = vec3(1.2, 0, 0.5) } }
    assert(not tools.build(origin, 1) and tools.build({ x = 2, y = 0, z = 0 }, 1))
end

function cases.a_chest_spills_and_what_lies_joins_and_is_picked_up_as_far_as_it_fits()
    world.set(0, 0, 0, "chest")
    inventory.add(assert(inventory.contents(0, 0, 0)), "egg 40")
    assert(tools.dig(origin))
    for _ = 1, 2 do drops.spawn("stick 3", vec3(5, 9, 0), { velocity = vec3(0) }) end
    test.wait(2)
    local total, heaps = lying()
    assert(total == 47 and heaps == 5, heaps)
    for _, entity in ipairs(drops.near(vec3(0), 100)) do assert(math.abs(entity.transform.position.y - 0.16) < 0.01) end
    inventory.set(bag, 1, "chest")
    drops.collector, drops.reach = scene.spawn { character = {}, transform = { position = vec3(0.5, 0, 0.5) } }, 2
    test.wait(0.5)
    assert(listed(bag) == "chest 2,egg 16,egg 16" and lying() == 14)
    drops.lifetime = 3
    test.wait(1)
    assert(lying() == 0)
end

function cases.an_item_falls_when_its_ground_goes_and_floats_in_water()
    local item = drops.spawn("egg", vec3(0.5, 1, 0.5), { velocity = vec3(0) })
    test.wait(1)
    world.set(0, -1, 0, nil)
    test.wait(1)
    assert(math.abs(item.transform.position.y + 0.84) < 0.01)
    world.set(0, -1, 0, "water")
    test.wait(3)
    assert(math.abs(item.transform.position.y) < 0.2, item.transform.position.y)
end

function cases.a_drop_is_taken_back_if_a_handler_fails()
    drops.collector = scene.spawn { character = {} }
    inventory.add(bag, "egg 5")
    assert(inventory.request("drop", { from = "bag", slot = 1, count = 2, toward = vec3(1, 0, 0) }))
    bag.kind = "cursed"
    inventory.kind("cursed", { changed = function() error("no") end })
    assert(not pcall(inventory.request, "drop", { from = "bag", slot = 1 }))
    test.wait(2)
    assert(listed(bag) == "egg 3,," and lying() == 2 and drops.near(vec3(0), 9)[1].transform.position.x > 1.5)
end

function cases.nothing_is_built_into_a_walker()
    local bag = inventory.new(1)
    inventory.add(bag, "dirt", 5)
    scene.spawn { walker = {}, transform = { position = vec3(3.5, 0, 3.5) } }
    assert(not tools.place(vec3(3, 0, 3), bag, 1) and not tools.place(vec3(3, 1, 3), bag, 1))
    assert(tools.place(vec3(3, 2, 3), bag, 1) and tools.place(vec3(4, 0, 3), bag, 1))
    assert(not inventory.remove(bag, "dirt", 4) and inventory.fits(bag, "dirt", 61) and not inventory.fits(bag, "dirt", 62))
end

function cases.a_misspelt_name_gets_one_warning_unless_it_is_declared_in_time()
    ---@type table<string, any>
    local globals, warnings = _G, {}
    globals.warn = function(text) warnings[#warnings + 1] = text:match("'([^']*)', which") end
    require("chamfer.crafting").recipe { gives = "pik", takes = { "stoen", "group:wod", "group:wood", "late" } }
    tools.block("ore", { drops = "cobel" })
    inventory.add(inventory.new(1), "stoen")
    require("chamfer.items").define { name = "late" }
    test.wait(0.1)
    assert(table.concat(warnings, " ") == "pik stoen group:wod cobel", table.concat(warnings, " "))
end

return cases
