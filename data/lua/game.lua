-- The game's callbacks, timers and entity scripts. script/host.cpp calls the functions that this returns.

---@class (exact) GameHelpers
---@field start_time fun(): integer
---@field first_theme fun(): string
---@field start_timer fun(seconds: number, repeats: boolean, action: fun()): integer
---@field cancel_timer fun(id: integer)
---@field script_source fun(entity: Entity): string
---@field script_values fun(entity: Entity): table<string, any>
---@field values_without_source fun(entity: Entity): table<string, any>?
---@field warn fun(text: string)
---@field warn_of_field fun(source: string, name: string, declared: string[])
local native = ...

---@type table<string, any>, table<string, any>
local globals, api = _G, game
local host = {}

api.state, api.mods = {}, {}
globals.warn = function(...) native.warn(table.concat { ... }) end
globals.os.clock = function() return game.time end
local time_of_date = os.time
globals.os.time = function(date) return date and time_of_date(date) or native.start_time() + math.floor(game.time) end

---@type table<string, any>
local scene_api = scene

---@param component? string
---@param action? fun(entity: Entity, component: any)
function scene_api.each(component, action)
    local entities, at, name = scene.all(component), 0, component or "transform"
    local function following()
        for i = at + 1, #entities do
            local entity = entities[i]
            at = i
            if entity.alive and entity[name] then return entity, entity[name] end
        end
    end
    if not action then return following end
    for entity, data in following do action(entity, data) end
end

-- A server or a client replaces these.
---@type table<string, any>
local net_api = net
local function lacks_server() error('this game has no server; put "server": "server.lua" into game.json', 2) end
net_api.is_server, net_api.is_client = false, false
for _, name in ipairs { "players", "on", "send", "show", "shown", "on_join", "on_leave" } do
    net_api[name] = lacks_server
end

-- Timers

local timer_metatable = { __index = { cancel = function(timer) native.cancel_timer(timer.id) end } }

---@param repeats boolean
---@return fun(seconds: number, action: fun()): Timer
local function timer_maker(repeats)
    return function(seconds, action)
        if type(seconds) ~= "number" or not (seconds < 1e12) or type(action) ~= "function" then
            error("a timer takes a number of seconds and a function", 2)
        end
        -- What the action returns is no concern of the engine's.
        local id = native.start_timer(math.max(seconds, 0), repeats, function() action() end)
        return setmetatable({ id = id }, timer_metatable)
    end
end
api.after, api.every = timer_maker(false), timer_maker(true)

-- Entity scripts. A file returns a table of functions, which is the metatable's index for each `self`.

---@alias ScriptClass { source: string, metatable: table, methods: table<string, any> }
---@alias RunningScript { self: table<string, any>, class: ScriptClass, gone?: boolean }

---@type table<string, ScriptClass>
local classes = {}
---@type table<integer, RunningScript>, RunningScript[]
local slots_by_id, slots = {}, {}

local function deep_copy(value)
    if type(value) ~= "table" then return value end
    local copy = {}
    for key, part in pairs(value) do copy[key] = deep_copy(part) end
    return copy
end

--- A field is declared as its default, or as a table with `default` and perhaps `min`, `max`, `doc` and `shared`.
---@param class ScriptClass
---@return table<string, { default: any }>
local function fields_of(class)
    local fields = {}
    for name, declared in pairs(class.methods.fields or {}) do
        fields[name] = type(declared) == "table" and declared.default ~= nil and declared or { default = declared }
    end
    return fields
end

---@param source string
---@return table<string, any>
local function load_methods(source)
    local methods = dofile(source)
    if type(methods) ~= "table" then
        error(source .. ":1: an entity's script must return a table; end the file with 'return' and its name", 0)
    end
    return methods
end

---@param source string
---@return ScriptClass
local function class_of(source)
    if not classes[source] then
        local methods = load_methods(source)
        classes[source] = { source = source, methods = methods, metatable = { __index = methods } }
    end
    return classes[source]
end

---@param slot RunningScript
local function give_defaults(slot)
    for name, field in pairs(fields_of(slot.class)) do
        local value = rawget(slot.self, name)
        if value == nil then
            slot.self[name] = deep_copy(field.default)
        elseif getmetatable(field.default) == "vec3" and type(value) == "table" then
            slot.self[name] = vec3(value[1], value[2], value[3])
        end
    end
end

--- Made on first use, so that scripts which load together can already see each other.
---@param entity Entity
---@return RunningScript
local function slot_of(entity)
    if slots_by_id[entity.id] then return slots_by_id[entity.id] end
    local class = class_of(native.script_source(entity))
    local self, declared, names = native.script_values(entity), fields_of(class), {}
    for name in pairs(declared) do names[#names + 1] = name end
    for name in pairs(self) do
        if not declared[name] then native.warn_of_field(class.source, name, names) end
    end
    self.entity, self.source = entity, class.source
    local slot = { self = setmetatable(self, class.metatable), class = class }
    give_defaults(slot)
    slots_by_id[entity.id], slots[#slots + 1] = slot, slot
    return slot
end

---@param slot RunningScript
---@param name string
local function tell(slot, name, ...)
    local method = not slot.gone and slot.self[name]
    if method then method(slot.self, ...) end
end

---@param name string
local function tell_all(name, ...)
    local living = {}
    for _, slot in ipairs(slots) do living[#living + 1] = not slot.gone and slot or nil end
    slots = living
    for i = 1, #living do tell(living[i], name, ...) end
end

--- On a player's machine, a server's entity has no script, only a copy of its shared fields.
function host.script_of(entity)
    return not slots_by_id[entity.id] and native.values_without_source(entity) or slot_of(entity).self
end

function host.script_added(entity, is_back) tell(slot_of(entity), "load", is_back or nil) end

function host.script_removed(entity, is_put_away)
    local slot = slots_by_id[entity.id]
    if not slot or slot.gone then return end
    slot.gone = true
    local _ <close> = setmetatable({}, { __close = function() slots_by_id[entity.id] = nil end })
    if slot.self.destroy and not is_put_away then slot.self:destroy() end
end

function host.script_changed(entity)
    local slot, values = slot_of(entity), native.script_values(entity)
    for name in pairs(fields_of(slot.class)) do slot.self[name] = values[name] end
    give_defaults(slot)
end

function host.script_values(entity)
    local slot, values = slot_of(entity), {}
    for name in pairs(fields_of(slot.class)) do values[name] = slot.self[name] end
    return values
end

function host.shared_values(entity)
    local slot, values = slots_by_id[entity.id], nil
    for name, declared in pairs(slot and slot.class.methods.fields or {}) do
        if type(declared) == "table" and declared.shared == true and declared.default ~= nil then
            values = values or {}
            values[name] = slot.self[name]
        end
    end
    return values
end
function host.declares(entity, name) return fields_of(slot_of(entity).class)[name] ~= nil end

function host.script_fields(source) return fields_of(class_of(source)) end

function host.tell(entity, name, ...)
    if slots_by_id[entity.id] then tell(slots_by_id[entity.id], name, ...) end
end

-- The game

---@param name string
local function call(name, ...)
    local callback = api[name]
    if callback ~= nil and type(callback) ~= "function" then
        error(("main.lua:1: game.%s must be a function, but is a %s"):format(name, type(callback)), 0)
    end
    if callback then callback(...) end
    for i = 1, #api.mods do
        local mod = package.loaded["mods." .. api.mods[i].name]
        if type(mod) == "table" and mod[name] then globals.package.run_as("mods/" .. api.mods[i].name, mod[name], ...) end
    end
end

---@param name string
local function use_theme(name)
    local themes, names = require "chamfer.themes", {}
    for each in pairs(themes) do names[#names + 1] = each end
    table.sort(names)
    ui.theme = themes[name]
        or error(("game.json:1: theme: there is none called '%s'; use one of: %s"):format(name, table.concat(names, ", ")), 0)
    -- A font of the game's own goes before the theme's.
    local usual = assets.font()
    if usual ~= assets.font("chamfer/DejaVuSans.ttf") and usual ~= assets.font(themes[name].font) then
        ui.theme.font, ui.theme.heading_font = nil, nil
    end
end

function host.run_main(file)
    if native.first_theme() ~= "" then use_theme(native.first_theme()) end
    dofile(file)
end

function host.load() call("load") end

function host.update(seconds)
    call("update", seconds)
    if not scene.paused then tell_all("update", seconds) end
end

function host.draw()
    call("draw")
    tell_all("draw")
end

function host.close() call("close") end

---@return boolean
function host.has_close() return api.close ~= nil end

---@type table<string, any>
local world_api = world
local open_world, close_world = world_api.open, world_api.close
local open_name, is_reloading = nil, false

-- A file that opens the world at its top level would otherwise drop all that is unsaved, each time that it is saved.
function world_api.open(name)
    if is_reloading and open_name and name == open_name then return true end
    local existed = open_world(name)
    open_name = name
    return existed
end

function world_api.close()
    close_world()
    open_name = nil
end

--- Runs a changed file's top level again. Whoever holds its table sees the new functions.
---@param file string
function host.reload(file)
    is_reloading = true
    local _ <close> = setmetatable({}, { __close = function() is_reloading = false end })
    local name = globals.package.files[file]
    if classes[file] then
        local class = classes[file]
        class.methods = load_methods(file)
        class.metatable.__index = class.methods
        for _, slot in ipairs(slots) do give_defaults(slot) end
    elseif name then
        local old, new = package.loaded[name], assert(loadfile(file))(name, file)
        if type(old) == "table" and type(new) == "table" then
            for key, value in pairs(new) do old[key] = value end
            -- The new functions refer to the new table, which from here on is a window onto the old.
            if not rawequal(old, new) then
                for key in pairs(new) do new[key] = nil end
                setmetatable(new, { __index = old, __newindex = old })
            end
        elseif new ~= nil then
            package.loaded[name] = new
        end
    else
        dofile(file)
    end
end

--- What a line typed at the console gives, as text.
---@param line string
---@return string
function host.evaluate(line)
    local results = table.pack((load("return " .. line, "=console") or assert(load(line, "=console")))())
    for i = 1, results.n do results[i] = tostring(results[i]) end
    return table.concat(results, "\t")
end

--- The plain parts of game.state and world.state, as text that differs if they do.
---@return string
function host.describe_state()
    local parts, seen = {}, {}
    local function add(value, depth)
        local kind = type(value)
        if kind == "table" and not seen[value] and depth < 64 then
            seen[value] = true
            for key, part in pairs(value) do
                add(key, depth + 1)
                add(part, depth + 1)
            end
        elseif kind == "number" then
            parts[#parts + 1] = ("%q"):format(value)
        elseif kind == "string" or kind == "boolean" or kind == "userdata" then
            parts[#parts + 1] = tostring(value)
        end
    end
    add(api.state, 0)
    add(world.state, 0)
    return table.concat(parts, ",")
end

return host
