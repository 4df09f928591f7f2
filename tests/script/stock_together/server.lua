-- A game with no network code of its own, for the stock modules' tests.
local crafting = require "chamfer.crafting"
local inventory = require "chamfer.inventory"
local items = require "chamfer.items"
local tools = require "chamfer.tools"

for name in ("stone ore chest"):gmatch("%a+") do world.material { name = name } end
items.define { name = "egg", label = "Fresh egg", stack = 16 }
crafting.recipe { gives = "egg 2", takes = { "ore" } }
tools.block("ore", { seconds = 2 })
inventory.container("chest", 2, { kind = "chest" })
world.fill(-20, -1, -20, 20, -1, 20, "stone")
world.set(0, 0, 2, "chest")
world.set(15, 0, 15, "chest")

function game.join(player)
    player.entity = scene.spawn { character = {}, transform = { position = vec3(#net.players() * 2 - 1.5, 0, 0.5) } }
    player.data.bag = player.data.bag or inventory.new(2)
    inventory.show("bag", player.data.bag, player)
end

---@type table<string, any>
local globals = _G
globals.inventory = inventory
