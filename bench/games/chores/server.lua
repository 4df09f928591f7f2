-- A mod for samples/survival. Once a second, each scripted player digs, builds, sows, pours or fights, by the game's own rules.

local inventory, tools = require "chamfer.inventory", require "chamfer.tools"
local uses = require "server.uses"

local WARES = { "planks", "planks", "cobble", "torch", "fence", "sapling", "chest", "sand" }

net.on("dig", function(_, player)
    if not player.entity or not player.data.bag then return end
    local bag, feet, dice = player.data.bag, player.entity.transform.position, math.random(100)
    local at = (feet + vec3(3, 0, 0):rotated(math.random(360))):floor()
    local below = at - vec3(0, 1, 0)
    if bag.slots[30] then bag.slots = {} end
    for slot, stack in ipairs { "iron_pick", WARES[math.random(#WARES)], "hoe", "seeds", "water_pail", "bread" } do inventory.set(bag, slot, stack) end
    for _, entity in ipairs(scene.near(feet, 3, "walker")) do entity.script:struck(3, feet) end
    -- What is in the way goes, so that nobody stays stuck.
    for up = 0, 1 do tools.dig(feet + player.entity.transform:forward() + vec3(0, up + 0.5, 0), bag, 1, player) end
    if dice <= 40 then
        tools.dig(below, bag, 1, player)
    elseif dice <= 85 then
        tools.place(at, bag, 2, nil, player)
    elseif dice <= 95 then
        uses.item.hoe(player, 3, below)
        tools.place(at, bag, 4, nil, player)
    elseif dice == 96 then
        uses.item.water_pail(player, 5, nil, at)
    else
        uses.item.bread(player, 6)
    end
end)
