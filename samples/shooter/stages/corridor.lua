-- Stage two: down the corridor, which drains away once enough drones are down.
local fight = require("fight")
local state = game.state
local stage = { name = "THE CORRIDOR", goal = "Shoot a way out", shot_dz = 45 }
stage.room = { left = -170, right = 170, top = -130, bottom = 130 }

local NEEDED = 16
local hall = effects.corridor({ images = { "art/wall1.png", "art/wall2.png" }, scale = 3.6, spin = 0.2 })

function stage.begin()
    hall:restart()
    for _ = 1, 120 do hall:update() end
    fight.begin({ art = "ship", x = 0, y = 60, z = 320, size = 1.8, radius = 18, life = 1 })
    state.score_before = state.score
end

function stage.update()
    if state.steps % 55 == 0 and not hall:draining() then
        local drone = { art = "drone", x = math.random(-150, 150), y = math.random(-110, 110), z = 2400, dz = -9 }
        drone.size, drone.radius, drone.life, drone.armour, drone.points = 2.4, 56, 250, 1, 250
        state.foes[#state.foes + 1] = drone
    end
    for _, foe in ipairs(state.foes) do
        if foe.armour and foe.life == 150 then fight.fire_at_ship(foe, 70) end
    end
    state.progress = (state.score - state.score_before) / (250 * NEEDED)
    if state.progress >= 1 then hall:drain() end
    hall.offset = { -0.5 * state.ship.x, 80 - 0.7 * state.ship.y }
    hall:update()
    return hall:empty()
end

---@param x number
---@param y number
---@param z number
function stage.project(x, y, z) return hall:to_screen(x, y, z) end

function stage.draw()
    draw.clear(hall:draining() and { 0.93, 0.55, 0.55 } or { 0, 0, 0 })
    hall:draw()
end

return stage
