-- Runs first in every Lua state. It takes away what reaches outside the game, and replaces what would differ
-- from one run to the next: addresses, the clock, and the random pivots of table.sort. See walks.lua too.

---@class (exact) SandboxHelpers
---@field seed integer
---@field write fun(text: string)
---@field serial fun(value: any): integer
---@field format_through fun(rewrite: function): function
---@field metatable_of? fun(value: any): table?
---@field set_running fun(thread: thread?)
---@field load_script fun(name: string): function
---@field script_exists fun(name: string): boolean
local native = ...

---@type table<string, any>
local globals = _G
local raw_load, raw_tostring, raw_setmetatable = load, tostring, setmetatable
local raw_resume, raw_close, raw_randomseed = coroutine.resume, coroutine.close, math.randomseed
local metatable_of, type = debug.getmetatable, type
native.metatable_of = metatable_of -- For walks.lua.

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

-- Text and output

---@type table<any, integer>, integer
local numbers, shown = raw_setmetatable({}, { __mode = "k" }), 0

--- What stands for a value's address: they are numbered as they are first shown.
---@param value any
---@return string
local function address_of(value)
    -- Text, entities and assets may be collected and made again, and have names of their own.
    local name = native.serial(value)
    local has_name = name >> 62 ~= 0 and type(value) ~= "function"
    if not has_name and not numbers[value] then shown, numbers[value] = shown + 1, shown + 1 end
    return ("0x%08x"):format(numbers[value] or name)
end

---@param value any
---@return string
local function text_of(value)
    local kind = type(value)
    local metatable = metatable_of(value)
    local shows_address = kind == "table" or kind == "function" or kind == "thread"
    if not shows_address or metatable and rawget(metatable, "__tostring") then return raw_tostring(value) end
    return kind .. ": " .. address_of(value)
end
globals.tostring = text_of

globals.string.format = native.format_through(function(format, ...)
    local values, at = table.pack(...), 0
    format = format:gsub("(%%[-+ #%d.]*)(.?)", function(flags, letter)
        if flags == "%" and letter == "%" then return end
        at = at + 1
        local kind = type(values[at])
        if letter == "s" and (kind == "table" or kind == "function" or kind == "thread") then
            values[at] = text_of(values[at])
        elseif letter == "p" and kind ~= "nil" and kind ~= "boolean" and kind ~= "number" then
            values[at] = address_of(values[at])
            return flags .. "s"
        end
    end)
    return format, table.unpack(values, 1, values.n)
end)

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
local raw_date = os.date
globals.os = { difftime = os.difftime }
function globals.os.clock() return 0.0 end

---@param date table
---@param name string
---@param default? integer
---@return integer
local function date_field(date, name, default)
    local value = date[name] == nil and default or math.tointeger(date[name])
    if value and math.abs(value) < 1 << 31 then return value end
    local fault = date[name] == nil and "missing in date table" or value and "is out-of-bound" or "is not an integer"
    error(("field '%s' %s"):format(name, fault), 0)
end

--- Lua's own reads a date in the machine's time zone. Like that, this brings the date's fields into their ranges.
function globals.os.time(date)
    if not date then return 0 end
    -- Years begin in March here, so that a leap day comes last.
    local months = date_field(date, "year") * 12 + date_field(date, "month") - 3
    local year, month = months // 12, months % 12
    local days = year * 365 + year // 4 - year // 100 + year // 400 + (month * 153 + 2) // 5 + date_field(date, "day")
    local days_to_1970 = 719469
    local time = (days - days_to_1970) * 86400 + date_field(date, "hour", 12) * 3600 + date_field(date, "min", 0) * 60
        + date_field(date, "sec", 0)
    for name, value in pairs(raw_date("!*t", time) --[[@as table]]) do date[name] = value end
    return time
end

function globals.os.date(format, time)
    return raw_date((format or "%c"):gsub("^!?", "!"), time or globals.os.time())
end

globals.debug = { traceback = debug.traceback }
globals.string.dump = nil
globals.warn = nil
