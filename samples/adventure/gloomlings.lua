-- The creatures that guard the embers, and roam after dark. They find their own way over the land, and up your ramps.
local sparks = require("sparks")
local state = game.state
local gloomlings = {}
local SIGHT, FORGOTTEN = 22, 70

--- On the ground at a place, if that is dry.
---@param near vec3
function gloomlings.spawn(near)
    local height, ground = world.height(near.x // 1, near.z // 1)
    if ground ~= "grass" and ground ~= "sand" then return end
    local entity = scene.spawn({
        name = "gloomling",
        transform = { position = vec3(near.x, height, near.z) },
        character = { height = 0.95, radius = 0.4, walk_speed = 3.2, jump_speed = 5.2 },
        model = { source = "art/gloomling.glb" },
        animator = {},
    })
    state.gloomlings[#state.gloomlings + 1] = { entity = entity, path = {}, step = 1 }
end

function gloomlings.clear()
    for _, creature in ipairs(state.gloomlings or {}) do creature.entity:destroy() end
    state.gloomlings = {}
end

function gloomlings.stand()
    for _, creature in ipairs(state.gloomlings) do creature.entity.character:walk(vec3(0)) end
end

--- Bursts one that is within reach, if there is one.
---@param from vec3
---@param reach number
---@return boolean
function gloomlings.strike(from, reach)
    for i, creature in ipairs(state.gloomlings) do
        local at = creature.entity.transform.position
        if at:distance(from) < reach then
            sparks.burst(at + vec3(0, 0.5, 0), { 0.6, 0.35, 1 }, true)
            sound.play("sound/pop.wav", { position = at, near = 8 })
            table.remove(state.gloomlings, i).entity:destroy()
            return true
        end
    end
    return false
end

---@param creature table
---@param prey vec3
local function chase(creature, prey)
    local at, character = creature.entity.transform.position, creature.entity.character
    if (game.frame + 7 * creature.entity.id) % 40 == 0 then
        creature.path = at:distance(prey) < SIGHT and world.path(at, prey, { height = 1, nearest = true, effort = 2000 }) or {}
        creature.step = 2
    end
    local step = creature.path[creature.step]
    local way = ((step and step.position or at:distance(prey) < 3 and prey or at) - at) * vec3(1, 0, 1)
    if step and way:length() < 0.4 then creature.step = creature.step + 1 end
    if step and step.jump and character.grounded then character:jump() end
    character:walk(way:length() > 0.05 and way:normalized() or vec3(0))
end

--- Gives the place of one that has caught the hero, if any has.
---@param is_night boolean
---@return vec3?
function gloomlings.update(is_night)
    local prey, caught = state.hero.transform.position, nil
    if is_night and game.frame % 420 == 0 and #state.gloomlings < 6 then
        gloomlings.spawn(prey + vec3(18, 0, 0):rotated(math.random(360)))
    end
    for i = #state.gloomlings, 1, -1 do
        local creature = state.gloomlings[i]
        local at = creature.entity.transform.position
        chase(creature, prey)
        if at:distance(prey) < 1 then caught = at end
        if at:distance(prey) > FORGOTTEN then table.remove(state.gloomlings, i).entity:destroy() end
    end
    return caught
end

return gloomlings
