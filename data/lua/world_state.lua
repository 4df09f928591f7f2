-- `world.state`: one table for the whole run, refilled when another world is opened and written out before each save.

---@class (exact) WorldStateHelpers
---@field world_epoch fun(): integer
---@field read_world_state fun(): any
---@field write_world_state fun(state: table)
---@field copy_to_store fun(data: any): any
local native = ...

local next, pairs, pcall, type, error = next, pairs, pcall, type, error

---@type table<string, any>
local world_api = world
world_api.state = {}
local epoch, is_stored, is_unread = native.world_epoch(), false, false

local function follow_world()
    if epoch == native.world_epoch() then return end
    epoch, is_unread = native.world_epoch(), true
    local state = type(world_api.state) == "table" and world_api.state or {}
    for key in pairs(state) do state[key] = nil end
    local saved = native.read_world_state()
    is_stored, is_unread = saved ~= nil, false
    for key, value in pairs(type(saved) == "table" and saved or {}) do state[key] = value end
    world_api.state = state
end

for _, name in ipairs { "open", "close", "clear" } do
    local action = world_api[name]
    world_api[name] = function(...)
        -- Also when it fails half way, with the world replaced but its generator refused.
        local _ <close> = setmetatable({}, { __close = follow_world })
        return action(...)
    end
end

--- Raises an error that names the first part of a value that cannot be saved.
---@param value any
---@param path string
---@param above table<table, string?>
---@param done table<table, true?>
local function explain(value, path, above, done)
    if type(value) ~= "table" then
        if pcall(native.copy_to_store, value) then return end
        error(("%s is a %s, which cannot be saved; save numbers, text, booleans, vec3s, entities and tables of them")
            :format(path, type(value) == "userdata" and "handle" or type(value)), 0)
    end
    if above[value] then error(("%s is %s, and a table that contains itself cannot be saved"):format(path, above[value]), 0) end
    if done[value] or #path > 1000 then return end
    above[value] = path
    for key, part in pairs(value) do
        if not pcall(native.copy_to_store, { [key] = true }) then
            error(("%s has a %s as a key, which cannot be saved; use text or a number"):format(path, type(key)), 0)
        end
        explain(part, path .. (type(key) == "string" and ".%s" or "[%s]"):format(key), above, done)
    end
    above[value], done[value] = nil, true
end

local host = {}

function host.store_world_state()
    follow_world()
    local state = world_api.state
    if is_unread then error("world.state could not be read, so the world is left as it is", 0) end
    if type(state) ~= "table" then error(("world.state must be a table, but is a %s"):format(type(state)), 0) end
    if not is_stored and next(state) == nil then return end
    local ok, fault = pcall(native.write_world_state, state)
    if ok then is_stored = true return end
    explain(state, "world.state", {}, {})
    error(fault, 0)
end

---@return boolean
function host.uses_world_state()
    return is_stored or is_unread or type(world_api.state) ~= "table" or next(world_api.state) ~= nil
end

---@param entity Entity
function host.explain_script(entity)
    ---@type table<string, any>
    local self = entity.script
    for name in pairs(self.fields or {}) do
        explain(self[name], ("in %s of %s, self.%s"):format(self.source, entity, name), {}, {})
    end
end

return host
