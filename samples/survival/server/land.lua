-- The country: its biomes, and what stands in them. The camp is made in one of its glades.
local inventory = require "chamfer.inventory"

local land = { GLADE = 18 }

local TURF = { { material = "grass" }, { material = "dirt", depth = 3 } }

local function plant(material, chance, coverage) return { material = material, chance = chance, coverage = coverage } end

local function tree(form, trunk, leaves, height, chance, coverage)
    return { form = form, trunk = trunk, leaves = leaves, height = height, chance = chance, coverage = coverage }
end

---@type Biome.Input[]
local BIOMES = {
    { name = "shore", below = 2, hills = 3, layers = { { material = "sand", depth = 3 }, { material = "clay", depth = 2 } }, bed = "sand" },
    { name = "peaks", above = 135, hills = 4, layers = { { material = "snow", depth = 2 } }, cliff_slope = 1.5 },
    {
        name = "fells", above = 95, hills = 6, layers = TURF, cliff_slope = 0.7, tint = { 1, 0.92, 1.15 },
        plants = { plant("lupin", 0.1, 0.3) }, trees = { tree("rocks", nil, "stone", 3, 0.04), tree("cone", "trunk", "needles", 10, 0.08) },
    },
    {
        name = "meadow", heat = 0.52, wetness = 0.44, hills = 9, layers = TURF, bed = "sand",
        plants = { plant("tuft", 0.2), plant("poppy", 0.14, 0.2), plant("daisy", 0.12, 0.25), plant("lupin", 0.14, 0.12), plant("bush", 0.004) },
        trees = {
            tree("round", "trunk", "leaves", 12, 0.04), tree("column", "birch", "birch_leaves", 13, 0.3, 0.18),
            tree("round", "trunk", "blossom", 10, 0.25, 0.08), tree("rocks", nil, "stone", 3, 0.008),
        },
    },
    {
        name = "forest", heat = 0.56, wetness = 0.66, hills = 18, layers = TURF, bed = "clay", tint = { 0.8, 0.9, 0.92 },
        plants = { plant("fern", 0.12), plant("tuft", 0.08), plant("bush", 0.012), plant("toadstool", 0.03, 0.1) },
        trees = { tree("round", "trunk", "leaves", 15, 0.36, 0.85), tree("column", "birch", "birch_leaves", 15, 0.12) },
    },
    {
        name = "maples", heat = 0.4, wetness = 0.3, hills = 14, layers = TURF, bed = "gravel", tint = { 1.35, 1, 0.85 },
        plants = { plant("tuft", 0.14), plant("bush", 0.01) },
        trees = { tree("round", "trunk", "maple", 13, 0.3, 0.8), tree("column", "birch", "birch_leaves", 14, 0.08) },
    },
    {
        name = "pines", heat = 0.3, wetness = 0.58, hills = 20, layers = TURF, bed = "gravel", tint = { 0.78, 0.86, 1.1 },
        plants = { plant("fern", 0.06), plant("lupin", 0.08, 0.15) },
        trees = { tree("cone", "trunk", "needles", 19, 0.55, 0.75), tree("rocks", nil, "stone", 3, 0.02) },
    },
    {
        name = "steppe", heat = 0.72, wetness = 0.42, hills = 8, layers = TURF, cliff = { "clay" }, bed = "clay", tint = { 1.55, 1.1, 1.1 },
        plants = { plant("tuft", 0.25), plant("poppy", 0.1, 0.15) }, trees = { tree("flat", "trunk", "birch_leaves", 10, 0.04) },
    },
    {
        name = "dunes", heat = 0.82, wetness = 0.24, hills = 13, cliff = { "clay" }, layers = { { material = "sand", depth = 4 } },
        trees = { tree("cactus", "cactus", nil, 5, 0.03), tree("rocks", nil, "clay", 4, 0.008) },
    },
}

--- Level grass, with flowers that thicken toward its edge.
---@return Building.Input
local function glade()
    local radius = land.GLADE
    local region = world.region(2 * radius + 1, 2, 2 * radius + 1)
    for x = -radius, radius do
        for z = -radius, radius do
            local out, dice = math.sqrt(x * x + z * z) / radius, (x * 7919 + z * 104729) ^ 2 % 1009 / 1009
            local flower = ({ "daisy", "poppy", "tuft", "lupin" })[(x // 6 + z // 5) % 4 + 1]
            region:set(x + radius, 0, z + radius, "grass")
            if dice < 0.08 + 0.3 * out then region:set(x + radius, 1, z + radius, dice < 0.07 * out and flower or "tuft") end
        end
    end
    return { region = region }
end

--- A broken tower, where an earlier traveller left a lantern burning and a chest.
---@return Building.Input
local function ruin(...)
    local region, chest = world.region(7, 12, 7), inventory.new(27, { width = 9 })
    region:fill(0, 0, 0, 6, 0, 6, "cobble")
    for i = 0, 48 do
        local x, z = i % 7, i // 7
        local top, corner = 9 - z + x * 5 % 3, x % 6 == 0 and z % 6 == 0 and vec3(3 - x, 0, 3 - z)
        if x % 6 == 0 or z % 6 == 0 then region:fill(x, 1, z, x, top, z, corner and world.piece("wall_corner", "masonry", corner) or "masonry") end
    end
    region:fill(3, 1, 6, 3, 2, 6, nil)
    region:fill(3, 6, 0, 3, 7, 0, nil)
    region:set(3, 6, 0, "lantern")
    region:set(3, 1, 1, "chest")
    for _, stack in ipairs { ... } do inventory.add(chest, stack) end
    return { region = region, data = { { x = 3, y = 1, z = 1, data = { inventory = chest } } } }
end

--- A world that has been saved keeps its own seed.
---@param seed? integer
function land.generate(seed)
    world.generate {
        seed = seed, stone = "stone", sea = "water", corners = "facets", biomes = BIOMES,
        size = 1100, climate_size = 420, mountains = 300, caves = 0.35,
        ores = { { material = "coal_seam", share = 0.012, size = 20 }, { material = "ore", share = 0.008, size = 12 } },
        structures = {
            { name = "glade", buildings = { glade() }, spacing = 300, chance = 1, biomes = { "meadow" } },
            { name = "watchtower", buildings = { ruin("iron_sword", "lantern 3", "pie 2") }, spacing = 260, biomes = { "pines", "fells", "maples" } },
            { name = "outpost", buildings = { ruin("iron_axe", "tiles 64", "glass 12") }, spacing = 260, biomes = { "forest", "steppe", "dunes" } },
        },
    }
end

--- The cell over the middle of the glade that is nearest to the origin.
---@return vec3
function land.find_glade()
    for _, reach in ipairs { 300, 900, 2700 } do
        local best
        for _, site in ipairs(world.structures(-reach, -reach, reach, reach)) do
            local middle = site.name == "glade" and site.min + vec3(land.GLADE, 1, land.GLADE)
            if middle and (not best or middle:length() < best:length()) then best = middle end
        end
        if best then return best end
    end
    local start, radius = (world.start() or vec3(0, 4, 0)):floor(), land.GLADE
    world.fill(start.x - radius, start.y, start.z - radius, start.x + radius, start.y + 30, start.z + radius, nil)
    world.fill(start.x - radius, start.y - 12, start.z - radius, start.x + radius, start.y - 1, start.z + radius, "dirt")
    world.paste(glade().region --[[@as Region]], start.x - radius, start.y - 1, start.z - radius)
    return start
end

return land
