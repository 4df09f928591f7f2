-- The landscape, and the clearings in it that hold the sites.
local sites = require("sites")
local land = {}
local BANK = 7

--- The most level and open ground near a place.
---@param near vec3
---@return vec3
local function clearing(near)
    local best, least = near, math.huge
    for candidate = 0, 24 do
        local at = (near + vec3(candidate % 5 - 2, 0, candidate // 5 - 2) * 5):floor()
        local floor, ground = world.height(at.x, at.z)
        local roughness = ground == "grass" and 0 or 1000
        for sample = 0, 24 do
            local height = world.height(at.x + (sample % 5 - 2) * 5, at.z + (sample // 5 - 2) * 5)
            roughness = roughness + math.abs((height or 0) - (floor or 0))
        end
        if roughness < least then best, least = vec3(at.x, floor or 0, at.z), roughness end
    end
    return best
end

function land.open()
    world.open("land")
    world.generate({
        seed = 7,
        height = 4,
        relief = {
            { size = 260, height = 20 },
            { size = 70, height = 7 },
            { size = 110, height = 6, shape = "cliffs", coverage = 0.4 },
            { size = 240, height = 80, shape = "ridges", coverage = 0.2 },
        },
        sea = "water",
        layers = {
            { material = "stone", steeper_than = 1.2 },
            { material = "snow", depth = 2, above = 58 },
            { material = "sand", depth = 4, below = 1 },
            { material = "grass", depth = 1, below = 40 },
            { material = "dirt", depth = 3, below = 40 },
            { material = "stone" },
        },
        trees = {
            { trunk = "log", leaves = "leaves", on = { "grass" }, coverage = 0.55 },
            { trunk = "log", leaves = "autumn", on = { "grass" }, spacing = 20, chance = 0.5 },
            { trunk = "log", leaves = "needles", crown = "cone", height = 13, on = { "grass" }, coverage = 0.6, above = 12 },
            { leaves = "stone", crown = "bush", height = 3, spacing = 26, chance = 0.5 },
        },
    })
end

--- Where each site is. It has to be asked before the site is built, so those that are `known` stay as they are.
---@param known vec3[]
---@return vec3[]
function land.survey(known)
    local places = {}
    for i, site in ipairs(sites) do places[i] = known[i] or clearing(site.near) end
    return places
end

---@param middle vec3
---@param radius integer
---@param height integer
---@param material? string
local function disc(middle, radius, height, material)
    for x = -radius, radius do
        local z = math.floor(math.sqrt((radius + 0.65) ^ 2 - x * x))
        world.fill(middle.x + x, middle.y, middle.z - z, middle.x + x, middle.y + height, middle.z + z, material)
    end
end

--- Builds every site afresh, which also clears away the ramps and pits of an earlier journey.
---@param places vec3[]
function land.raise(places)
    for i, site in ipairs(sites) do
        local at, radius = places[i], site.radius or 12
        disc(at, radius, 24, nil)
        -- Where the land falls away, a bank holds the clearing up.
        for depth = 1, BANK do
            local middle = at - vec3(0, depth, 0)
            disc(middle, radius + depth - 1, 0, middle.y < 1 and "sand" or "grass")
            if depth > 1 then disc(middle, radius + depth - 3, 0, "dirt") end
        end
        local reach = radius + BANK + 1
        world.smooth(at.x - reach, at.y - BANK, at.z - reach, at.x + reach, at.y + 3, at.z + reach)
        site.build(at)
    end
end

--- The ground at a place, if it is dry and open to the sky.
---@param near vec3
---@return vec3?
function land.footing(near)
    local cell = near:floor()
    local height, ground = world.height(cell.x, cell.z)
    if ground == "grass" or ground == "sand" or ground == "dirt" then return vec3(cell.x + 0.5, height, cell.z + 0.5) end
end

return land
