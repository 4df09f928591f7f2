-- `net` on a player's machine. sim/together/client.cpp calls the functions that this returns.

---@class (exact) NetClientHelpers
---@field own_name fun(): string
---@field is_servers_own fun(file: string): boolean
---@field ping fun(): number
---@field send fun(name: string, data: any)
local native = ...

---@type table<string, any>
local api = net
local find_entity = scene.find
---@type table<string, function?>, table<string, any>
local handlers, shown = {}, {}
---@type table[], table<string, table?>, table<table, integer?>
local present, by_name, entity_ids = {}, {}, setmetatable({}, { __mode = "k" })
---@type table<table, number?>
local pings = setmetatable({}, { __mode = "k" })

-- In the order of the players, unless one has just come or gone.
handlers["chamfer.pings"] = function(milliseconds)
    for i, player in ipairs(#milliseconds == #present and present or {}) do pings[player] = milliseconds[i] / 1000 end
end

local player_metatable = { __metatable = "player" }

function player_metatable.__index(player, key)
    if key == "entity" then return find_entity(entity_ids[player] or 0) end
    if key == "ping" then return player == api.player and native.ping() or pings[player] or 0 end
end

function player_metatable.__newindex(player, key, value)
    if key == "entity" then error("only the server can give a player an entity", 2) end
    rawset(player, key, value)
end

function player_metatable.__tostring(player) return "player(" .. player.name .. ")" end

---@param name string
---@return table
local function add_player(name)
    local player = setmetatable({ name = name, is_operator = false }, player_metatable)
    by_name[name] = player
    return player
end

api.is_server, api.is_client = false, true
api.player = add_player(native.own_name())

---@param name string
---@param handler? function
function api.on(name, handler)
    if type(name) ~= "string" or (handler ~= nil and type(handler) ~= "function") then
        error("net.on takes a name and a function", 2)
    end
    handlers[name] = handler
end

---@param name string
function api.send(name, data, player)
    if player ~= nil then error("a player can send only to the server; let that pass it on", 2) end
    native.send(name, data)
end

function api.players() return table.move(present, 1, #present, 1, {}) end

---@param name string
function api.shown(name) return shown[name] end

for _, name in ipairs { "show", "on_join", "on_leave" } do
    api[name] = function() error(("net.%s is for the server's file"):format(name), 2) end
end

-- Playing alone these files are there, and a game that leaned on that would fail only for its guests.
setmetatable(package.preload, {
    __index = function(_, name)
        local file = name:gsub("%.lua$", ""):gsub("([^./])%.", "%1/") .. ".lua"
        if native.is_servers_own(file) then error(file .. " stays on the server; move what players need out of it", 3) end
    end,
})

local host = {}

---@param name string
---@param is_here boolean
---@param is_operator boolean
---@param entity_id integer
function host.player(name, is_here, is_operator, entity_id)
    local player, place = by_name[name] or add_player(name), #present + 1
    player.is_operator, entity_ids[player] = is_operator, entity_id
    for i, each in ipairs(present) do
        if each == player then place = i end
    end
    if is_here then
        present[place] = player
    elseif player ~= api.player then
        table.remove(present, place)
        by_name[name] = nil
    end
end

---@param name string
function host.deliver(name, data)
    local handler = handlers[name]
    if handler then handler(data) end
end

---@param name string
function host.show(name, value) shown[name] = value end

return host
