-- What the stock modules share: checking declarations, and lists of them. Not for games.
local declared = {}

---@generic T
---@param value T
---@param depth? integer
---@return T
function declared.copy(value, depth)
    if type(value) ~= "table" then return value end
    if depth == 64 then error("tables are nested more than 64 deep; look for one that contains itself", 0) end
    local copy = {}
    for key, part in pairs(value) do copy[key] = declared.copy(part, (depth or 0) + 1) end
    return copy
end

---@return boolean
function declared.equal(a, b)
    if a == b then return true end
    if type(a) ~= "table" or type(b) ~= "table" then return false end
    for key, part in pairs(a) do
        if not declared.equal(part, b[key]) then return false end
    end
    for key in pairs(b) do
        if a[key] == nil then return false end
    end
    return true
end

---@return boolean
function declared.is_count(value) return type(value) == "number" and value >= 1 and value <= 1e9 and value % 1 == 0 end

local kinds = {
    any = { "anything", function() return true end },
    count = { "a whole number from 1", declared.is_count },
    number = { "a number from 0", function(value) return type(value) == "number" and value >= 0 end },
    string = { "text", function(value) return type(value) == "string" end },
    stack = { "a stack", function(value) return type(value) == "string" or type(value) == "table" end },
}

--- Raises an error for a key that is misspelt, of the wrong kind or missing.
---@param what string
---@param given any
---@param fields table<string, string> for each key, one of `kinds` or a Lua type
---@param ... string the keys that must be there
function declared.check(what, given, fields, ...)
    if type(given) ~= "table" then error(("%s is a table, not a %s"):format(what, type(given)), 0) end
    for key, value in pairs(given) do
        local kind = fields[key]
        if not kind then
            local names = {}
            for name in pairs(fields) do names[#names + 1] = name end
            table.sort(names)
            error(("%s has no field '%s'; it has %s"):format(what, key, table.concat(names, ", ")), 0)
        elseif not (kinds[kind] and kinds[kind][2](value) or type(value) == kind and not kinds[kind]) then
            local wanted = kinds[kind] and kinds[kind][1] or "a " .. kind
            error(("%s: %s must be %s, but is %s"):format(what, key, wanted, value), 0)
        end
    end
    for _, key in ipairs { ... } do
        if given[key] == nil then error(("%s needs a field '%s'"):format(what, key), 0) end
    end
end

--- Raises an error if a mod is declaring a name that is not its own. data/lua/mods.lua replaces it.
---@type fun(kind: string, name: any)
declared.claim = function() end
--- The same for a name that is nobody's: an error if another mod has declared it, and neither says which comes first.
---@type fun(kind: string, name: string)
declared.take = function() end

---@alias DeclaredList { names: string[], by_name: table<string, any>, put: fun(name: string, declaration: any) }

--- On a server, the lists by kind, and the players who have asked for each.
---@type table<string, DeclaredList>, table<any, table<string, true?>>
local lists, listeners = {}, setmetatable({}, { __mode = "k" })
local kinds_sent = { item = true, recipe = true, smelting = true, block = true, container = true }

local function without_functions(value)
    if type(value) ~= "table" then return value end
    local copy = {}
    for key, part in pairs(value) do
        if type(part) ~= "function" then copy[key] = without_functions(part) end
    end
    return copy
end

---@param kind string
---@param names string[]
local function send(kind, names, player)
    for first = 1, #names, 50 do
        local batch = {}
        for i = first, math.min(first + 49, #names) do
            batch[#batch + 1] = { name = names[i], declaration = without_functions(lists[kind].by_name[names[i]]) }
        end
        net.send("chamfer.declared." .. kind, batch, player)
    end
end

local function add_listener(kind, player)
    listeners[player] = listeners[player] or {}
    if not kinds_sent[kind] or listeners[player][kind] then return end
    listeners[player][kind] = true
    if lists[kind] then send(kind, lists[kind].names, player) end
end

--- Declarations in order, which replace each other by name so that a file can be reloaded. A server's reach its players.
---@param kind string
---@param changed? fun()
---@return DeclaredList
function declared.list(kind, changed)
    local list = { names = {}, by_name = {} }
    lists[kind] = list
    -- Not as this file loads: in a game with mods, that is before `net` knows its side.
    if net.is_server then net.on("chamfer.declared", add_listener) end
    function list.put(name, declaration)
        if list.by_name[name] == nil then list.names[#list.names + 1] = name end
        list.by_name[name] = declaration
        if changed then changed() end
        for _, player in ipairs(net.is_server and net.players() or {}) do
            if listeners[player] and listeners[player][kind] then send(kind, { name }, player) end
        end
    end

    if net.is_client and kinds_sent[kind] then
        net.on("chamfer.declared." .. kind, function(batch)
            for _, entry in ipairs(batch) do list.put(entry.name, entry.declaration) end
        end)
        net.send("chamfer.declared", kind)
    end
    return list
end

return declared
