-- Bees: hives that make honey, the sooner the more flowers grow round them. Delete this folder, and the game has none.

local crafting, drops, items = require "chamfer.crafting", require "chamfer.drops", require "chamfer.items"
local players, uses = require "server.players", require "server.uses"

local FULL, EMPTY = 0, 1

items.define { name = "bees:hive", label = "Beehive" }
items.define { name = "bees:honey", label = "Honey", model = "mods/bees/honey.glb", data = { food = 4, heals = 8, use = "Eat" } }
players.make_edible("bees:honey")
crafting.recipe { gives = "bees:hive", takes = { "straw 4", "daisy" }, at = "bench" }

local function start_gathering(x, y, z)
    local flowers = #world.find(x - 5, y - 2, z - 5, x + 5, y + 2, z + 5, { "poppy", "daisy", "lupin" })
    world.swap(x, y, z, { a = "bees:hive", b = "bees:hive", state = EMPTY })
    world.timer(x, y, z, 400 / (1 + math.min(flowers, 9)))
end

world.rules("bees:hive", {
    placed = start_gathering,
    timer = function(x, y, z) world.swap(x, y, z, "bees:hive") end,
})

uses.block["bees:hive"] = function(_, at, cell)
    if cell.state ~= FULL then return "The bees are still at work" end
    drops.spawn("bees:honey", at + vec3(0.5, 1.1, 0.5))
    uses.knock("bees:hive", at)
    start_gathering(at:unpack())
end
