-- Runs a game's mods, which sim/mods.cpp has put in order, and keeps each to its own names.
local declared = require "chamfer.declared"

---@alias LoadedMod { name: string, title: string, release: string, needs: string[], after: string[], replaces: string[] }

---@type LoadedMod[], table<string, LoadedMod?>
local mods, by_name = {}, {}
local has_run = false
---@type table<string, any>, table<string, any>
local world_api, game_api = world, game
local traceback = debug.traceback

-- Names

--- The mod whose file or hook is running; nil for the game's own files and the stock modules.
---@type LoadedMod?
local current

---@param path any of a file, or as `require` takes it
---@param action function
local function run_as(path, action, ...)
    local before = current
    current = by_name[type(path) == "string" and path:match("^mods[./\\]([%w_]+)")]
    local _ <close> = setmetatable({}, { __close = function() current = before end })
    return action(...)
end

---@type table<string, any>
local globals = _G
local plain_require, plain_dofile, plain_loadfile = require, dofile, loadfile
globals.package.run_as = run_as
function globals.require(name) return run_as(name, plain_require, name) end
function globals.dofile(file) return run_as(file, plain_dofile, file) end

function globals.loadfile(file, ...)
    local chunk, fault = plain_loadfile(file, ...)
    if not chunk then return nil, fault end
    return function(...) return run_as(file, chunk, ...) end
end

---@param names string[]
---@param name string
---@return boolean
local function lists(names, name)
    for _, each in ipairs(names) do
        if each == name then return true end
    end
    return false
end

function declared.claim(kind, name)
    if not current or type(name) ~= "string" then return end
    local owner = name:match("^([^:]*):")
    if owner == current.name or lists(current.replaces, name) then return end
    -- A mod that another calls may still declare names of its own.
    if by_name[owner] and traceback():find(("\tmods/%s/"):format(owner), 1, true) then return end
    error(("the mod '%s' declares the %s '%s', a name that belongs to %s; call it '%s:%s', or list it under \"replaces\" in mod.json")
        :format(current.name, kind, name, by_name[owner] and ("the mod '%s'"):format(owner) or "the game",
            current.name, name:match("[^:]*$")), 0)
end
local claim = declared.claim

--- The mod that declared each thing last.
---@type table<string, string>
local holders = {}

---@param one LoadedMod
---@param other LoadedMod
---@return boolean
local function follows(one, other) return lists(one.needs, other.name) or lists(one.after, other.name) end

function declared.take(kind, name)
    if not current then return end
    local key = kind .. " " .. name
    local holder = by_name[holders[key]] or current
    -- The last of these is a reload of the earlier mod.
    if holder ~= current and not follows(current, holder) and not follows(holder, current) then
        error(("the mods '%s' and '%s' both declare the %s '%s'; to let '%s' win, give it \"after\": [\"%s\"]")
            :format(holder.name, current.name, kind, name, current.name, holder.name), 0)
    end
    holders[key] = current.name
end

local define_material, set_rules, generate = world_api.material, world_api.rules, world_api.generate
local on_wake = world_api.on_wake

function world_api.on_wake(name, action)
    claim("action for waking chunks", name)
    on_wake(name, action)
end

function world_api.material(material)
    claim("material", type(material) == "table" and material.name or nil)
    define_material(material)
end

function world_api.rules(material, rules)
    local name = type(rules) == "table" and rules.name
    if type(name) ~= "string" or name == "" then
        claim("rules of", material)
    elseif not name:find("^chamfer%.") then
        claim("rules", name)
    end
    set_rules(material, rules)
end

-- The land

---@param mod LoadedMod
---@param name string
---@return string?
local function file_of(mod, name)
    local file = ("mods/%s/%s"):format(mod.name, name)
    return assets.exists(file) and file or nil
end

function world_api.generate(given)
    if type(given) ~= "table" then return generate(given) end
    local land, scripts = declared.copy(given), { given.script }
    for _, mod in ipairs(mods) do
        local file = file_of(mod, "land.lua")
        if file then
            local add = dofile(file)
            if type(add) ~= "function" then error(file .. ":1: end it with: return function(land) ... end", 0) end
            for _, key in ipairs(land.biomes and { "ores", "structures" } or { "trees", "structures" }) do land[key] = land[key] or {} end
            for _, biome in ipairs(land.biomes or {}) do biome.plants, biome.trees = biome.plants or {}, biome.trees or {} end
            run_as(file, add, land)
        end
        scripts[#scripts + 1] = land.biomes and file_of(mod, "pass.lua") or nil
    end
    if #scripts > (given.script and 1 or 0) then
        land.script, land.params = "chamfer/passes.lua", { scripts = scripts, params = land.params }
    end
    generate(land)
end

local host = {}

function host.run_mods()
    has_run = true
    for _, mod in ipairs(mods) do
        require("mods." .. mod.name)
        if not net.is_client and file_of(mod, "server.lua") then require("mods." .. mod.name .. ".server") end
    end
end

---@param list LoadedMod[]
function host.set_mods(list)
    mods, by_name, game_api.mods = list, {}, {}
    for i, mod in ipairs(mods) do
        by_name[mod.name], game_api.mods[i] = mod, { name = mod.name, title = mod.title, release = mod.release }
        -- Also when the game requires it before its turn, those that it names come first.
        package.preload["mods." .. mod.name] = function(name)
            for _, other in ipairs(mods) do
                for _, earlier in ipairs(table.move(mod.after, 1, #mod.after, #mod.needs + 1, { table.unpack(mod.needs) })) do
                    if earlier == other.name then require("mods." .. earlier) end
                end
            end
            local file = file_of(mod, "init.lua")
            if file then return assert(loadfile(file))(name, file) end
        end
    end
    if has_run then host.run_mods() end
end

return host
