-- Saved worlds. While none is open, the server shows a homestead behind the title screen.
local camp = require "server.camp"
local day = require "server.day"
local land = require "server.land"
local players = require "server.players"
local quest = require "server.quest"
local spawning = require "chamfer.spawning"

local worlds = {}
local state = game.state

local HOME_SEED = 32

local function make_camp()
    local origin = land.find_glade()
    world.state.marks = {}
    for name, offset in pairs(camp.MARKS) do world.state.marks[name] = origin + offset end
    camp.build(origin)
end

local function list_saves()
    state.saves = world.saves()
    local function played(saved) return type(saved.info) == "table" and tonumber(saved.info.played) or 0 end
    table.sort(state.saves, function(a, b) return played(a) > played(b) end)
end

local function describe()
    world.describe { title = world.state.title, info = { day = world.state.day, played = os.time(), has_flown = world.state.deeds.flight ~= nil } }
end

local function empty()
    if state.is_open then world.close() end
    state.is_open, scene.paused, spawning.paused = false, false, true
    world.clear()
    scene.clear()
end

function worlds.show_title()
    empty()
    land.generate(HOME_SEED)
    make_camp()
    camp.build_homestead()
    day.show(16.7, 0)
    quest.show_balloon { Basket = true, Rigging = true, Envelope = true, Burner = true }
    scene.spawn { transform = { position = world.state.marks.start + vec3(1.5, 0, 5) }, model = players.model(1), animator = { clip = "wave" } }
    list_saves()
end

--- Opens a world, or makes it.
---@param name string
---@param title? string
---@param seed? integer
---@return string? fault
function worlds.open(name, title, seed)
    empty()
    local is_open, existed = pcall(world.open, name)
    if not is_open then
        worlds.show_title()
        net.send("notice", tostring(existed))
        return tostring(existed)
    end
    land.generate(not existed and (seed or HOME_SEED) or nil)
    local saved = world.state
    if not saved.marks then
        saved.title = title or name
        saved.day, saved.hour = 1, 9
        saved.crew = 0
        saved.deeds, saved.fitted = {}, {}
        make_camp()
    end
    state.is_open, state.name, state.opened_at, spawning.paused = true, name, game.frame, false
    quest.show_balloon(saved.fitted)
    describe()
end

---@return string
local function free_name()
    local taken = {}
    for _, saved in ipairs(state.saves) do taken[saved.name] = true end
    local number = 1
    while taken["world" .. number] do number = number + 1 end
    return "world" .. number
end

--- Only the host and operators choose the world.
local function on_order(name, while_open, action)
    net.on(name, function(message, player)
        if player.is_operator and state.is_open == while_open then action(message) end
    end)
end

on_order("create", false, function(wish)
    local seed = math.tointeger(tonumber(wish.seed))
    worlds.open(free_name(), tostring(wish.title):sub(1, 160), seed and seed % (1 << 31))
end)
on_order("open", false, function(name) worlds.open(name) end)
on_order("delete", false, function(name)
    world.delete_save(name)
    list_saves()
end)
on_order("close", true, function()
    describe()
    worlds.show_title()
end)
on_order("pause", true, function(is_paused) state.wants_pause = is_paused == true end)

net.show("saves", function(player) return player.is_operator and not state.is_open and state.saves or nil end)
net.show("world", function()
    local saved = world.state
    return {
        is_open = state.is_open, name = state.name, marks = saved.marks, day = saved.day, is_night = saved.is_night,
        deeds = saved.deeds, fitted = saved.fitted,
    }
end)

--- The players get their data from a world in the step after it was opened.
function worlds.is_running() return state.is_open and not scene.paused and game.frame > state.opened_at + 1 end

function worlds.update()
    local present = net.players()
    if state.is_open then
        -- The world waits for a player who is alone in it, and while it is empty.
        scene.paused = #present == 0 or #present == 1 and present[1].is_operator and present[1].entity ~= nil and state.wants_pause == true
        if game.frame % 600 == 0 then describe() end
        return
    end
    state.wants_pause = false
    local has_operator = false
    for _, player in ipairs(present) do
        has_operator = has_operator or player.is_operator
        player.entity = player.entity or scene.spawn { transform = { position = world.state.marks.start }, anchor = {} }
    end
    if has_operator or not present[1] then return end
    -- Nobody here may choose, as on a server of its own.
    local fault = worlds.open(state.saves[1] and state.saves[1].name or free_name(), game.title)
    for _, player in ipairs(fault and present or {}) do player:kick("the world cannot be opened: " .. fault) end
end

return worlds
