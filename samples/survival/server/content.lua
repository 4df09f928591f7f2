-- Items, recipes, and what it takes to dig each block. They reach the players' machines by themselves.
local crafting, inventory, items = require "chamfer.crafting", require "chamfer.inventory", require "chamfer.items"
local smelting, tools = require "chamfer.smelting", require "chamfer.tools"

--- In `data`, `food` fills and `heals`, `harm` is a blow's, and `use` says what a click with it does.
local function thing(name, label, more)
    local item = more or {}
    item.name, item.label, item.model = name, label, ("art/items/%s.glb"):format(name)
    items.define(item)
end

for name, label in pairs {
    straw = "Straw", grain = "Grain", wool = "Wool", ingot = "Iron", egg = "Egg", rope = "Rope", cloth = "Cloth", glimmer = "Glimmer",
    sunstone = "Sunstone", burner = "Burner",
} do thing(name, label) end
thing("stick", "Stick", { fuel = 3 })
thing("torch", "Torch")
thing("coal", "Coal", { fuel = 40 })
thing("seeds", "Seeds", { material = "wheat" })
thing("berries", "Berries", { data = { food = 2, use = "Eat" } })
thing("bread", "Bread", { data = { food = 7, use = "Eat" } })
thing("pie", "Berry pie", { data = { food = 14, heals = 4, use = "Eat" } })
thing("pail", "Pail", { stack = 1, data = { use = "Fill", aims_at_water = true } })
thing("water_pail", "Pail of water", { stack = 1, data = { use = "Pour" } })
thing("shears", "Shears", { tool = { kind = "shears", speed = 6, uses = 120 } })
thing("hoe", "Hoe", { tool = { kind = "hoe", speed = 3, uses = 200 }, data = { use = "Till", harm = 2 } })
thing("wooden_pick", "Wooden pick", { tool = { kind = "pick", speed = 3, level = 1, uses = 60 }, data = { harm = 2 } })
thing("pick", "Stone pick", { tool = { kind = "pick", speed = 5, level = 2, uses = 160 }, data = { harm = 3 } })
thing("iron_pick", "Iron pick", { tool = { kind = "pick", speed = 9, level = 3, uses = 600 }, data = { harm = 3 } })
thing("axe", "Stone axe", { tool = { kind = "axe", speed = 3, uses = 160 }, data = { harm = 4 } })
thing("iron_axe", "Iron axe", { tool = { kind = "axe", speed = 6, uses = 600 }, data = { harm = 5 } })
thing("iron_sword", "Sword", { tool = { kind = "sword", uses = 400 }, data = { harm = 8 } })

for name, label in pairs {
    dirt = "Earth", sand = "Sand", snow = "Snow", gravel = "Gravel", clay = "Clay", cobble = "Stone", ore = "Iron ore", cactus = "Cactus",
    masonry = "Masonry", plaster = "Timbered wall", thatch = "Thatch", tiles = "Roof tiles", shingles = "Shingles", glass = "Window",
    door = "Door", fence = "Fence", gate = "Gate", ladder = "Ladder", lantern = "Lantern", bench = "Workbench",
    chest = "Chest", bed = "Bed", furnace = "Furnace", sapling = "Sapling", poppy = "Poppy", daisy = "Daisy", lupin = "Lupin",
    toadstool = "Glowcap",
} do items.define { name = name, label = label } end
items.define { name = "furnace_lit", label = "Furnace" }
items.define { name = "campfire", label = "Campfire", model = "art/blocks/campfire.glb" }
items.define { name = "log", label = "Log", fuel = 16 }
items.define { name = "planks", label = "Planks", fuel = 6 }

local function blocks(names, block)
    for name in names:gmatch("%S+") do tools.block(name, block) end
end

blocks("grass field path", { seconds = 0.5, tool = "hoe", drops = "dirt" })
blocks("dirt sand snow gravel clay cactus thatch glass lantern campfire", { seconds = 0.5, tool = "hoe" })
blocks("stone", { seconds = 3, tool = "pick", level = 1, drops = "cobble" })
blocks("cobble masonry tiles", { seconds = 2, tool = "pick" })
blocks("furnace furnace_lit", { seconds = 2, tool = "pick", drops = "furnace" })
blocks("coal_seam", { seconds = 3.5, tool = "pick", level = 1, needs_tool = true, drops = { item = "coal", most = 2 } })
blocks("ore", { seconds = 5, tool = "pick", level = 2, needs_tool = true })
blocks("crystal", { seconds = 12, tool = "pick", level = 3, needs_tool = true, drops = "sunstone" })
blocks("geode", { seconds = math.huge })
blocks("trunk birch", { seconds = 2.4, tool = "axe", drops = "log" })
blocks("log planks plaster shingles fence gate ladder bench chest", { seconds = 1, tool = "axe" })
blocks("door", { tool = "axe", twin = { material = "door_top", offset = vec3(0, 1, 0) } })
blocks("door_top", { tool = "axe", drops = "door" })
blocks("bed", { tool = "axe", twin = { material = "bed_head", offset = vec3(0, 0, -1) } })
blocks("bed_head", { tool = "axe", drops = "bed" })
blocks("leaves birch_leaves maple blossom needles", { seconds = 0.3, tool = "shears", drops = { item = "stick", chance = 0.3 } })
blocks("tuft fern", { seconds = 0, yields = true, drops = { "straw", { item = "seeds", chance = 0.6 } } })
blocks("poppy daisy lupin", { seconds = 0, yields = true })
blocks("torch sapling toadstool", { seconds = 0 })
blocks("bush", { seconds = 0.6, drops = "stick" })
blocks("wheat", { seconds = 0, drops = { "seeds", { item = "grain", count = 2, most = 3, from_state = 3 }, { item = "seeds", from_state = 3 } } })

local function recipes(at, list)
    for _, recipe in ipairs(list) do crafting.recipe { gives = recipe[1], takes = { table.unpack(recipe, 2) }, at = at } end
end

recipes(nil, {
    { "planks 6", "log" }, { "stick 4", "planks" }, { "bench", "planks 4" }, { "torch 4", "stick", "coal" }, { "rope", "straw 3" },
    { "campfire", "log 2", "stick 2" },
})
recipes("bench", {
    { "wooden_pick", "planks 3", "stick 2" }, { "pick", "cobble 3", "stick 2" }, { "axe", "cobble 3", "stick 2" }, { "hoe", "cobble 2", "stick 2" },
    { "iron_pick", "ingot 3", "stick 2" }, { "iron_axe", "ingot 3", "stick 2" }, { "iron_sword", "ingot 2", "stick" }, { "shears", "ingot 2" },
    { "pail", "planks 3", "rope" }, { "door", "planks 4" }, { "shingles 16", "planks 2" }, { "thatch 16", "straw 3" },
    { "plaster 6", "planks 2", "dirt" }, { "masonry 4", "cobble 2" }, { "fence 6", "planks 2", "stick 2" }, { "gate", "stick 4" },
    { "ladder 4", "stick 4" }, { "chest", "planks 6" }, { "furnace", "cobble 6" }, { "bed", "planks 3", "wool 2" },
    { "lantern 2", "glimmer", "ingot" }, { "bread", "grain 2" }, { "pie", "grain", "egg", "berries 3" }, { "cloth", "wool 2" },
    { "burner", "ingot 3", "sunstone" },
})

for takes, gives in pairs { ore = "ingot", sand = "glass 2", clay = "tiles 16", log = "coal" } do
    smelting.recipe { takes = takes, gives = gives, seconds = 4 }
end
smelting.furnace("furnace", { lit = "furnace_lit" })
inventory.container("chest", 27, { width = 9 })
-- A workbench holds nothing. It is opened so that the recipes `at` it can be made.
inventory.container("bench", 1, { kind = "bench" })
inventory.kind("bench", { accepts = function() return false end })
