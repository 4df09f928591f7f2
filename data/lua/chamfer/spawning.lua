-- Creatures that appear round the anchors, by light, biome, ground and height.
local declared = require "chamfer.declared"

---@class Spawning
---@field name string Its entities are given this name, and are counted by it.
---@field entity Entity.Input|fun(position: vec3): Entity? What to spawn, or a function that does.
---@field light? integer[] The least and the most, from 0 to 15: the lamps', or the sky's as bright as the day is.
---@field biomes? string[]
---@field on? string[] The materials of the ground.
---@field within? string The liquid that it appears in, in place of on the ground.
---@field heights? number[] The lowest and the highest.
---@field room? integer The headroom that it needs; 2.
---@field herd? integer[] The fewest and the most that come together; one.
---@field most? integer Round one anchor; 8.
---@field every? number Seconds between tries, for each anchor; 5.
---@field distance? number[] The least and the most from the anchors; 24 and 56 m.
---@field vanish? number Those that are not persistent go when they are this far from every anchor; 96 m.
---@field allows? fun(position: vec3): any A last test of the game's own.

---@class chamfer.spawning
---@field paused boolean While it is true, nothing appears or vanishes.
local spawning = {}
spawning.paused = false

local list = declared.list("spawning")
local fields = {
    name = "string", entity = "any", light = "table", biomes = "table", on = "table", within = "string", heights = "table",
    room = "count", herd = "table", most = "number", every = "number", distance = "table", vanish = "number", allows = "function",
}
local columns_tried, height_searched = 6, 24

--- Declares a creature, or replaces the one of that name.
---@param rule Spawning
function spawning.define(rule)
    declared.check("a spawning rule", rule, fields, "name", "entity")
    for _, key in ipairs { "light", "heights", "herd", "distance" } do
        local range = rule[key]
        if range and not (type(range[1]) == "number" and type(range[2]) == "number" and range[1] <= range[2]) then
            error(("the spawning rule '%s': %s is two numbers, the least and the most"):format(rule.name, key), 0)
        end
    end
    for _, material in ipairs(rule.on or { rule.within }) do
        local is_known, fault = pcall(world.code, material)
        if not is_known then error(("the spawning rule '%s': %s"):format(rule.name, (tostring(fault):gsub("^.-world%.code[^:]*: ", ""))), 0) end
    end
    declared.claim("spawning rule", rule.name)
    list.put(rule.name, declared.copy(rule))
end

--- How bright the sky is, from 0.2 at night to 1 by day. A game with a day of its own replaces this.
---@return number
function spawning.daylight()
    local sun = -math.cos(scene.environment.time_of_day / 12 * math.pi)
    return math.min(math.max(0.6 + 2 * sun, 0.2), 1)
end

--- The light that rules go by, from 0 to 15.
---@param x number
---@param y number
---@param z number
---@return integer
function spawning.light(x, y, z)
    local sky, lamp = world.light(x, y, z)
    return math.max(math.floor(sky * spawning.daylight() + 0.5), lamp)
end

---@param range? number[]
---@param value number
local function is_in(range, value) return not range or value >= range[1] and value <= range[2] end

---@param names? string[]
---@param name? string
local function is_among(names, name)
    for _, each in ipairs(names or {}) do
        if each == name then return true end
    end
    return not names
end

local only_blocks = { layers = { "blocks" } }

--- Where its feet would be if a creature appeared in this cell; nil if its rule does not let it.
---@param name string
---@param x number
---@param y number
---@param z number
---@return vec3?
function spawning.place(name, x, y, z)
    ---@type Spawning
    local rule = list.by_name[name] or error(("there is no spawning rule '%s'"):format(name), 0)
    if not is_in(rule.heights, y) then return nil end
    local top = vec3(x // 1 + 0.5, y // 1 + 0.99, z // 1 + 0.5)
    local ground = physics.raycast(top, vec3(0, -1, 0), 1, only_blocks)
    if ground and ground.distance == 0 or not ground and not rule.within then return nil end
    local feet = ground and ground.position or top - vec3(0, 0.99, 0)
    if ground and not rule.within and (ground.normal.y < 0.6 or not is_among(rule.on, world.material_at(feet - vec3(0, 0.01, 0)))) then
        return nil
    end
    local liquid = world.liquid_at(feet + vec3(0, 0.05, 0))
    if (liquid and liquid.material) ~= rule.within then return nil end
    if physics.raycast(feet + vec3(0, 0.02, 0), vec3(0, 1, 0), (rule.room or 2) - 0.1, only_blocks) then return nil end
    if rule.biomes and not is_among(rule.biomes, world.biome(x, z).name) then return nil end
    if rule.light and not is_in(rule.light, spawning.light(x, y, z)) then return nil end
    return (not rule.allows or rule.allows(feet)) and feet or nil
end

--- The anchors, or else the cameras: what the world lives round.
---@return vec3[]
local function centres()
    local found = {}
    for _, component in ipairs { "anchor", "camera" } do
        for i, entity in ipairs(found[1] and {} or scene.all(component)) do found[i] = entity:world_position() end
    end
    return found
end

---@param position vec3
---@param all vec3[]
local function gap_to(position, all)
    local least = math.huge
    for _, centre in ipairs(all) do least = math.min(least, centre:distance(position)) end
    return least
end

--- The first place from a height downward.
---@param rule Spawning
---@param all vec3[]
---@return vec3?
local function place_below(rule, x, y, z, depth, all)
    for at = y // 1, y // 1 - depth, -1 do
        local may_hold = rule.within or world.get_code(x, at, z) ~= 0 or world.get_code(x, at - 1, z) ~= 0
        local feet = may_hold and world.lives(x, at, z) and spawning.place(rule.name, x, at, z)
        if feet and gap_to(feet, all) >= (rule.distance or { 24 })[1] then return feet end
    end
end

---@type { entity: Entity, vanish: number }[]
local fleeting = {}

---@param rule Spawning
---@param position vec3
local function spawn_one(rule, position)
    local make, entity = rule.entity, nil
    if type(make) == "function" then
        entity = make(position)
    else
        local own = declared.copy(make)
        own.name, own.transform = rule.name, own.transform or {}
        own.transform.position, own.transform.rotation = position, own.transform.rotation or vec3(0, math.random() * 360, 0)
        entity = scene.spawn(own)
    end
    if not entity or not entity.alive then return end
    entity.name = rule.name
    fleeting[#fleeting + 1] = { entity = entity, vanish = rule.vanish or 96 }
end

---@param rule Spawning
---@param centre vec3
---@param all vec3[]
local function try(rule, centre, all)
    local near, far = table.unpack(rule.distance or { 24, 56 })
    local room = rule.most or 8
    for _, entity in ipairs(scene.near(centre, 2 * far + height_searched)) do
        if entity.name == rule.name then room = room - 1 end
    end
    for _ = 1, room >= 1 and columns_tried or 0 do
        local spot = centre + vec3(near + math.random() * (far - near), 0, 0):rotated(math.random() * 360)
        local first = place_below(rule, spot.x, spot.y + math.random(-height_searched, height_searched), spot.z, height_searched, all)
        if first then
            spawn_one(rule, first)
            local herd = rule.herd or { 1, 1 }
            for _ = 2, math.min(math.random(herd[1] // 1, herd[2] // 1), room) do
                local feet = place_below(rule, first.x + math.random(-3, 3), first.y + 3, first.z + math.random(-3, 3), 6, all)
                if feet then spawn_one(rule, feet) end
            end
            return
        end
    end
end

local tick_seconds = 0.25

if not net.is_client then
    game.every(tick_seconds, function()
        local all = centres()
        if spawning.paused then return end
        local staying = {}
        for _, each in ipairs(fleeting) do
            if each.entity.alive and not each.entity.persistent then
                if gap_to(each.entity:world_position(), all) > each.vanish then each.entity:destroy() else staying[#staying + 1] = each end
            end
        end
        fleeting = staying
        for _, name in ipairs(list.names) do
            local rule = list.by_name[name]
            for _, centre in ipairs(all) do
                if math.random() * (rule.every or 5) < tick_seconds then try(rule, centre, all) end
            end
        end
    end)
end

return spawning
