-- Where creatures appear, and what players can do to them. animal.lua and murk.lua are their minds.
local items, spawning, tools = require "chamfer.items", require "chamfer.spawning", require "chamfer.tools"
local players = require "server.players"
local uses = require "server.uses"

local creatures = {}

local SECONDS_A_BLOW = 0.2

---@param kind "sheep"|"hen"|"murk"
---@param position vec3
---@param fields? table For its script.
---@return Entity
function creatures.spawn(kind, position, fields)
    local is_murk = kind == "murk"
    return scene.spawn {
        name = kind,
        persistent = fields and fields.is_kept and {} or nil,
        transform = { position = position, rotation = vec3(0, math.random(360), 0) },
        model = { source = ("art/%s.glb"):format(kind), turn = 180 },
        animator = { machine = "art/creature.machine.json" },
        character = is_murk and { height = 1.6, radius = 0.35, gravity = 20, jump_speed = 7.2, max_slope = 56 } or nil,
        walker = is_murk and { wander = 8, nearest = true, effort = 600, within = 1.2 }
            or { speed = 1, height = 1, jump = 0, wander = 5, rest = 6, within = 2, home = position, avoid = { "water" }, effort = 600 },
        script = { source = is_murk and "server/murk.lua" or "server/animal.lua", fields = fields },
    }
end

local function spawner(kind) return function(position) return creatures.spawn(kind, position) end end
local function is_outdoors(position) return world.light(position:unpack()) > 8 end

spawning.define { name = "sheep", entity = spawner "sheep", on = { "grass" }, light = { 10, 15 }, herd = { 2, 3 }, most = 6, every = 20 }
spawning.define { name = "hen", entity = spawner "hen", on = { "grass" }, light = { 10, 15 }, herd = { 1, 3 }, most = 4, every = 30 }
spawning.define {
    name = "murk", entity = spawner "murk", light = { 0, 4 }, most = 4, every = 7, distance = { 16, 32 }, vanish = 56,
    allows = function(position) return world.state.is_night and is_outdoors(position) end,
}
spawning.define {
    name = "lurker", entity = spawner "murk", light = { 0, 2 }, most = 2, every = 15, distance = { 10, 20 }, vanish = 32,
    allows = function(position) return not is_outdoors(position) and world.biome(position.x, position.z).height > position.y + 5 end,
}

local function tend(player, slot, entity) return entity.script:tend(player, slot) end
uses.being.sheep, uses.being.hen = tend, tend

uses.on("strike", function(message, player)
    local entity, item = uses.entity(message.id, player), uses.held(player, message.slot)
    if not entity or not entity.walker then return end
    players.swing(player)
    tools.wear(player.data.bag, message.slot)
    entity.script:struck(item and (items.get(item).data or {}).harm or 1.5, player.entity.transform.position)
end, SECONDS_A_BLOW)

return creatures
