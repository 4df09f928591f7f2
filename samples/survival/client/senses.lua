-- Sound, music and small life: chips, falling trees, fires, petals and fireflies. None of it changes the game.
local building = require "building"
local journal = require "journal"
local text = require("chamfer.locale").text

local senses = {}
local state = game.state

local FIRE = {
    rate = 26, lifetime = 0.8, area = vec3(0.25, 0, 0.25), velocity = vec3(0, 1.1, 0), spread = 0.15, sway = 0.06, size = 0.42, end_size = 0.06,
    color = { 1, 0.55, 0.15 }, end_color = { 1, 0.15, 0, 0 }, additive = true, glow = 2, prewarm = true,
}
local FADING = { { at = 0, value = 0 }, { at = 0.2, value = 1 }, { at = 0.8, value = 1 }, { at = 1, value = 0 } }

local function play(name, options)
    options.pitch = options.pitch or (0.9 + 0.2 * math.random())
    sound.play(("sound/%s.ogg"):format(name), options)
end

--- Shows a line in the middle of the screen for a moment.
---@param words string
---@param values? table
function senses.notice(words, values) state.notice = { text = text(words, values), at = game.time } end

local function chips(at, color, count, area)
    local puff = scene.spawn {
        transform = { position = at },
        particles = {
            rate = 0, burst = count, lifetime = 0.7, area = vec3(area), velocity = vec3(0, 2, 0), spread = 2, gravity = vec3(0, -10, 0),
            size = 0.06 + area / 9, end_size = 0.02, spin = 400, color = color, end_color = color, texture = "art/leaf.png", lit = true,
        },
    }
    game.after(1, function() puff:destroy() end)
end

--- A blow of the player's own.
---@param material string
---@param at vec3
function senses.knock(material, at)
    play(building.traits[material].sound or "wood", { position = at, volume = 0.5 })
    chips(at, building.traits[material].chip, 4, 0.1)
end

net.on("notice", function(words) senses.notice(words) end)
net.on("effect", function(effect)
    play(effect.sound, { position = effect.at, near = 3, far = 30 })
    if effect.color then chips(effect.at, effect.color, 16, 0.7) end
end)
net.on("got", function(stack)
    play("pick_up", { volume = 0.35 })
    local last = state.got
    state.got = { item = stack.item, count = stack.count + (last and last.item == stack.item and game.time < last.at + 2 and last.count or 0), at = game.time }
end)
net.on("fainted", function()
    state.fainted_at = game.time
    senses.notice "You fainted, and wake up at home"
end)

net.on("felled", function(tree)
    local stump = scene.spawn { transform = { position = tree.at + vec3(0.5), rotation = vec3(0, tree.yaw, 0) } }
    local upright = scene.spawn { parent = stump, transform = { rotation = vec3(0, -tree.yaw, 0) } }
    for _, cell in ipairs(tree.cells) do scene.spawn { parent = upright, transform = { position = cell[1] }, block = world.decode(cell[2]) --[[@as any]] } end
    play("fell", { position = tree.at, near = 8, pitch = 1 })
    game.sequence(function()
        for step = 1, 68 do
            stump.transform.rotation = vec3(-84 * (step / 68) ^ 2.5, tree.yaw, 0)
            game.wait()
        end
        chips(upright:to_world(tree.cells[1][1] * vec3(0, 1.3, 0)), building.traits[assert(world.decode(tree.cells[1][2])).a or "leaves"].chip, 160, 4)
        stump:destroy()
    end)
end)

--- Keeps flames over the campfires that are near, and a swarm over each block whose data has that colour.
---@param near vec3
local function tend_emitters(near)
    local kept, materials = {}, { "campfire" }
    for _, name in ipairs(world.materials()) do materials[#materials + 1] = building.traits[name].swarm and name or nil end
    for _, at in ipairs(world.find(near.x - 40, near.y - 12, near.z - 40, near.x + 40, near.y + 12, near.z + 40, materials)) do
        local key, swarm = tostring(at), building.traits[building.solid(at:unpack()) or "campfire"].swarm
        kept[key] = state.emitters[key] or scene.spawn {
            transform = { position = at + vec3(0.5, swarm and 0.9 or 0.25, 0.5) },
            particles = swarm and { rate = 4, lifetime = 3, velocity = vec3(0), sway = 0.7, size = 0.08, color = swarm, end_color = swarm } or FIRE,
            sound = not swarm and { source = "sound/fire.ogg", loop = true, far = 14, volume = 0.6 } or nil,
        }
    end
    for key, emitter in pairs(state.emitters) do
        if not kept[key] then emitter:destroy() end
    end
    state.emitters = kept
end

--- The sounds of the air, and what drifts in it, follow the hour, the weather and the roof over one's head.
---@param near vec3
local function tend_air(near)
    local open, is_night, rain = world.light(near:unpack()) / 15, state.world.is_night, scene.environment.rain
    local volumes = { birds = is_night and 0 or open * (1 - rain), crickets = is_night and open or 0, rain = rain * open, cave = open == 0 and 1 or 0 }
    for name, volume in pairs(volumes) do
        state.air[name] = state.air[name] or sound.play(("sound/%s.ogg"):format(name), { loop = true, volume = 0 })
        game.tween(state.air[name], { volume = volume * 0.7 }, 0.45)
    end
    state.motes.transform.position, state.fireflies.transform.position = near + vec3(0, 2, 0), near
    state.motes.particles.emitting, state.fireflies.particles.emitting = open > 0.9 and not is_night, open > 0.7 and is_night == true
    sound.music(("sound/%s.ogg"):format(state.mode == "flight" and "flight" or (is_night or open == 0) and "night" or "day"), { fade = 3, volume = 0.5 })
end

--- A shower is snow well inside the cold biomes. On the way there, one turns into the other in a few seconds.
---@param near vec3
local function tend_shower(near)
    local sky, shower = scene.environment, net.shown("shower") or 0
    local blend = world.biome(near.x, near.z).blend
    local cold = (blend.peaks or 0) + (blend.fells or 0) + (blend.pines or 0) > 0.7 and 1 or 0
    state.cold = shower == 0 and cold or state.cold + math.min(math.max(cold - state.cold, -0.125), 0.125)
    game.tween(sky, { rain = shower * (1 - state.cold), snow = shower * state.cold }, 0.45)
end

local function start()
    state.air, state.emitters, state.walked, state.cold = {}, {}, 0, 0
    state.motes = scene.spawn { particles = {
        rate = 5, lifetime = 8, area = vec3(30, 6, 30), velocity = vec3(0.7, -0.35, 0.2), sway = 0.5, spin = 160, size = 0.11, size_curve = FADING,
        texture = "art/leaf.png", color = { 1, 0.86, 0.88 }, end_color = { 1, 0.95, 0.8 }, lit = true,
    } }
    state.fireflies = scene.spawn { particles = {
        rate = 12, lifetime = 5, area = vec3(36, 3, 36), velocity = vec3(0), spread = 0.2, sway = 0.6, size = 0.09, size_curve = FADING,
        color = { 0.8, 1, 0.35 }, end_color = { 1, 0.9, 0.3 }, additive = true, glow = 4,
    } }
end

--- Marks what has changed since the last update: a step of the journal, the night, a wound.
local function follow_story()
    local now = { step = journal.current(state.world.deeds), is_night = state.world.is_night, health = state.me.health }
    local before = state.story or now
    if not state.story and not state.world.deeds.dug then
        senses.notice "The storm has passed, and your balloon is a wreck. Home is far away"
        state.story_until = game.time + 6
    end
    state.story = now
    if before.step and now.step ~= before.step then
        state.done = { step = before.step, at = game.time }
        play("done", { pitch = 1, volume = 0.6 })
    end
    if now.health < before.health then state.hurt_at = game.time end
    if (now.is_night or false) == (before.is_night or false) then return end
    play(now.is_night and "dusk" or "done", { pitch = 1, volume = 0.6 })
    senses.notice(now.is_night and "Night falls. The murks are waking" or "Day {day}", { day = state.world.day })
end

---@param me Entity
local function tread(me)
    local character, feet = me.character, me.transform.position
    state.walked = state.walked + ((character.grounded or character.swimming) and character.velocity:length() / 60 or 0)
    if state.walked < 1.9 then return end
    state.walked, state.distance = 0, (state.distance or 0) + state.walked
    local ground = world.liquid_at(feet + vec3(0, 0.1, 0)) and "water" or world.material_at(feet - vec3(0, 0.2, 0))
    if ground then play(building.traits[ground].sound or "soil", { volume = 0.14 }) end
end

function senses.update()
    if not state.air then start() end
    if state.mode == "play" then
        follow_story()
        tread(assert(net.player.entity))
    else
        state.story = nil
    end
    if not state.world.marks or game.frame % 30 ~= 0 and game.time > state.since + 0.1 then return end
    local near = (state.mode == "play" and state.camera or state.vista).transform.position
    tend_emitters(near)
    tend_shower(near)
    tend_air(near)
end

return senses
