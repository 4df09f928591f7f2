-- The buildings of a village. Each has its door toward +Z, and its lowest layer in the ground.
local village = {}

local SIDES = { vec3(1, 0, 0), vec3(-1, 0, 0), vec3(0, 0, 1), vec3(0, 0, -1) }

--- Rings of ramps that meet in hips, from the eaves at `y` up to a ridge or a point.
---@param house Region
---@param y integer
---@param tiles string
local function hipped_roof(house, y, tiles)
    local x0, z0, x1, z1 = 0, 0, house.size.x - 1, house.size.z - 1
    while x0 < x1 and z0 < z1 do
        for x = x0, x1 do
            for z = z0, z1 do
                local inward = vec3((x == x0 and 1) or (x == x1 and -1) or 0, 0, (z == z0 and 1) or (z == z1 and -1) or 0)
                local edges = math.abs(inward.x) + math.abs(inward.z)
                house:set(x, y, z, edges == 0 and "planks" or world.piece(edges == 1 and "ramp" or "outer_corner", tiles, inward))
            end
        end
        x0, z0, x1, z1, y = x0 + 1, z0 + 1, x1 - 1, z1 - 1, y + 1
    end
end

--- Plastered walls on a stone footing, in a frame of logs. Both sides are even, so that the roof closes.
---@param width integer
---@param depth integer
---@param storeys integer
---@param tiles string
---@return Building.Input
local function house_of(width, depth, storeys, tiles)
    local eaves = 1 + 4 * storeys
    local house = world.region(width, eaves + math.min(width, depth) // 2 + 1, depth)
    local x1, z1, door = width - 2, depth - 2, width // 2
    house:fill(1, 0, 1, x1, 1, z1, "masonry")
    house:fill(1, 2, 1, x1, eaves - 1, z1, "plaster")
    for floor = 0, eaves - 2, 4 do
        if floor > 0 then house:fill(1, floor, 1, x1, floor, z1, "log") end
        for _, x in ipairs { 3, x1 - 2 } do house:fill(x, floor + 2, 1, x, floor + 2, z1, "window") end
        house:fill(1, floor + 2, depth // 2 - 1, x1, floor + 2, depth // 2, "window")
        if width > 10 then house:fill(door - 1, floor + 2, 1, door, floor + 2, z1, "window") end
        house:fill(2, floor, 2, x1 - 1, floor, z1 - 1, "planks")
        house:fill(2, floor + 1, 2, x1 - 1, floor + 3, z1 - 1, nil)
        house:set(x1 - 1, floor + 3, z1 - 1, "lamp")
    end
    for floor = 0, eaves - 6, 4 do
        house:fill(2, floor + 4, 2, 6, floor + 4, 2, nil)
        for step = 1, 4 do house:set(2 + step, floor + step, 2, world.piece("ramp", "planks", vec3(1, 0, 0))) end
    end
    for _, x in ipairs { 1, x1 } do
        for _, z in ipairs { 1, z1 } do house:fill(x, 1, z, x, eaves - 1, z, "log") end
    end
    house:fill(door - 1, 1, z1, door, 2, z1, nil)
    house:fill(door - 1, 3, z1, door, 3, z1, "planks")
    house:fill(door - 1, 0, z1 + 1, door, 0, z1 + 1, "masonry")
    if storeys > 1 then house:fill(door - 2, 3, z1 + 1, door + 1, 3, z1 + 1, world.piece("ramp", tiles, vec3(0, 0, -1))) end
    hipped_roof(house, eaves, tiles)
    house:fill(2, eaves, depth // 2, 2, eaves + 3, depth // 2, "masonry")
    house:set(2, eaves + 4, depth // 2, world.piece("slab", "granite"))
    house:set(2, 1, z1 - 1, "chest")
    return { region = house, data = { { x = 2, y = 1, z = z1 - 1, data = { gold = width * storeys } } } }
end

---@return Building.Input
local function well()
    local region = world.region(6, 12, 6)
    region:fill(0, 3, 0, 5, 3, 5, "masonry")
    region:fill(1, 0, 1, 4, 4, 4, "masonry")
    region:fill(2, 1, 2, 3, 4, 3, "water")
    for _, x in ipairs { 1, 4 } do
        for _, z in ipairs { 1, 4 } do
            region:fill(x, 5, z, x, 6, z, world.piece("post", "log", vec3(2.5 - x, 0, 2.5 - z)))
        end
    end
    hipped_roof(region, 7, "roof")
    return { region = region, sink = 4 }
end

--- Beds of flowers inside a fence.
---@return Building.Input
local function garden()
    local region = world.region(9, 2, 7)
    region:fill(0, 0, 0, 8, 0, 6, "grass")
    region:fill(0, 1, 0, 8, 1, 6, "fence")
    region:fill(1, 1, 1, 7, 1, 5, nil)
    for row, flower in ipairs { "poppy", "daisy", "bluebell" } do
        region:fill(1, 0, 2 * row - 1, 7, 0, 2 * row - 1, "dirt")
        region:fill(1, 1, 2 * row - 1, 7, 1, 2 * row - 1, flower)
    end
    region:fill(4, 0, 1, 4, 0, 6, "path")
    region:fill(4, 1, 1, 4, 1, 6, nil)
    return { region = region }
end

---@return Building.Input
function village.tower()
    local region = world.region(8, 20, 8)
    region:fill(1, 0, 1, 6, 12, 6, "masonry")
    region:fill(2, 1, 2, 5, 11, 5, nil)
    region:fill(3, 1, 6, 4, 2, 6, nil)
    for _, x in ipairs { 1, 6 } do
        for _, z in ipairs { 1, 6 } do
            region:fill(x, 1, z, x, 11, z, world.piece("wall_corner", "masonry", vec3(3.5 - x, 0, 3.5 - z)))
            region:fill(x, 13, z, x, 14, z, "log")
        end
    end
    for _, side in ipairs(SIDES) do
        local from, to = vec3(3, 0, 3) + side * 2.5 + vec3(0.5), vec3(4, 0, 4) + side * 2.5
        region:fill(from.x, 7, from.z, to.x, 8, to.z, "window")
    end
    for _, edge in ipairs { 1, 6 } do
        region:fill(2, 13, edge, 5, 13, edge, "fence")
        region:fill(edge, 13, 2, edge, 13, 5, "fence")
    end
    region:fill(5, 1, 2, 5, 12, 2, "ladder")
    region:fill(3, 13, 3, 4, 13, 4, "lamp")
    hipped_roof(region, 15, "slate")
    region:set(2, 1, 2, "chest")
    return { region = region, data = { { x = 2, y = 1, z = 2, data = { gold = 50 } } } }
end

--- The first stands in the middle.
---@return Building.Input[]
function village.buildings()
    return {
        well(),
        house_of(14, 10, 2, "roof"),
        house_of(10, 8, 1, "thatch"),
        house_of(12, 8, 1, "roof"),
        village.tower(),
        house_of(10, 10, 2, "slate"),
        garden(),
        house_of(12, 10, 1, "thatch"),
        house_of(10, 12, 1, "slate"),
        house_of(10, 10, 1, "roof"),
    }
end

return village
