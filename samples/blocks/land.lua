-- The landscape: its biomes, and what stands in them.
local first_land = require "first_land"
local village = require "village"

local land = {}

local CRAGS = { "stone", "stone", "granite" }

---@param turf string
---@return Soil.Input[]
local function soil(turf)
    return { { material = turf }, { material = "dirt", depth = 3 } }
end

---@type Biome.Input[]
local BIOMES = {
    -- These have no climate, so they take their heights everywhere.
    { name = "sea", below = -6, hills = 0, layers = { { material = "gravel", depth = 3 } } },
    { name = "shore", below = 3, hills = 4, layers = { { material = "sand", depth = 4 } }, cliff = CRAGS },
    { name = "peaks", above = 155, hills = 4, layers = { { material = "snow", depth = 2 } }, cliff = CRAGS, cliff_slope = 1.45 },
    {
        name = "fells", above = 115, hills = 6, layers = soil("heath"), cliff = CRAGS, cliff_slope = 0.6,
        trees = { { form = "rocks", leaves = "granite", height = 3, chance = 0.04 } },
    },
    {
        name = "meadow", heat = 0.55, wetness = 0.42, hills = 11, layers = soil("grass"), cliff = CRAGS, bed = "sand",
        plants = {
            { material = "tuft", chance = 0.1 },
            { material = "poppy", chance = 0.14, coverage = 0.2 },
            { material = "daisy", chance = 0.12, coverage = 0.25 },
        },
        trees = {
            { trunk = "log", leaves = "leaves", height = 12, chance = 0.012 },
            { form = "column", trunk = "birch", leaves = "birch_leaves", height = 13, chance = 0.3, coverage = 0.12 },
            { form = "bush", leaves = "leaves", height = 2, chance = 0.02 },
            { form = "rocks", leaves = "stone", height = 3, chance = 0.004 },
        },
    },
    {
        name = "forest", heat = 0.58, wetness = 0.64, hills = 20, layers = soil("moss"), cliff = CRAGS, bed = "sand",
        tint = { 0.88, 0.92, 0.88 },
        plants = { { material = "tuft", chance = 0.12 }, { material = "bluebell", chance = 0.14, coverage = 0.3 } },
        trees = {
            { trunk = "log", leaves = "leaves", height = 14, chance = 0.34, coverage = 0.85 },
            { form = "column", trunk = "birch", leaves = "birch_leaves", height = 15, chance = 0.14 },
            { trunk = "log", leaves = "autumn", height = 11, chance = 0.1, coverage = 0.3 },
            { form = "bush", leaves = "birch_leaves", height = 2, chance = 0.08 },
        },
    },
    {
        name = "taiga", heat = 0.3, wetness = 0.55, hills = 22, layers = soil("heath"), cliff = CRAGS, bed = "gravel",
        tint = { 0.8, 0.86, 0.98 },
        plants = { { material = "tuft", chance = 0.05 } },
        trees = {
            { form = "cone", trunk = "log", leaves = "needles", height = 18, chance = 0.6, coverage = 0.75 },
            { form = "rocks", leaves = "granite", height = 3, chance = 0.015 },
        },
    },
    {
        name = "savanna", heat = 0.76, wetness = 0.42, hills = 9, layers = soil("steppe"), cliff = { "sandstone", "clay" }, bed = "sand",
        plants = { { material = "straw", chance = 0.16, coverage = 0.7 } },
        trees = {
            { form = "flat", trunk = "log", leaves = "acacia", height = 10, chance = 0.04 },
            { form = "bush", leaves = "acacia", height = 2, chance = 0.02 },
        },
    },
    {
        name = "desert", heat = 0.86, wetness = 0.22, hills = 14, cliff = { "sandstone", "sandstone", "clay" },
        layers = { { material = "sand", depth = 3 }, { material = "sandstone", depth = 6 } }, bed = "sand",
        trees = {
            { form = "cactus", trunk = "cactus", height = 5, chance = 0.03 },
            { form = "rocks", leaves = "clay", height = 4, chance = 0.006 },
        },
    },
    {
        name = "palms", heat = 0.8, wetness = 0.62, below = 14, hills = 6, layers = soil("grass"), cliff = CRAGS, bed = "sand",
        tint = { 0.95, 1.1, 0.85 },
        plants = { { material = "tuft", chance = 0.15 } },
        trees = {
            { form = "palm", trunk = "log", leaves = "fronds", height = 12, chance = 0.2, coverage = 0.7 },
            { form = "bush", leaves = "fronds", height = 2, chance = 0.08 },
        },
    },
}

function land.open()
    world.open("world")
    local saved = world.saved_generator()
    land.is_first = saved ~= nil and saved.biomes == nil
    if land.is_first then return first_land() end
    world.generate {
        seed = 1,
        stone = "stone",
        sea = "water",
        corners = "facets",
        biomes = BIOMES,
        ores = {
            { material = "coal", share = 0.008, size = 24 },
            { material = "iron", share = 0.005, below = 40 },
            { material = "gold", share = 0.002, size = 10, below = -30 },
        },
        structures = {
            {
                name = "village", buildings = village.buildings(), count = 10, radius = 44, spacing = 420,
                biomes = { "meadow", "savanna" }, path = "path",
            },
            { name = "tower", buildings = { village.tower() }, spacing = 500, chance = 0.4, biomes = { "taiga", "fells" } },
        },
    }
end

--- Where someone can stand, as near to a place as the land allows.
---@param near vec3
---@return vec3
function land.start(near)
    if land.is_first then return vec3(143.5, 14, -26.5) end
    return world.start { x = near.x, z = near.z } or near
end

return land
