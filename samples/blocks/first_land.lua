-- The land of the worlds that were saved before this game had biomes. Only edited chunks are saved, so such a world needs
-- the generator that made it. A game that has no such worlds can delete this file.

--- Cut corners, a pitched roof and eaves: all of them prisms.
---@return Region
local function cottage()
    local house = world.region(9, 12, 9)
    house:fill(1, 0, 1, 7, 3, 7, "masonry")
    house:fill(1, 4, 1, 7, 6, 7, "plaster")
    house:fill(2, 3, 2, 6, 3, 6, "planks")
    house:fill(2, 4, 2, 6, 6, 6, nil)
    for _, corner in ipairs { { 1, 1 }, { 1, 7 }, { 7, 1 }, { 7, 7 } } do
        local x, z = corner[1], corner[2]
        local inward = world.rotation(vec3(4 - x, 0, 4 - z))
        house:fill(x, 0, z, x, 3, z, { a = "masonry", rotation = inward })
        house:fill(x, 4, z, x, 6, z, { a = "log", rotation = inward })
    end
    for step = 0, 3 do
        local y = 7 + step
        house:fill(step + 1, y, 1, 7 - step, y, 7, "plaster")
        house:fill(step, y, 0, step, y, 8, { a = "roof", rotation = world.ramp(vec3(1, 0, 0)) })
        house:fill(8 - step, y, 0, 8 - step, y, 8, { a = "roof", rotation = world.ramp(vec3(-1, 0, 0)) })
        for _, z in ipairs { 0, 8 } do
            house:set(step + 1, y, z, { a = "planks", rotation = world.rotation(vec3(-1, 1, 0)) })
            house:set(7 - step, y, z, { a = "planks", rotation = world.rotation(vec3(1, 1, 0)) })
        end
    end
    house:fill(4, 10, 0, 4, 10, 8, "roof")
    house:fill(6, 8, 3, 6, 11, 3, "masonry")
    house:fill(4, 4, 7, 4, 5, 7, nil)
    house:set(4, 3, 8, { a = "masonry", rotation = world.ramp(vec3(0, 0, -1)) })
    house:fill(4, 0, 8, 4, 2, 8, "masonry")
    house:set(4, 7, 4, "lamp")
    house:set(4, 8, 7, "lamp")
    for _, x in ipairs { 1, 7 } do house:fill(x, 5, 3, x, 5, 5, "glass") end
    house:fill(3, 5, 1, 5, 5, 1, "glass")
    return house
end

return function()
    world.generate {
        seed = 1,
        sea = "water",
        caves = {},
        layers = {
            { material = "snow", depth = 2, above = 58 },
            { material = "stone", steeper_than = 1.2 },
            { material = "stone", above = 44 },
            { material = "sand", depth = 4, below = 1 },
            { material = "grass", depth = 1 },
            { material = "dirt", depth = 3 },
            { material = "stone" },
        },
        trees = {
            { trunk = "log", leaves = "leaves", on = { "grass" }, coverage = 0.4, below = 26 },
            { trunk = "log", leaves = "autumn", on = { "grass" }, spacing = 24, chance = 0.4, below = 26 },
            { trunk = "log", leaves = "needles", crown = "cone", height = 13, on = { "grass" }, coverage = 0.6, above = 18 },
            { leaves = "stone", crown = "bush", height = 3, spacing = 30, chance = 0.4 },
        },
        structures = { { region = cottage(), sink = 3, on = { "grass" }, spacing = 80, below = 20 } },
    }
end
