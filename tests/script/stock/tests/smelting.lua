local inventory = require "chamfer.inventory"
local smelting = require "chamfer.smelting"
local listed = game.state.listed

smelting.recipe { takes = "ore", gives = "ingot", seconds = 2 }
smelting.recipe { takes = "group:wood", gives = "stick 2", seconds = 1 }

local function loaded(...)
    local furnace = smelting.new()
    for slot, stack in ipairs { ... } do inventory.set(furnace, slot, stack) end
    return furnace
end

local cases = {}

function cases.time_gives_the_same_in_any_portions()
    local whole, bits, left = loaded("ore 20", "log 5"), loaded("ore 20", "log 5"), 13.5
    smelting.advance(whole, left)
    while left > 0 do
        local bit = math.min(left, math.random() * 0.7)
        smelting.advance(bits, bit)
        left = left - bit
    end
    for _, furnace in ipairs { whole, bits } do
        assert(listed(furnace) == "ore 14,,ingot 6" and math.abs(furnace.progress - 0.75) < 1e-6 and math.abs(furnace.fire - 0.5) < 1e-6)
        assert(not smelting.advance(furnace, math.huge) and listed(furnace) == "ore 13,,ingot 7")
    end
end

function cases.no_fuel_is_lit_for_nothing()
    local blocked, bucket = loaded("ore", "log", "egg"), loaded("planks 40", "lava")
    assert(not smelting.advance(blocked, 10) and listed(blocked) == "ore 1,log 1,egg 1")
    smelting.advance(bucket, 1000)
    assert(listed(bucket) == "planks 8,bucket 1,stick 64")
end

function cases.a_furnace_in_a_cell_lights_works_on_after_a_save_and_goes_out()
    world.material { name = "lit" }
    smelting.furnace("furnace", { lit = "lit" })
    world.open("w")
    world.set(0, 0, 0, { a = "furnace", b = "furnace", rotation = 2 })
    local bag = loaded("ore 2", "log 2", "egg")
    bag.kind = nil
    inventory.show("bag", bag)
    assert(inventory.open(0, 0, 0))
    for slot = 1, 3 do assert(inventory.request("quick_move", { from = "bag", slot = slot }) == (slot < 3)) end
    -- Wood can be smelted too, but that slot was taken.
    assert(listed(inventory.shown("opened")) == "ore 2,log 2,")
    test.wait(1)
    world.save()
    world.open("w")
    assert(world.get(0, 0, 0).a == "lit")
    test.wait(3.5)
    assert(listed(inventory.shown("opened")) == ",,ingot 2")
    test.wait(2.5)
    assert(world.get(0, 0, 0).a == "furnace" and world.get(0, 0, 0).rotation == 2 and not world.timer_left(0, 0, 0))
end

function cases.a_furnace_makes_up_for_the_time_that_its_chunk_was_away()
    smelting.furnace("furnace")
    local post = scene.spawn { anchor = { radius = 8 } }
    world.set(0, 0, 0, "furnace")
    local furnace = assert(inventory.contents(0, 0, 0))
    inventory.set(furnace, 1, "ore 2")
    inventory.set(furnace, 2, "log 2")
    smelting.wake(0, 0, 0)
    test.wait(0.5)
    post.transform.position = vec3(500, 0, 0)
    test.wait(5)
    assert(not inventory.contents(0, 0, 0).slots[3])
    post.transform.position = vec3(0)
    test.wait(0.05)
    assert(listed(inventory.contents(0, 0, 0)) == ",,ingot 2")
end

return cases
