-- What has been done, the mending of the balloon, and its flight.
local inventory = require "chamfer.inventory"
local journal = require "journal"
local now = require "server.now"
local players = require "server.players"
local uses = require "server.uses"

local quest = {}
local state = game.state

local EVENING = 16.6

---@param deed string
function quest.note(deed)
    local deeds = world.state.deeds
    if deeds then deeds[deed] = (deeds[deed] or 0) + 1 end
end

--- Puts the balloon into the camp, as far as it is mended.
---@param fitted table<string, boolean>
function quest.show_balloon(fitted)
    if state.balloon and state.balloon.alive then state.balloon:destroy() end
    state.flown = nil
    state.balloon = scene.spawn {
        name = "balloon", sharing = { range = 1000 }, transform = { position = world.state.marks.balloon - vec3(0, 1, 0) },
        body = { motion = "kinematic", size = vec3(2.5, 1.1, 2.5), offset = vec3(0, 0.55, 0) },
    }
    local function add(model, transform) scene.spawn { parent = state.balloon, model = { source = model }, transform = transform } end
    add("art/basket.glb", { rotation = vec3(0, 0, fitted.Basket and 0 or 14) })
    add(fitted.Envelope and fitted.Burner and fitted.Rigging and "art/envelope.glb" or "art/wreck.glb")
    if fitted.Provisions then add("art/items/bread.glb", { position = vec3(0.8, 1.25, 1.25), scale = vec3(0.5) }) end
    if not fitted.Burner then return end
    add("art/items/burner.glb", { position = vec3(0, 2.9, 0), scale = vec3(0.8) })
    scene.spawn {
        parent = state.balloon, transform = { position = vec3(0, 3.4, 0) }, light = { color = { 1, 0.65, 0.3 }, intensity = 8, shadows = false },
        particles = { rate = 40, lifetime = 0.5, velocity = vec3(0, 2.6, 0), spread = 0.3, size = 0.55, end_size = 0.1, additive = true, glow = 2,
            color = { 1, 0.6, 0.2 }, end_color = { 1, 0.2, 0, 0 }, prewarm = true },
    }
end

local function is_at_balloon(player) return not state.flown and uses.cell(world.state.marks.balloon, player) end

uses.on("fit", function(message, player)
    local part, fitted = journal.parts[message.part], world.state.fitted
    if not part or fitted[part.name] or not is_at_balloon(player) or not inventory.remove(player.data.bag, part) then return end
    fitted[part.name] = true
    quest.note("fitted")
    quest.show_balloon(fitted)
    uses.effect("craft", world.state.marks.balloon, { 1, 0.85, 0.4 })
end)

uses.on("cast_off", function(_, player)
    if not is_at_balloon(player) or world.state.deeds.fitted ~= #journal.parts then return end
    if world.state.is_night or not world.state.deeds.dawn then return "The wind will turn at dawn" end
    state.flown, world.state.hour, world.state.shower_at = 0, EVENING, nil
    quest.note("flight")
    for i, each in ipairs(net.players()) do
        local yaw = 360 * i / #net.players()
        now[each].is_aboard, each.entity.model.visible = true, false
        scene.spawn {
            parent = state.balloon, model = players.model(each.data.coat), animator = { clip = i % 2 == 1 and "wave" or "idle" },
            transform = { position = vec3(0, 0.15, 0.75):rotated(yaw), rotation = vec3(0, yaw, 0) },
        }
    end
end)

net.on("land", function(_, player)
    if now[player].is_aboard then now[player].is_aboard, player.entity.model.visible = nil, true end
end)

--- It rises ever faster up to a steady climb, and then drifts. It is back in the camp once nobody is aboard.
---@param dt number
local function fly(dt)
    state.flown = state.flown + dt
    local height = 150 * (1 - math.exp(-(state.flown / 22) ^ 2)) + 0.3 * math.min(state.flown, 300)
    local drift = 60 * (1 - math.cos(state.flown / 25))
    state.balloon.transform.position = world.state.marks.balloon + vec3(0, height - 1, -drift)
    for _, player in ipairs(net.players()) do
        if now[player].is_aboard then return end
    end
    quest.show_balloon(world.state.fitted)
end

--- Counts what has come into a player's bag since the last look, for the steps that ask for items.
---@param player Player
local function count_gains(player)
    local deeds, before, counts = world.state.deeds, now[player].counts, {}
    for _, step in ipairs(journal.steps) do
        local item = step.item
        if item then
            counts[item] = inventory.count(player.data.bag, item)
            if before and counts[item] > before[item] then deeds[item] = (deeds[item] or 0) + counts[item] - before[item] end
        end
    end
    now[player].counts = counts
end

---@param dt number
function quest.update(dt)
    if state.flown then fly(dt) end
    for _, player in ipairs(net.players()) do
        if game.frame % 15 == 0 or not now[player].counts then count_gains(player) end
    end
end

return quest
