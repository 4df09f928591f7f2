-- `net` and the players, on the server. sim/together/server.cpp calls the functions that this returns.

---@class (exact) NetServerHelpers
---@field report fun(text: string)
---@field send fun(name: string, data: any, players?: integer[])
---@field check fun(name: string, data: any)
---@field check_saved fun(data: any)
---@field note_show fun(player: integer)
---@field offer fun(player: integer, name: string, value: any)
---@field entity_of fun(player: integer): Entity?
---@field give_entity fun(player: integer, entity?: Entity)
---@field restore_entity fun(player: integer)
---@field ping_of fun(player: integer): number
---@field kick fun(player: integer, reason: string)
---@field seen_position fun(player: integer, entity: Entity): vec3
---@field rewind fun(player: integer)
---@field end_rewind fun()
local native = ...

---@class (exact) PlayerState
---@field id integer
---@field player table
---@field fixed { name: string, is_operator: boolean }
---@field data table
---@field shows table<string, any>
---@field offered table<string, true?>
---@field is_here boolean
---@field is_joining? boolean

---@type table<string, any>
local api = net
---@type table<string, function?>, table<string, any>
local handlers, shown_to_all = {}, {}
---@type table[], table<integer, PlayerState>, table<table, PlayerState?>
local present, by_id, states = {}, {}, setmetatable({}, { __mode = "k" })

--- Logs an error instead of passing it on.
local function guarded(action, ...)
    local ok, fault = pcall(action, ...)
    if not ok then native.report(tostring(fault)) end
end

-- Players

---@param player any
---@return PlayerState
local function state_of(player)
    return states[player] or error("this is not a player; call a player's methods with a colon", 3)
end

local methods = {}

---@param reason? string
function methods.kick(player, reason)
    local state = state_of(player)
    if state.is_here then native.kick(state.id, reason or "the server has put this player out") end
end

--- It takes anything, since the numbers come from the player.
---@param reach? number
---@return boolean
function methods.can_reach(player, x, y, z, reach)
    local entity = state_of(player).player.entity
    if not entity or type(x) ~= "number" or type(y) ~= "number" or type(z) ~= "number" then return false end
    local eyes = entity:world_position() + vec3(0, entity.character and entity.character.height * 0.9 or 0, 0)
    local dx, dy, dz = x // 1 + 0.5 - eyes.x, y // 1 + 0.5 - eyes.y, z // 1 + 0.5 - eyes.z
    return dx * dx + dy * dy + dz * dz <= (reach or 8) ^ 2
end

---@param entity Entity
---@return vec3
function methods.saw(player, entity) return native.seen_position(state_of(player).id, entity) end

local rewinding = setmetatable({}, { __close = function() native.end_rewind() end })

---@param action function
function methods.as_seen(player, action, ...)
    native.rewind(state_of(player).id)
    local _ <close> = rewinding
    return action(...)
end

local player_metatable = { __metatable = "player" }

function player_metatable.__index(player, key)
    local state = states[player] --[[@as PlayerState]]
    if key == "data" then return state.data end
    if key == "is_here" then return state.is_here end
    if key == "ping" then return state.is_here and native.ping_of(state.id) or 0 end
    if key ~= "entity" then return methods[key] or state.fixed[key] end
    if not state.is_here then return nil end
    -- Only now, so that a game which always spawns a new one never sees the old.
    if state.is_joining then native.restore_entity(state.id) end
    return native.entity_of(state.id)
end

function player_metatable.__newindex(player, key, value)
    local state = states[player] --[[@as PlayerState]]
    if key == "entity" then
        native.give_entity(state.id, value)
    elseif key == "data" then
        state.data = type(value) == "table" and value or error("player.data has to be a table", 2)
    elseif state.fixed[key] ~= nil or key == "ping" or key == "is_here" then
        error(("player.%s is set by the engine"):format(key), 2)
    else
        rawset(player, key, value)
    end
end

function player_metatable.__tostring(player) return "player(" .. player.name .. ")" end

--- A player in a message is only their name.
function player_metatable.__contents(player) return { name = player.name } end

--- Those of a player, or of a list of them, who are still here.
---@param chosen any
---@return PlayerState[]
local function states_of(chosen)
    local list = {}
    if type(chosen) ~= "table" then error("give a player, a list of them, or nothing for everyone", 3) end
    for _, player in ipairs(states[chosen] and { chosen } or chosen) do
        local state = states[player] or error("this list holds something that is not a player", 3)
        if state.is_here then list[#list + 1] = state end
    end
    return list
end

-- net

api.is_server, api.is_client = true, false

---@param name string
---@param handler? function
function api.on(name, handler)
    if type(name) ~= "string" or (handler ~= nil and type(handler) ~= "function") then
        error("net.on takes a name and a function", 2)
    end
    handlers[name] = handler
end

---@param name string
function api.send(name, data, chosen)
    local ids = chosen ~= nil and {} or nil
    for i, state in ipairs(ids and states_of(chosen) or {}) do ids[i] = state.id end
    native.send(name, data, ids)
end

function api.players() return table.move(present, 1, #present, 1, {}) end

---@param name string
function api.show(name, value, chosen)
    native.check(name, type(value) ~= "function" and value or nil)
    if chosen == nil then shown_to_all[name] = value end
    for _, state in ipairs(states_of(chosen == nil and present or chosen)) do
        state.shows[name] = value
        native.note_show(state.id)
    end
end

function api.shown() error("net.shown is for a player's machine; the server has what it showed", 2) end

--- Functions by key, in the order in which their keys were first given.
---@return fun(key: string, action?: function), fun(player: table)
local function hook_list()
    local keys, actions = {}, {}
    local function set(key, action)
        if type(key) ~= "string" or (action ~= nil and type(action) ~= "function") then
            error("this takes a key and a function", 2)
        end
        if actions[key] == nil then keys[#keys + 1] = key end
        actions[key] = action or false
    end
    local function run(player)
        for _, key in ipairs(keys) do
            if actions[key] then guarded(actions[key], player) end
        end
    end
    return set, run
end

local run_joining, run_leaving
api.on_join, run_joining = hook_list()
api.on_leave, run_leaving = hook_list()

game.every(3, function()
    local milliseconds = {}
    for i, player in ipairs(present) do milliseconds[i] = math.floor(player.ping * 1000) end
    if present[2] then native.send("chamfer.pings", milliseconds) end
end)

local host = {}

--- Also for those who are here when another world is opened.
---@param id integer
function host.enter(id, data)
    local state = by_id[id]
    state.data, state.is_joining = type(data) == "table" and data or {}, true
    run_joining(state.player)
    if game.join then guarded(game.join, state.player) end
    state.is_joining = false
end

---@param id integer
---@param name string
---@param is_operator boolean
function host.join(id, name, is_operator, data)
    local player, fixed = setmetatable({}, player_metatable), { name = name, is_operator = is_operator }
    ---@type PlayerState
    local state = { id = id, player = player, fixed = fixed, data = {}, shows = {}, offered = {}, is_here = true }
    for key, value in pairs(shown_to_all) do state.shows[key] = value end
    states[player], by_id[id], present[#present + 1] = state, state, player
    host.enter(id, data)
end

---@param id integer
function host.leave(id)
    local player = by_id[id].player
    if game.leave then guarded(game.leave, player) end
    run_leaving(player)
end

---@param id integer
function host.forget(id)
    local state = by_id[id]
    state.is_here, by_id[id] = false, nil
    for i, player in ipairs(present) do
        if player == state.player then
            table.remove(present, i)
            break
        end
    end
end

--- A value without the parts that cannot be saved, each of which is logged. They must not cost everyone the world.
---@param path string
---@param above table<table, true?>
---@param depth integer
local function savable(value, path, above, depth)
    if not above[value] and depth <= 32 and pcall(native.check_saved, value) then return value end
    if type(value) ~= "table" or above[value] or depth > 32 then
        return native.report(("%s is not saved, since it is %s"):format(path,
            above[value] and "a table that contains itself" or depth > 32 and "nested too deep" or "a " .. type(value)))
    end
    local kept = {}
    above[value] = true
    for key, part in pairs(value) do
        if pcall(native.check_saved, { [key] = true }) then
            kept[key] = savable(part, path .. (type(key) == "string" and ".%s" or "[%s]"):format(key), above, depth + 1)
        else
            native.report(("%s has a %s as a key, which is not saved"):format(path, type(key)))
        end
    end
    above[value] = nil
    return kept
end

---@param id integer
function host.data_of(id) return savable(by_id[id].data, by_id[id].fixed.name .. "'s player.data", {}, 0) end

---@param name string
---@param id? integer
function host.deliver(name, data, id)
    local handler = handlers[name]
    if handler then
        handler(data, id and by_id[id].player)
    elseif id then
        native.report(("the server has no handler for the message '%s'; give one with net.on"):format(name))
    end
end

---@param state PlayerState
---@param name string
local function offer(state, name)
    local value = state.shows[name]
    state.offered[name] = value ~= nil or nil
    if type(value) == "function" then value = value(state.player) end
    native.offer(state.id, name, value)
end

---@param id integer
function host.offer_shows(id)
    local state, names = by_id[id], {}
    for name in pairs(state.shows) do state.offered[name] = true end
    for name in pairs(state.offered) do names[#names + 1] = name end
    for _, name in ipairs(names) do guarded(offer, state, name) end
end

return host
