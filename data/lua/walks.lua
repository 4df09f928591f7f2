-- `next` and `pairs`, in an order that is the same in every run.
--
-- Lua places a key that is a table, function or userdata by its address, so a table that has one is walked in an order
-- of our own, which is kept in a Walk. Finding out means reading the whole table. That is nothing beside a whole walk,
-- but too much for a game that keeps asking for a first key. So once several walks of a large table in a row have been
-- left unfinished, the next ones trust the kept order, and look for new keys only when they reach its end.

---@class (exact) WalkHelpers
---@field serial fun(value: any): integer, integer
---@field metatable_of fun(value: any): table?
---@field count_plain_keys fun(t: table): integer? nil if a key is placed by its address
---@field next_that_forgets fun(marks: table): function a `next` that clears marks[t] at the end of t
local native = ...

local raw_next, rawget, rawequal, type = next, rawget, rawequal, type
local setmetatable, metatable_of, serial = setmetatable, native.metatable_of, native.serial
local sort = table.sort
local small, patience = 64, 4

---@class (exact) Walk
---@field keys any[] in order, with some that have gone since
---@field count integer
---@field first integer all before it have gone
---@field places table<any, integer> in `keys`; of one that has been taken out, that of the key before
---@field is_sorted? boolean the table has had a key that is placed by its address
---@field is_trusted? boolean a walk has begun without a look for new keys

local weak_keys, weak_values = { __mode = "k" }, { __mode = "v" }
---@type table<table, Walk>, table<table, integer>
local walks, unfinished = setmetatable({}, weak_keys), setmetatable({}, weak_keys)
local next_of_large = native.next_that_forgets(unfinished)

---@param a any
---@param b any
---@return boolean
local function key_before(a, b)
    local kind, other_kind = type(a), type(b)
    if kind ~= other_kind then return kind < other_kind end
    if kind == "number" or kind == "string" then return a < b end
    if kind == "boolean" then return b and not a end
    local name, age = serial(a)
    local other_name, other_age = serial(b)
    return name < other_name or name == other_name and age < other_age
end

--- Where a key would be if it had not gone before the order was made.
---@param walk Walk
---@param key any
---@return integer
local function place_of_stranger(walk, key)
    local low, high = 0, walk.count
    while low < high do
        local middle = (low + high + 1) // 2
        if key_before(key, walk.keys[middle]) then high = middle - 1 else low = middle end
    end
    return low
end

---@param t table
---@param keys any[]
---@param is_sorted? boolean
---@return Walk
local function keep(t, keys, is_sorted)
    local walk = { keys = keys, count = #keys, first = 1, places = {}, is_sorted = is_sorted }
    for i = 1, #keys do walk.places[keys[i]] = i end
    local metatable = metatable_of(t)
    if metatable and rawget(metatable, "__mode") then
        setmetatable(keys, weak_values)
        setmetatable(walk.places, weak_keys)
    end
    walks[t] = walk
    return walk
end

--- Looks for new keys. If there are some and every walk began before them, no walk can be under way, and the order
--- may start afresh. Otherwise they go at the end.
---@param t table
---@param walk Walk
---@param is_starting boolean
---@return Walk? walk nil if Lua's own order will do again
local function update(t, walk, is_starting)
    local old, places, new, staying = walk.keys, walk.places, {}, 0
    for key in raw_next, t do
        local place = places[key]
        if place and place >= walk.first and rawequal(old[place], key) then
            staying = staying + 1
        else
            new[#new + 1] = key
        end
    end
    local starts_afresh = #new > 0 and is_starting and not walk.is_trusted
    walk.is_trusted = nil
    if #new == 0 and staying * 2 >= walk.count then return walk end
    local is_sorted = walk.is_sorted or not native.count_plain_keys(t)
    if starts_afresh and not is_sorted then
        walks[t] = nil
        return nil
    end

    local keys, moved = {}, {}
    for i = 1, walk.count do
        if i >= walk.first and rawget(t, old[i]) ~= nil then keys[#keys + 1] = old[i] end
        moved[i] = #keys
    end
    sort(new, key_before)
    for i = 1, #new do keys[#keys + 1] = new[i] end
    if starts_afresh then sort(keys, key_before) end
    local fresh = keep(t, keys, is_sorted)
    if starts_afresh or #keys == 0 then return fresh end
    -- A walk that is under way may stand at a key that has gone.
    for key, place in raw_next, places do
        if not fresh.places[key] and (#new == 0 or rawequal(old[place], key)) then fresh.places[key] = moved[place] or 0 end
    end
    return fresh
end

--- What a walk of a table that has no Walk goes by; nil if it has been given one.
---@param t table
---@return function?
local function raw_iterator(t)
    local count = native.count_plain_keys(t)
    if count and count <= small then return raw_next end
    if count then
        unfinished[t] = (unfinished[t] or 0) + 1
        if unfinished[t] <= patience then return next_of_large end
    end
    local keys = {}
    for key in raw_next, t do keys[#keys + 1] = key end
    if not count then sort(keys, key_before) end
    keep(t, keys, not count)
end

---@param t table
---@param walk Walk
---@return Walk?
local function begin(t, walk)
    local tries = (unfinished[t] or 0) + 1
    unfinished[t] = tries
    if walk.count > small and tries > patience then
        local keys, first = walk.keys, walk.first
        while first <= walk.count and rawget(t, keys[first]) == nil do first = first + 1 end
        walk.first, walk.is_trusted = first, true
        if first <= walk.count then return walk end
    end
    return update(t, walk, true)
end

---@param t table
---@param key any
---@return any key, any value
local function ordered_next(t, key)
    ---@type Walk?
    local walk = walks[t]
    if not walk then
        -- A view such as a cell's data is an empty table that stands for another.
        local metatable = metatable_of(t)
        local contents = metatable and rawget(metatable, "__contents")
        if contents then return ordered_next(contents(t), key) end
        if type(t) ~= "table" then error("bad argument #1 to 'next' (table expected, got " .. type(t) .. ")", 2) end
        if key == nil and not raw_iterator(t) then walk = walks[t] end
    end
    if walk and key == nil then walk = begin(t, walk) end
    if not walk then return next_of_large(t, key) end

    local place = key == nil and walk.first - 1 or walk.places[key]
    if not place and not walk.is_sorted then
        -- It went before the order was kept, and Lua still knows what follows it.
        return raw_next(t, key)
    end
    local keys = walk.keys
    for i = (place or place_of_stranger(walk, key)) + 1, walk.count do
        local value = rawget(t, keys[i])
        if value ~= nil and i >= walk.first then return keys[i], value end
    end
    if walk.is_trusted then
        update(t, walk, false)
        if key ~= nil then return ordered_next(t, key) end
    end
    unfinished[t] = nil
    return nil
end

---@param t any
---@return function next, any state, any first
local function ordered_pairs(t)
    local metatable = metatable_of(t)
    local own = metatable and rawget(metatable, "__pairs")
    if own then return own(t) end
    if type(t) ~= "table" then error("bad argument #1 to 'pairs' (table expected, got " .. type(t) .. ")", 2) end
    return not walks[t] and raw_iterator(t) or ordered_next, t, nil
end

---@type table<string, any>
local globals = _G
globals.next, globals.pairs = ordered_next, ordered_pairs
