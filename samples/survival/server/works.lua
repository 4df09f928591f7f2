-- Digging and building: doors, beds, torches and roofs.
local building = require "building"
local drops, inventory, items, tools = require "chamfer.drops", require "chamfer.inventory", require "chamfer.items", require "chamfer.tools"
local players = require "server.players"
local quest = require "server.quest"
local trees = require "server.trees"
local uses = require "server.uses"

function tools.allows(action, at, material, _, cell)
    return action == "dig" or not building.objection(material, building.cell(at), cell and cell.rotation or 0)
end

function tools.placed(place, material, player)
    local at, traits = building.cell(place), building.traits[material]
    local rotation = assert(world.get(at:unpack())).rotation
    local twin, other = building.twin(at, material, rotation)
    if twin then world.set(twin.x, twin.y, twin.z, { a = other, b = other, rotation = rotation }) end
    quest.note(traits.is_model and material or "wall")
    quest.note("built")
    if (material == "torch" or material == "lantern") and world.light(at:unpack()) < 8 and world.biome(at.x, at.z).height > at.y + 3 then
        quest.note("mine_light")
    end
    uses.effect(traits.sound or "wood", at + vec3(0.5))
    players.swing(player)
end

function tools.dug(place, material, player)
    local at, traits = building.cell(place), building.traits[material]
    uses.knock(material, at)
    for rotation = 0, traits.twin and 3 or -1 do
        local twin, other = building.twin(at, material, rotation)
        local cell = twin and world.get(twin:unpack())
        if twin and cell and cell.a == other and cell.rotation == rotation then world.set(twin.x, twin.y, twin.z, nil) end
    end
    if not player then return end
    quest.note("dug")
    if traits.tree == "trunk" then trees.fell(at, player.entity.transform.position) end
end

-- Plants and torches come loose with their ground. Saplings, bushes and wheat have rules of their own.
for _, material in ipairs { "tuft", "fern", "poppy", "daisy", "lupin", "toadstool", "torch" } do
    world.rules(material, { beside = function(x, y, z)
        if not building.is_supported(material, vec3(x, y, z)) then tools.dig(vec3(x, y, z)) end
    end })
end

local function swing_door(_, at, cell)
    local state = 1 - cell.state
    for _, part in ipairs { at, (building.twin(at, cell.a, cell.rotation)) } do
        local own = world.get(part:unpack())
        if own and own.a == own.b and building.traits[own.a].use == building.traits[cell.a].use then
            own.state = state
            world.set(part.x, part.y, part.z, own)
        end
    end
    uses.effect("door", at + vec3(0.5))
end

uses.block.door, uses.block.door_top, uses.block.gate = swing_door, swing_door, swing_door
uses.block.bed, uses.block.bed_head = players.go_to_bed, players.go_to_bed

--- Lays a roof piece by piece, for as long as the player has pieces.
uses.on("roof", function(message, player)
    local wall, item = uses.cell(message.at, player), uses.held(player, message.slot)
    local material = item and items.get(item).material
    local pieces = wall and material and building.traits[material].roofing and building.roof(wall, material)
    if not item or not material or not pieces or not pieces[1] then return end
    game.sequence(function()
        for i, piece in ipairs(pieces) do
            if not building.solid(piece.at:unpack()) then
                if not inventory.remove(player.data.bag, item) then return net.send("notice", "You need more to finish the roof", player) end
                world.set(piece.at.x, piece.at.y, piece.at.z, piece.cell)
                quest.note("built")
                if i % 3 == 1 then uses.knock(material, piece.at) end
                game.wait(0.03)
            end
        end
        quest.note("roof")
    end, player.entity)
end)

function drops.picked_up(stack, _, player) net.send("got", stack, player) end
drops.reach = 2.2
