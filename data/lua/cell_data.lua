-- `world.data`. A cell's data is lent to Lua as ordinary tables, and written back before the world is saved. What
-- `world.data` itself gives is a view that holds only the cell, so that assigning to it can store a copy.

---@class (exact) CellDataHelpers
---@field read_cell fun(cell: string): any
---@field write_cell fun(cell: string, data: table): boolean whether it has any now
---@field take_replaced_cells fun(): true|string[]|nil
---@field copy_to_store fun(data: any): any raises an error for what cannot be saved
---@field warn_of_cell fun(cell: string, fault: string)
local native = ...

local next, pairs, pcall, type, rawequal = next, pairs, pcall, type, rawequal
local setmetatable, collectgarbage = setmetatable, collectgarbage

--- Which cells a game still holds is only looked into past this many, since that takes a whole collection.
local least_limit = 1024
---@type table<string, table>
local lent = {}
--- Those that the world has no data for, so that it would not tell when their cells are replaced.
---@type table<string, true?>
local unstored = {}
--- Those that may differ from the world's: they have been assigned to, or the game has had a table out of them.
---@type table<string, true?>
local exposed = {}
local count, limit = 0, least_limit

local function forget_replaced()
    local replaced = native.take_replaced_cells()
    if replaced == true then
        lent, unstored, exposed, count = {}, {}, {}, 0
    elseif replaced then
        for i = 1, #replaced do
            local cell = replaced[i]
            if lent[cell] then lent[cell], unstored[cell], exposed[cell], count = nil, nil, nil, count - 1 end
        end
    end
end

---@type table<table, string>
local cells = setmetatable({}, { __mode = "k" })

---@param view table
---@return table? data nil if the cell has none
local function data_of(view)
    forget_replaced()
    local cell = cells[view]
    if lent[cell] then return lent[cell] end
    local data = native.read_cell(cell)
    if type(data) ~= "table" then return nil end
    lent[cell], count = data, count + 1
    return data
end

local nothing = {}
local view_metatable = { __metatable = "cell data" }

function view_metatable.__contents(view)
    local data = data_of(view)
    if data then exposed[cells[view]] = true end
    return data or nothing
end

function view_metatable.__index(view, key)
    local value = (data_of(view) or nothing)[key]
    if type(value) == "table" then exposed[cells[view]] = true end
    return value
end

function view_metatable.__len(view) return #(data_of(view) or nothing) end

function view_metatable.__pairs(view) return pairs(data_of(view) and view_metatable.__contents(view) or {}) end

function view_metatable.__eq(a, b) return cells[a] == cells[b] end

function view_metatable.__newindex(view, key, value)
    local cell, data = cells[view], data_of(view)
    if type(value) == "table" and data and rawequal(data[key], value) then return end
    if value == nil then
        if data then data[key], exposed[cell] = nil, true end
        return
    end
    local entry = native.copy_to_store { [key] = value }
    if not data or unstored[cell] then
        native.write_cell(cell, entry)
        unstored[cell] = nil
    end
    if data then data[key], exposed[cell] = entry[key], true else lent[cell], count = entry, count + 1 end
end

---@type table<string, any>
local world_api = world
local name_of_cell = world_api.data
function world_api.data(x, y, z)
    local view = setmetatable({}, view_metatable)
    cells[view] = name_of_cell(x, y, z)
    return view
end

--- A copy without functions, images, tables that contain themselves and their likes.
---@param value any
---@param above table<table, true?>
---@param depth integer
---@return any
local function storable(value, above, depth)
    if type(value) ~= "table" then
        if pcall(native.copy_to_store, value) then return value end
        return nil
    end
    if above[value] or depth > 64 then return nil end
    local copy = {}
    above[value] = true
    for key, part in next, value do
        if pcall(native.copy_to_store, { [key] = true }) then copy[key] = storable(part, above, depth + 1) end
    end
    above[value] = nil
    return copy
end

local host = {}

function host.store_cell_data()
    forget_replaced()
    local names = {}
    for cell in pairs(exposed) do names[#names + 1] = cell end
    for i = 1, #names do
        local cell = names[i]
        local ok, result = pcall(native.write_cell, cell, lent[cell])
        if not ok then
            native.warn_of_cell(cell, tostring(result))
            result = native.write_cell(cell, storable(lent[cell], {}, 1))
        end
        unstored[cell] = not result or nil
    end
end

--- Makes each table in a cell's data keep the whole alive.
---@param owners table<table, table>
---@param data table
local function tie(owners, data)
    local todo = { data }
    while #todo > 0 do
        local each = todo[#todo]
        todo[#todo] = nil
        local tied = owners[each]
        if not tied or not rawequal(tied.data, data) then
            owners[each] = { data = data, others = tied }
            for _, inner in next, each do
                if type(inner) == "table" and not cells[inner] then todo[#todo + 1] = inner end
            end
        end
    end
end

--- Gives back the cells of which the game holds nothing. After a whole collection, those are the same in every run.
function host.settle_cell_data()
    forget_replaced()
    if count <= limit then return end
    host.store_cell_data()
    local owners, held = setmetatable({}, { __mode = "k" }), setmetatable({}, { __mode = "v" })
    for cell, data in pairs(lent) do
        held[cell] = data
        tie(owners, data)
    end
    local was_unstored = unstored
    lent, unstored, exposed, count = {}, {}, {}, 0
    collectgarbage()
    for cell, data in pairs(held) do
        lent[cell], unstored[cell], exposed[cell], count = data, was_unstored[cell], true, count + 1
    end
    limit = math.max(least_limit, count * 2)
end

return host
