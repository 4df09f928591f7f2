-- What a click does. Other files, and mods, fill these tables. A function that gives text has that shown to the player.
-- A player's machine sends the click only if the material's or item's `data.use`, or beings.lua, has the words for it.
local building = require "building"
local now = require "server.now"

local uses = {
    ---@type table<string, fun(player: Player, at: vec3, cell: Cell): string?> By the material that is aimed at.
    block = {},
    ---@type table<string, fun(player: Player, slot: integer, at: vec3?, place: vec3?): string?> By the item in the hand.
    item = {},
    ---@type table<string, fun(player: Player, slot: integer, entity: Entity): string?> By the name of the entity that is aimed at.
    being = {},
}

--- Has the players who are near hear a sound, and see chips of a colour if one is given.
---@param name string
---@param at vec3
---@param color? number[]
function uses.effect(name, at, color)
    for _, player in ipairs(net.players()) do
        if player:can_reach(at.x, at.y, at.z, 40) then net.send("effect", { sound = name, at = at, color = color }, player) end
    end
end

--- Handles a message from a player who is in the world and awake. `message.slot` is then one of their hotbar.
---@param name string
---@param action fun(message: table, player: Player): string?
---@param seconds? number One that comes sooner after the last is dropped.
function uses.on(name, action, seconds)
    net.on(name, function(message, player)
        local own = now[player]
        if type(message) ~= "table" or not player.entity or not player.entity.character or own.is_asleep or own.is_aboard then return end
        if game.time < (own["next " .. name] or 0) then return end
        own["next " .. name] = game.time + (seconds or 0)
        if math.type(message.slot) ~= "integer" or message.slot < 1 or message.slot > 9 then message.slot = 1 end
        local answer = action(message, player)
        if answer then net.send("notice", answer, player) end
    end)
end

--- A cell that a player has named, if it is one and they can reach it.
---@return vec3?
function uses.cell(at, player) return getmetatable(at) == "vec3" and player:can_reach(at:unpack()) and at:floor() or nil end

--- The same for the id of an entity.
---@return Entity?
function uses.entity(id, player)
    local entity = math.type(id) == "integer" and scene.find(id) or nil
    return entity and player:can_reach(entity:world_position():unpack()) and entity or nil
end

--- The name of what is in a slot of a player's bag.
---@return string?
function uses.held(player, slot)
    local stack = player.data.bag.slots[slot]
    return stack and stack.item
end

uses.on("use_block", function(message, player)
    local at = uses.cell(message.at, player)
    local cell = at and world.get(at:unpack())
    local action = cell and (uses.block[cell.a] or uses.block[cell.b])
    return at and cell and action and action(player, at, cell)
end)

uses.on("use_item", function(message, player)
    local action = uses.item[uses.held(player, message.slot)]
    return action and action(player, message.slot, uses.cell(message.at, player), uses.cell(message.place, player))
end)

uses.on("use_being", function(message, player)
    local entity = uses.entity(message.id, player)
    return entity and uses.being[entity.name] and uses.being[entity.name](player, message.slot, entity)
end)

--- Raises an error for a use that no player could ever ask for.
function uses.check()
    local function needs_words(has_them, name)
        if not has_them then error(("'%s' has a use, but no words for it; see the top of server/uses.lua"):format(name), 0) end
    end
    for name in pairs(uses.block) do needs_words(building.traits[name].use, name) end
    for name in pairs(uses.item) do needs_words((require("chamfer.items").get(name).data or {}).use, name) end
end

--- The sound and the chips of a material.
---@param material string
---@param at vec3
function uses.knock(material, at) uses.effect(building.traits[material].sound or "wood", at + vec3(0.5), building.traits[material].chip) end

return uses
