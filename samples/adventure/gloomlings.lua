-- The creatures that guard the embers, and roam after dark. They find their own way over the land, and up your ramps.
local land = require("land")
local sparks = require("sparks")
local walker = require("walker")
local state = game.state
local gloomlings = {}
local SIGHT, FORGOTTEN = 26, 70
local KINDS = {
    small = { scale = 1, speed = 3.2, blows = 1, tint = { 1, 1, 1 } },
    brute = { scale = 1.7, speed = 2.6, blows = 3, tint = { 1.5, 0.65, 0.6 } },
    thief = { scale = 1, speed = 5.4, blows = 3, tint = { 0.7, 1.6, 1.1 } },
}

--- On the ground at a place, if that is dry.
---@param near vec3
---@param kind "small"|"brute"|"thief"
---@return table?
function gloomlings.spawn(near, kind)
    local at, traits = land.footing(near), KINDS[kind]
    if not at then return end
    local entity = scene.spawn({
        name = "gloomling",
        transform = { position = at },
        character = { height = 0.9 * traits.scale, walk_speed = traits.speed, jump_speed = 5.2 },
        model = { source = "art/gloomling.glb", scale = traits.scale, tint = traits.tint },
        animator = {},
    })
    sparks.burst(at + vec3(0, 0.5, 0), { 0.6, 0.35, 1 }, true)
    state.gloomlings[#state.gloomlings + 1] = { entity = entity, kind = kind, blows = traits.blows, home = at }
    return state.gloomlings[#state.gloomlings]
end

function gloomlings.clear()
    for _, creature in ipairs(state.gloomlings or {}) do creature.entity:destroy() end
    state.gloomlings = {}
end

--- Hits one that is within reach, if there is one. It bursts at its last blow.
---@param from vec3
---@param reach number
---@return boolean
function gloomlings.strike(from, reach)
    for i, creature in ipairs(state.gloomlings) do
        local at = creature.entity.transform.position
        if at:distance(from) < reach then
            creature.blows, creature.path = creature.blows - 1, nil
            sparks.burst(at + vec3(0, 0.5, 0), { 0.6, 0.35, 1 }, true)
            sound.play("sound/pop.wav", { position = at, near = 8, pitch = 1 - 0.2 * creature.blows })
            creature.entity.character:launch(((at - from) * vec3(1, 0, 1) + vec3(0.01, 0, 0)):normalized() * 6 + vec3(0, 3.5, 0))
            if creature.blows == 0 then table.remove(state.gloomlings, i).entity:destroy() end
            return true
        end
    end
    return false
end

---@param creature table
---@param prey vec3
local function chase(creature, prey)
    local way = prey - creature.entity.transform.position
    if walker.is_due(creature, 40) and way:length() < SIGHT then walker.head_for(creature, prey) end
    if not walker.walk(creature) and way:length() < 3 then creature.entity.character:walk(way * vec3(1, 0, 1)) end
end

--- Runs for whichever spot round its camp is farthest from the hero, and waits there.
---@param thief table
---@param hunter vec3
local function flee(thief, hunter)
    local is_running = walker.walk(thief)
    if not walker.is_due(thief, is_running and 180 or 15) or thief.entity.transform.position:distance(hunter) > 10 then return end
    local refuge = thief.home
    for _ = 1, 4 do
        local spot = land.footing(thief.home + vec3(20, 0, 0):rotated(math.random(360)))
        if spot and spot:distance(hunter) > refuge:distance(hunter) then refuge = spot end
    end
    walker.head_for(thief, refuge)
end

--- Gives the place of one that has caught the hero, if any has.
---@return vec3?
function gloomlings.update()
    local prey, caught = state.hero.transform.position, nil
    for i = #state.gloomlings, 1, -1 do
        local creature = state.gloomlings[i]
        local at = creature.entity.transform.position
        if creature.kind == "thief" then
            flee(creature, prey)
        else
            chase(creature, prey)
            if at:distance(prey) < 1 then caught = at end
            if at:distance(prey) > FORGOTTEN then table.remove(state.gloomlings, i).entity:destroy() end
        end
    end
    return caught
end

return gloomlings
