-- Digging and building: doors, beds, torches and roofs.
local building = require "building"
local drops, items, tools = require "chamfer.drops", require "chamfer.items", require "chamfer.tools"
local players = require "server.players"
local quest = require "server.quest"
local trees = require "server.trees"
local uses = require "server.uses"

--- A model fills its cell, and turns only about Y.
function tools.allows(action, at, material, _, cell)
    if action == "dig" or not cell then return true end
    local is_askew = building.traits[material].is_model and not world.get(at.x, at.y, at.z) and (cell.a ~= cell.b or (cell.rotation or 0) > 3)
    return not is_askew and not building.objection(material, building.cell(at))
end

--- The journal counts the blocks of the first walls for as long as they stand.
---@param at vec3
---@param stands boolean
local function count_wall(at, stands)
    local saved, key = world.state, tostring(at)
    saved.walls = saved.walls or {}
    if (saved.deeds.wall or 0) >= 20 or (saved.walls[key] or false) == stands then return end
    saved.walls[key] = stands or nil
    saved.deeds.wall = (saved.deeds.wall or 0) + (stands and 1 or -1)
end

function tools.placed(place, material, player)
    local at, traits = building.cell(place), building.traits[material]
    quest.note(traits.roofing and "roof" or "placed " .. material)
    if not (traits.roofing or traits.is_model or traits.stands) then count_wall(at, true) end
    local deeds = world.state.deeds
    if deeds["placed door"] and not deeds.room and building.roof(at, "thatch") then quest.note("room") end
    quest.note("built")
    local is_lamp = material == "torch" or material == "lantern"
    if is_lamp and world.light(at:unpack()) < 8 and world.biome(at.x, at.z).height > at.y + 3 then quest.note("mine_light") end
    uses.effect(traits.sound or "wood", at + vec3(0.5))
    players.swing(player)
end

function tools.dug(place, material, player)
    local at = building.cell(place)
    uses.knock(material, at)
    if not player then return end
    quest.note("dug")
    count_wall(at, false)
    if building.traits[material].tree == "trunk" then trees.fell(at, player.entity.transform.position) end
end

-- Plants and torches come loose with their ground. Saplings, bushes and wheat have rules of their own.
for _, material in ipairs { "tuft", "fern", "poppy", "daisy", "lupin", "toadstool", "torch" } do
    world.rules(material, { beside = function(x, y, z)
        if not building.is_supported(material, vec3(x, y, z)) then tools.dig(vec3(x, y, z)) end
    end })
end

local function swing_door(_, at, cell)
    for _, part in ipairs { at, (tools.twin(at)) } do
        local own = assert(world.get(part:unpack()))
        own.state = 1 - cell.state
        world.set(part.x, part.y, part.z, own)
    end
    uses.effect("door", at + vec3(0.5))
end

uses.block.door, uses.block.door_top, uses.block.gate = swing_door, swing_door, swing_door
uses.block.bed, uses.block.bed_head = players.go_to_bed, players.go_to_bed

---@param bag Inventory
---@param item string
---@return integer?
local function slot_of(bag, item)
    for slot = bag.size, 1, -1 do
        if bag.slots[slot] and bag.slots[slot].item == item then return slot end
    end
end

--- Lays a roof piece by piece, for as long as the player has pieces.
uses.on("roof", function(message, player)
    local wall, item = uses.cell(message.at, player), uses.held(player, message.slot)
    local material = item and items.get(item).material
    if not wall or not item or not material or not building.traits[material].roofing then return end
    game.sequence(function()
        for _, piece in ipairs(building.roof(wall, material) or {}) do
            local slot = slot_of(player.data.bag, item)
            if not slot then return net.send("notice", "You need more to finish the roof", player) end
            if tools.place(piece.at, player.data.bag, slot, piece.cell --[[@as any]], player) then game.wait(0.04) end
        end
    end, player.entity)
end, 0.5)

function drops.picked_up(stack, _, player) net.send("got", stack, player) end
drops.reach = 2.2
