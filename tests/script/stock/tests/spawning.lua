local spawning = require "chamfer.spawning"

world.material { name = "lamp", light = { 1, 1, 1 } }
world.material { name = "water", liquid = true }
local post = scene.spawn { anchor = { radius = 30 } }

local function named(name)
    local found = {}
    for _, entity in ipairs(scene.all()) do found[#found + 1] = entity.name == name and entity or nil end
    return found
end

local cases = {}

function cases.monsters_come_at_night_keep_from_lamps_and_vanish_far_away()
    world.set(10, 0, 0, "lamp")
    spawning.define { name = "ghoul", entity = {}, light = { 0, 5 }, distance = { 5, 18 }, every = 0.25, most = 12 }
    test.wait(3)
    assert(#named "ghoul" == 0)
    scene.environment.time_of_day = 0
    test.wait(10)
    assert(#named "ghoul" == 12)
    for _, ghoul in ipairs(named "ghoul") do
        local at = ghoul.transform.position
        assert(math.abs(at.y) < 1e-4 and at:length() >= 5 and math.abs(at.x - 10.5) + math.abs(at.z - 0.5) >= 10, tostring(at))
    end
    post.transform.position = vec3(200, 0, 0)
    test.wait(0.5)
    assert(#named "ghoul" == 0)
end

function cases.a_place_has_to_suit_the_ground_room_and_liquid()
    world.fill(0, -1, 0, 3, -1, 0, "grass")
    world.set(1, 1, 0, "stone")
    world.set(2, 0, 0, "water")
    world.set(3, 0, 0, world.piece("slab", "grass"))
    spawning.define { name = "sheep", entity = {}, on = { "grass" }, every = 1e9 }
    spawning.define { name = "fish", entity = {}, within = "water", room = 1, every = 1e9 }
    local sheep, fish = {}, {}
    for x = 0, 4 do
        local place = spawning.place("sheep", x, 0, 0)
        sheep[x + 1], fish[x + 1] = place and ("%.1f"):format(place.y + 0.001) or "-", spawning.place("fish", x, 0, 0) and "f" or "-"
    end
    assert(table.concat(sheep, " ") == "0.0 - - 0.5 -" and table.concat(fish) == "--f--", table.concat(sheep, " "))
    game.state.refuses("the least and the most", spawning.define, { name = "x", entity = {}, light = { 9 } })
    game.state.refuses("gras", spawning.define, { name = "x", entity = {}, on = { "gras" } })
end

function cases.herds_keep_to_their_biome()
    world.clear()
    local ground = { { material = "grass" } }
    world.generate { stone = "stone", caves = 0, biomes = { { name = "low", layers = ground }, { name = "sky", above = 900, layers = ground } } }
    post.transform.position = assert(world.start())
    for name, biome in pairs { sheep = "low", eagle = "sky" } do
        spawning.define { name = name, entity = {}, biomes = { biome }, herd = { 3, 3 }, most = 3, distance = { 4, 20 }, every = 0.25 }
    end
    test.wait(3)
    assert(#named "sheep" == 3 and #named "eagle" == 0)
end

return cases
