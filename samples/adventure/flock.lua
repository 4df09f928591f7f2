-- The keeper's sheep. Their lambs have strayed, off the way from one ember to the next, and each one found is worth a heart.
local land = require("land")
local sparks = require("sparks")
local walker = require("walker")
local state = game.state
local flock = {}
local STRAYS = { vec3(-85, 0, -70), vec3(60, 0, -75), vec3(150, 0, 150), vec3(-40, 0, 215), vec3(-150, 0, 10) }
local EWES, IN_SIGHT = 2, 60
flock.STRAYS = STRAYS

---@return integer
function flock.found()
    local count = 0
    for _ in pairs(state.journey.lambs) do count = count + 1 end
    return count
end

--- Where a sheep grazes. The first are the lambs, which come home once they are found.
---@param index integer
---@return vec3
local function pasture(index)
    if STRAYS[index] and not state.journey.lambs[index] then return STRAYS[index] end
    return state.journey.places[1] + vec3(0, 0, 9.5):rotated(150 - 30 * index)
end

function flock.clear()
    for _, sheep in pairs(state.sheep or {}) do sheep.entity:destroy() end
    state.sheep = {}
end

---@param index integer
---@return table?
local function spawn(index)
    local at, is_lamb = land.footing(pasture(index) + vec3(math.random(-2, 2), 0, math.random(-2, 2))), index <= #STRAYS
    return at and {
        entity = scene.spawn({
            name = "sheep",
            transform = { position = at, rotation = vec3(0, 110 * index, 0) },
            character = { height = 0.9, walk_speed = 1.2, turn_speed = 200, jump_speed = 5.2 },
            model = { source = "art/lamb.glb", scale = is_lamb and 0.85 or 1.25 },
            animator = {},
        }),
    }
end

---@param sheep table
---@param index integer
local function graze(sheep, index)
    if walker.is_due(sheep, 400) then
        walker.head_for(sheep, pasture(index) + vec3(math.random(-3, 3), 0, math.random(-3, 3)))
        sound.play("sound/bleat.wav", { position = sheep.entity.transform.position, near = 10, far = 70, pitch = 1.4 / sheep.entity.model.scale })
    end
    walker.walk(sheep)
end

--- Only the sheep near the hero exist. Says whether a lamb has just been found.
---@return boolean
function flock.update()
    local hero, has_found = state.hero.transform.position, false
    for index = 1, #STRAYS + EWES do
        local sheep = state.sheep[index]
        local is_near = ((pasture(index) - hero) * vec3(1, 0, 1)):length() < IN_SIGHT + (sheep and 10 or 0)
        local is_lost = index <= #STRAYS and not state.journey.lambs[index]
        local is_found = sheep and is_lost and sheep.entity.transform.position:distance(hero) < 2
        if is_found then
            state.journey.lambs[index], has_found = true, true
            sparks.burst(sheep.entity.transform.position + vec3(0, 0.5, 0), { 1, 0.8, 0.9 }, true)
            sound.play("sound/bleat.wav", { pitch = 2 })
        end
        if sheep and (is_found or not is_near) then
            state.sheep[index] = nil
            sheep.entity:destroy()
        elseif sheep then
            graze(sheep, index)
        elseif is_near then
            state.sheep[index] = spawn(index)
        end
    end
    return has_found
end

return flock
