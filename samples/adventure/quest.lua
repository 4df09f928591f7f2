-- The journey: five embers in turn, the coming of night, and the beacon. `state.journey` is all that is saved of it.
local gloomlings = require("gloomlings")
local land = require("land")
local sparks = require("sparks")
local state = game.state
local quest = { EMBERS = #land.sites - 1, HEARTS = 5 }

---@return table site
---@return vec3 goal
function quest.goal()
    local index = state.journey.embers < quest.EMBERS and state.journey.embers + 2 or 1
    local site = land.sites[index]
    return site, state.journey.places[index] + (site.ember and vec3(0.5, site.ember + 0.9, 0.5) or vec3(0.5, 0.9, 4.5))
end

local function doorstep() return state.journey.places[1] + vec3(0.5, 0, 9.5) end

function quest.save()
    state.journey.position, state.journey.yaw = state.hero.transform.position, state.camera.camera_rig.yaw
    world.save()
    save.write("journey", state.journey)
end

--- Puts up the flame that the journey has reached: the next ember's, or the beacon's own.
local function kindle()
    if state.flame then state.flame:destroy() end
    state.guards_woken = false
    if state.journey.is_lit then
        state.flame = sparks.flame(state.journey.places[1] + vec3(0.5, 16.5, 0.5), 1.8)
        sparks.shaft(state.flame, vec3(2.4, 2.4, 160))
    else
        state.flame = sparks.flame(select(2, quest.goal()), 0.45)
        sparks.shaft(state.flame, vec3(1.2, 200, 1.2))
    end
end

--- Takes up a saved journey, or with none a new one.
---@param journey? table
function quest.begin(journey)
    local places = (journey or state.journey or {}).places or land.survey()
    state.journey = journey or { places = places, embers = 0, blocks = 0, hearts = quest.HEARTS, hour = 15.5, seconds = 0 }
    state.hero.transform.position, state.camera.camera_rig.yaw = state.journey.position or doorstep(), state.journey.yaw or -50
    scene.environment.time_of_day, state.safe_until = state.journey.hour, 0
    gloomlings.clear()
    kindle()
    if journey then return end
    land.raise(places)
    quest.save()
end

---@param from vec3
local function hurt(from)
    state.journey.hearts, state.safe_until = state.journey.hearts - 1, game.time + 1.5
    state.hero.character:launch((state.hero.transform.position - from) * vec3(6, 0, 6) + vec3(0, 4, 0))
    sound.play("sound/hurt.wav")
    if state.journey.hearts > 0 then return end
    state.journey.hearts, state.hero.transform.position, state.guards_woken = quest.HEARTS, doorstep(), false
    gloomlings.clear()
end

---@param dt number
local function pass_time(dt)
    local journey = state.journey
    -- Night comes in about eight minutes, or sooner for someone who is quick.
    local is_behind = journey.hour < 15.5 + 0.85 * journey.embers
    journey.hour, journey.seconds = math.min(22, journey.hour + dt * (is_behind and 0.15 or 0.007)), journey.seconds + dt
    scene.environment.time_of_day = journey.hour
    state.lantern.light.intensity = math.max(0, math.min(1, journey.hour - 17.7)) * 6
end

--- Whether this step has lit the beacon.
---@param dt number
---@return boolean
function quest.update(dt)
    local journey = state.journey
    pass_time(dt)
    if journey.is_lit then return false end
    local caught = gloomlings.update(journey.hour > 18.3)
    if caught and game.time > state.safe_until then hurt(caught) end

    local site, goal = quest.goal()
    local distance = goal:distance(state.hero.transform.position + vec3(0, 0.9, 0))
    if distance < 40 and not state.guards_woken then
        state.guards_woken = true
        for i = 1, site.guards or 0 do gloomlings.spawn(goal + vec3(8, 0, 0):rotated(130 * i)) end
    end
    if distance > 1.3 then return false end

    sound.play("sound/ember.wav")
    sparks.burst(goal, { 1, 0.7, 0.2 }, true)
    journey.is_lit = journey.embers == quest.EMBERS
    journey.embers, journey.hearts = math.min(journey.embers + 1, quest.EMBERS), quest.HEARTS
    if journey.is_lit then gloomlings.clear() end
    kindle()
    quest.save()
    return journey.is_lit
end

return quest
