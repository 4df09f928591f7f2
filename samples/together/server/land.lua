-- The land, and the pavilion that a new world starts with. Players' machines make the land from the same settings.
local land = {}

local function soil(top) return { { material = top }, { material = "dirt", depth = 3 } } end

local function generate()
    world.generate {
        seed = 4,
        stone = "stone",
        sea = "water",
        corners = "facets",
        size = 900,
        mountains = 110,
        caves = 0.1,
        biomes = {
            { name = "shore", below = 2, hills = 3, layers = { { material = "sand", depth = 4 } } },
            {
                name = "meadow", heat = 0.5, wetness = 0.4, hills = 9, layers = soil("grass"), bed = "sand",
                plants = {
                    { material = "tuft", chance = 0.1 },
                    { material = "poppy", chance = 0.14, coverage = 0.25 },
                    { material = "daisy", chance = 0.12, coverage = 0.3 },
                },
                trees = {
                    { trunk = "log", leaves = "leaves", height = 12, chance = 0.02 },
                    { form = "column", trunk = "birch", leaves = "birch_leaves", height = 13, chance = 0.3, coverage = 0.2 },
                },
            },
        },
    }
end

--- Its roof is left half done, for whoever comes.
---@param corner vec3
local function build_pavilion(corner)
    local x0, y, z0 = corner:floor():unpack()
    local x1, z1 = x0 + 7, z0 + 7
    world.fill(x0 - 1, y, z0 - 1, x1 + 1, y + 12, z1 + 1, nil)
    world.fill(x0 - 1, y - 4, z0 - 1, x1 + 1, y - 1, z1 + 1, "masonry")
    world.fill(x0, y - 1, z0, x1, y - 1, z1, "planks")
    for _, x in ipairs { x0, x1 } do
        for _, z in ipairs { z0, z1 } do world.fill(x, y, z, x, y + 3, z, "log") end
    end
    world.fill(x0 + 1, y, z0, x1 - 1, y, z0, "plaster")
    world.fill(x0 + 1, y + 1, z0, x1 - 1, y + 2, z0, "glass")
    world.set(x0 + 1, y + 3, z1, "lamp")
    world.set(x1 - 1, y + 3, z1, "lamp")
    for ring = 0, 2 do
        local low, high = ring - 1, 8 - ring
        for i = low, high do
            for k = low, high do
                local inward = vec3(i == low and 1 or i == high and -1 or 0, 0, k == low and 1 or k == high and -1 or 0)
                local edges = math.abs(inward.x) + math.abs(inward.z)
                if edges > 0 and i < 11 - 3 * ring then
                    world.set(x0 + i, y + 4 + ring, z0 + k, world.piece(edges == 1 and "ramp" or "outer_corner", "roof", inward))
                end
            end
        end
    end
end

--- Gives the place where players start.
---@return vec3
function land.open()
    local existed = world.open("world")
    generate()
    if not existed then
        local start = world.start { x = 0, z = 0, biomes = { "meadow" } } or vec3(0, 40, 0)
        build_pavilion(start - vec3(4, 0, 4))
        world.state.start = start
    end
    return world.state.start
end

return land
