-- The journey: the embers in turn, the coming of night, and the vigil at the beacon. `state.journey` is all that is saved of it.
local flock = require("flock")
local gloomlings = require("gloomlings")
local land = require("land")
local sites = require("sites")
local sparks = require("sparks")
local state = game.state
local quest = { VIGIL_SECONDS = 75 }
--- The sites, in the order in which they are visited. A journey that was saved without a route is on the short one.
local ROUTE, SHORT_ROUTE = { 2, 3, 7, 4, 9, 5, 8, 6 }, { 2, 3, 4, 5, 6 }
local FIRST_HOUR, DUSK = 15.5, 18.3

---@return integer
function quest.most_hearts() return 5 + flock.found() end

---@return table site
---@return vec3 goal
function quest.goal()
    local index = state.journey.route[state.journey.embers + 1] or 1
    local site = sites[index]
    if state.thief then return site, state.thief.entity.transform.position + vec3(0, 1.4, 0) end
    return site, state.dropped or state.journey.places[index] + (site.ember and vec3(0.5, site.ember + 0.9, 0.5) or vec3(0.5, 0.9, 4.5))
end

--- Beside the last site that was reached.
---@return vec3
local function resting_place()
    local journey = state.journey
    local index = journey.embers < #journey.route and journey.route[journey.embers] or 1
    return journey.places[index] + vec3(0.5, 0, (sites[index].radius or 12) - 2.5)
end

---@param words? string
local function announce(words) state.notice, state.noticed_at = words, scene.time end

--- The night sky is made brighter than life, so that the way can still be seen.
local function show_hour()
    local hour = state.journey.hour
    scene.environment.time_of_day = hour
    scene.environment.ambient = 1 + 1.5 * math.max(0, math.min(1, math.abs(hour % 24 - 12) - 5.7))
end

function quest.save()
    state.journey.position, state.journey.yaw = state.hero.transform.position, state.camera.camera_rig.yaw
    world.save()
    save.write("journey", state.journey)
end

--- Puts up the flame that the journey has reached: the next ember's, or the beacon's own.
local function kindle()
    if state.flame then state.flame:destroy() end
    state.guards_woken, state.thief, state.dropped, state.vigil = false, nil, nil, nil
    sound.music("sound/music.wav", { fade = 2 })
    if state.journey.is_lit then
        state.flame = sparks.flame(state.journey.places[1] + vec3(0.5, 16.5, 0.5), 1.8)
        sparks.shaft(state.flame, vec3(2.4, 2.4, 160))
    else
        state.flame = sparks.flame(select(2, quest.goal()), 0.45)
        sparks.shaft(state.flame, vec3(1.2, 200, 1.2))
    end
end

--- Saves, and leaves nobody running about behind the title screen.
function quest.leave()
    gloomlings.clear()
    kindle()
    quest.save()
end

--- Takes the hero back to the last ember, out of a pit or a lost fight.
function quest.retreat()
    state.journey.hearts, state.hero.transform.position = quest.most_hearts(), resting_place()
    gloomlings.clear()
    kindle()
end

--- Takes up a saved journey, or with none a new one.
---@param saved? table
function quest.begin(saved)
    local journey = saved or { route = ROUTE, embers = 0, blocks = 0, hearts = 5, hour = FIRST_HOUR, seconds = 0 }
    journey.places = journey.places or land.survey((state.journey or {}).places or {})
    journey.route, journey.lambs = journey.route or SHORT_ROUTE, journey.lambs or {}
    state.journey, state.safe_until, state.next_prowler, state.notice = journey, 0, 0, nil
    state.hero.transform.position, state.camera.camera_rig.yaw = journey.position or resting_place(), journey.yaw or -50
    show_hour()
    gloomlings.clear()
    flock.clear()
    kindle()
    if saved then return end
    land.raise(journey.places)
    quest.save()
end

---@param from vec3
local function hurt(from)
    state.journey.hearts, state.safe_until = state.journey.hearts - 1, scene.time + 1.5
    state.hero.character:launch((state.hero.transform.position - from) * vec3(6, 0, 6) + vec3(0, 4, 0))
    sound.play("sound/hurt.wav")
    if state.journey.hearts > 0 then return end
    quest.retreat()
    announce("You come to your senses, some way back.")
end

--- Night comes in about seven minutes, or sooner for someone who is quick. It lasts until the beacon is lit.
---@param dt number
local function pass_time(dt)
    local journey = state.journey
    local is_behind = journey.is_lit or journey.hour < FIRST_HOUR + 4.2 * journey.embers / #journey.route
    journey.hour = journey.hour + dt * (is_behind and 0.1 or 0.007)
    if not journey.is_lit then
        journey.hour, journey.seconds = math.min(22, journey.hour), journey.seconds + dt
    end
    show_hour()
end

--- After dark they come out of the land round the hero, and in the vigil ever faster.
local function send_prowlers()
    if state.journey.hour < DUSK or scene.time < state.next_prowler or #state.gloomlings >= 8 then return end
    local kind = state.vigil and math.random() < state.vigil / quest.VIGIL_SECONDS / 2 and "brute" or "small"
    if not gloomlings.spawn(state.hero.transform.position + vec3(16, 0, 0):rotated(math.random(360)), kind) then return end
    state.next_prowler = scene.time + (state.vigil and 3.5 - 2 * state.vigil / quest.VIGIL_SECONDS or 7)
end

---@param site table
---@param goal vec3
local function wake_guards(site, goal)
    state.guards_woken = true
    announce(site.name)
    for i = 1, site.guards or 0 do gloomlings.spawn(goal + vec3(9, 0, 0):rotated(130 * i), i == 4 and "brute" or "small") end
    if site.thief then state.thief = gloomlings.spawn(goal + vec3(0, 0, 3), "thief") end
end

--- The ember goes where its thief goes, and falls where he bursts.
local function follow_thief()
    if state.thief.entity.alive then
        state.dropped = select(2, quest.goal())
    else
        local ground = world.raycast(state.dropped - vec3(0, 1, 0), vec3(0, -1, 0), 100, { liquids = true })
        state.thief, state.dropped = nil, ground and ground.position + vec3(0, 0.9, 0) or state.dropped
    end
    state.flame.transform.position = state.dropped
end

local function take_ember()
    local journey = state.journey
    sound.play("sound/ember.wav")
    sparks.burst(state.flame.transform.position, { 1, 0.7, 0.2 }, true)
    announce(quest.goal().parting)
    journey.is_lit = journey.embers == #journey.route
    journey.embers, journey.hearts = math.min(journey.embers + 1, #journey.route), quest.most_hearts()
    if journey.is_lit then gloomlings.clear() end
    kindle()
    quest.save()
end

--- The embers catch only while the hero stays near them.
---@param dt number
---@param distance number
local function keep_vigil(dt, distance)
    if distance < 14 then state.vigil = state.vigil + dt end
    state.flame.particles.rate = 30 + 2 * state.vigil
    if state.vigil >= quest.VIGIL_SECONDS then take_ember() end
end

---@param dt number
function quest.update(dt)
    local journey = state.journey
    pass_time(dt)
    if flock.update() then
        journey.hearts = quest.most_hearts()
        announce(("A lamb runs home: %d of %d. You gain a heart."):format(flock.found(), #flock.STRAYS))
    end
    if journey.is_lit then return end
    if state.thief then follow_thief() end
    send_prowlers()
    local caught = gloomlings.update()
    if caught and scene.time > state.safe_until then hurt(caught) end

    local site, goal = quest.goal()
    local distance = goal:distance(state.hero.transform.position + vec3(0, 0.9, 0))
    if distance < 36 and not state.guards_woken then
        wake_guards(site, goal)
    elseif state.vigil then
        keep_vigil(dt, distance)
    elseif distance < 1.3 and site.ember and not state.thief then
        take_ember()
    elseif distance < 1.3 and not site.ember then
        state.vigil, state.next_prowler = 0, 0
        announce("The embers need time to catch.")
        sound.music("sound/vigil.wav", { fade = 1 })
    end
end

return quest
