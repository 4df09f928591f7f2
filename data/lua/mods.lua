-- Runs a game's mods, which sim/mods.cpp has put in order, and keeps each to its own names.
local declared = require "chamfer.declared"

---@alias LoadedMod { name: string, title: string, needs: string[], after: string[], replaces: string[] }

---@type LoadedMod[], table<string, LoadedMod?>
local mods, by_name = {}, {}
local has_run = false
---@type table<string, any>, table<string, any>
local world_api, game_api = world, game
local traceback = debug.traceback

-- Names

--- The mods whose files are calling, the innermost first; none if one of the game's own is the innermost.
---@return LoadedMod[]
local function callers()
    local found = {}
    for file in traceback():gmatch("\n\t([^[\n][^:\n]*):%d+:") do
        local mod = by_name[file:match("^mods/([^/]+)/")]
        if not mod and not found[1] then break end
        found[#found + 1] = mod
    end
    return found
end

---@param kind string
---@param name any
local function claim(kind, name)
    local calling = callers()
    if not calling[1] or type(name) ~= "string" then return end
    local owner = name:match("^([^:]*):")
    -- One mod may declare things for another, which calls it.
    for _, mod in ipairs(calling) do
        if mod.name == owner then return end
        for _, replaced in ipairs(mod.replaces) do
            if replaced == name then return end
        end
    end
    error(("the mod '%s' declares the %s '%s', a name that belongs to %s; call it '%s:%s', or list it under \"replaces\" in mod.json")
        :format(calling[1].name, kind, name, by_name[owner] and ("the mod '%s'"):format(owner) or "the game",
            calling[1].name, name:match("[^:]*$")), 0)
end
declared.claim = claim

local define_material, set_rules, generate = world_api.material, world_api.rules, world_api.generate
local on_wake = world_api.on_wake

function world_api.on_wake(name, action)
    claim("action for waking chunks", name)
    on_wake(name, action)
end

function world_api.material(material)
    claim("material", type(material) == "table" and material.name)
    define_material(material)
end

function world_api.rules(material, rules)
    claim("rules of", material)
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
            add(land)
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
        by_name[mod.name], game_api.mods[i] = mod, { name = mod.name, title = mod.title }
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
