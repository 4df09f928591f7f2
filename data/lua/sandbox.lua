-- Runs first in every Lua state. It takes away what reaches outside the game, and replaces what would differ
-- from one run to the next: addresses, the clock, and the random pivots of table.sort.

---@class (exact) SandboxHelpers
---@field seed integer
---@field write fun(text: string)
---@field serial fun(value: any): integer
---@field has_address_keys fun(t: table): boolean?
---@field set_running fun(thread: thread?)
---@field load_script fun(name: string): function
---@field script_exists fun(name: string): boolean
local native = ...

---@type table<string, any>
local globals = _G
local raw_next, raw_load, raw_tostring, raw_setmetatable = next, load, tostring, setmetatable
local raw_resume, raw_close, raw_randomseed = coroutine.resume, coroutine.close, math.randomseed
local metatable_of, type = debug.getmetatable, type

-- Sorting

---@param list any[]
---@param spare any[]
---@param first integer
---@param last integer
---@param less fun(a: any, b: any): boolean
local function merge_sort(list, spare, first, last, less)
    if first >= last then return end
    local middle = (first + last) // 2
    merge_sort(list, spare, first, middle, less)
    merge_sort(list, spare, middle + 1, last, less)
    if not less(list[middle + 1], list[middle]) then return end
    for i = first, middle do spare[i] = list[i] end
    local left, right = first, middle + 1
    for i = first, last do
        if left > middle then return end
        if right <= last and less(list[right], spare[left]) then
            list[i], right = list[right], right + 1
        else
            list[i], left = spare[left], left + 1
        end
    end
end

---@param list any[]
---@param less? fun(a: any, b: any): boolean
local function sort(list, less)
    merge_sort(list, {}, 1, #list, less or function(a, b) return a < b end)
end
globals.table.sort = sort

-- Iteration. Lua places a key that is a table, function or userdata by its address, so a table that has one is
-- walked in an order of our own.

---@param a any
---@param b any
---@return boolean
local function key_before(a, b)
    local kind, other_kind = type(a), type(b)
    if kind ~= other_kind then return kind < other_kind end
    if kind == "number" or kind == "string" then return a < b end
    if kind == "boolean" then return b and not a end
    return native.serial(a) < native.serial(b)
end

---@type table<table, { keys: any[], at: integer }>
local walks = raw_setmetatable({}, { __mode = "k" })

---@param keys any[]
---@param key any
---@return integer position of the last key that is not after `key`
local function position_of(keys, key)
    local low, high = 0, #keys
    while low < high do
        local middle = (low + high + 1) // 2
        if key_before(key, keys[middle]) then high = middle - 1 else low = middle end
    end
    return low
end

---@param t table
---@param key any
---@return any key, any value
function globals.next(t, key)
    if key == nil then
        local keys = native.has_address_keys(t) and {}
        if keys then
            for each in raw_next, t do keys[#keys + 1] = each end
            sort(keys, key_before)
        elseif raw_next(t) == nil then
            return nil
        end
        walks[t] = keys and { keys = keys, at = 0 } or nil
    end
    local walk = walks[t]
    if not walk then return raw_next(t, key) end
    local keys = walk.keys
    for at = (rawequal(keys[walk.at], key) and walk.at or position_of(keys, key)) + 1, #keys do
        local value = rawget(t, keys[at])
        if value ~= nil then
            walk.at = at
            return keys[at], value
        end
    end
    return nil
end

local ordered_next = globals.next

---@param t any
---@return function next, any state, any first
function globals.pairs(t)
    local metatable = metatable_of(t)
    local own = metatable and rawget(metatable, "__pairs")
    if own then return own(t) end
    if type(t) ~= "table" then error("bad argument #1 to 'pairs' (table expected, got " .. type(t) .. ")", 2) end
    return native.has_address_keys(t) and ordered_next or raw_next, t, nil
end

-- Text and output

---@param value any
---@return string
local function text_of(value)
    local kind = type(value)
    local metatable = metatable_of(value)
    local shows_address = kind == "table" or kind == "function" or kind == "thread"
    if not shows_address or metatable and rawget(metatable, "__tostring") then return raw_tostring(value) end
    return ("%s: 0x%08x"):format(kind, native.serial(value))
end
globals.tostring = text_of

---@param separator string
---@param ... any
---@return string
local function joined(separator, ...)
    local parts = table.pack(...)
    for i = 1, parts.n do parts[i] = text_of(parts[i]) end
    return table.concat(parts, separator)
end

function globals.print(...) native.write(joined("\t", ...) .. "\n") end

globals.io = { write = function(...) native.write(joined("", ...)) end }

-- Code: text only, and files from the game's folder.

function globals.load(chunk, name, _, ...) return raw_load(chunk, name, "t", ...) end

function globals.loadfile(name)
    local ok, result = pcall(native.load_script, name)
    if ok then return result end
    return nil, result
end

function globals.dofile(name) return native.load_script(name)() end

---@type table<string, any>
local loaded = { string = string, table = table, math = math, utf8 = utf8, coroutine = coroutine }
local loading = {}
globals.package = { loaded = loaded, preload = {}, files = {} }

---@param name string
---@return any
function globals.require(name)
    if type(name) ~= "string" then error("require takes the name of a Lua file", 2) end
    if loaded[name] ~= nil then return loaded[name] end
    local stem = name:gsub("%.lua$", ""):gsub("\\", "/"):gsub("([^./])%.", "%1/")
    local file = stem .. ".lua"
    if not native.script_exists(file) and native.script_exists(stem .. "/init.lua") then file = stem .. "/init.lua" end
    local first_name = globals.package.files[file]
    if first_name and loaded[first_name] ~= nil then return loaded[first_name] end
    if loading[file] then error(file .. " requires itself, perhaps by way of other files", 2) end

    loading[file] = true
    local _ <close> = raw_setmetatable({}, { __close = function() loading[file] = nil end })
    local module = (globals.package.preload[name] or native.load_script(file))(name, file)
    if module ~= nil then loaded[name] = module end
    if loaded[name] == nil then loaded[name] = true end
    globals.package.files[file] = name
    return loaded[name]
end

-- The engine needs to know which coroutine is running, to stop one that never returns.

local function back_from_coroutine(...)
    native.set_running(nil)
    return ...
end

local function resume(thread, ...)
    native.set_running(thread)
    return back_from_coroutine(raw_resume(thread, ...))
end
globals.coroutine.resume = resume

function globals.coroutine.close(thread)
    native.set_running(thread)
    return back_from_coroutine(raw_close(thread))
end

local function results_or_error(ok, ...)
    if not ok then error((...), 0) end
    return ...
end

function globals.coroutine.wrap(body)
    local thread = coroutine.create(body)
    return function(...) return results_or_error(resume(thread, ...)) end
end

-- Chance and time

function globals.math.randomseed(...)
    if select("#", ...) == 0 then return raw_randomseed(native.seed) end
    return raw_randomseed(...)
end

raw_randomseed(native.seed)

function globals.setmetatable(t, metatable)
    if type(metatable) == "table" and rawget(metatable, "__gc") ~= nil then
        error("__gc would run at a moment that cannot be replayed; use a to-be-closed variable or a method", 2)
    end
    return raw_setmetatable(t, metatable)
end

-- In a game, data/lua/game.lua makes these follow the game's own clock.
local raw_date, raw_time = os.date, os.time
globals.os = { difftime = os.difftime }
function globals.os.clock() return 0.0 end

function globals.os.time(date) return date and raw_time(date) or 0 end

function globals.os.date(format, time)
    return raw_date((format or "%c"):gsub("^!?", "!"), time or globals.os.time())
end

globals.debug = { traceback = debug.traceback }
globals.string.dump = nil
globals.warn = nil
