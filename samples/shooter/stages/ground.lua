-- Stage three: low over the islands, to the warden.
local fight = require("fight")
local state = game.state
local stage = { name = "THE ISLANDS", goal = "Bring down the warden", shot_dz = 36 }
stage.room = { left = -230, right = 230, top = -230, bottom = -40 }

local ARRIVAL, ARMOUR = 900, 90
local ground = effects.ground({ height = 270, horizon = 128, fog = { 0.93, 0.55, 0.55 }, fog_start = 500, fog_end = 5000 })
local sky = effects.parallax({
    layers = {
        { image = "art/sky.png", rate = 0.05 },
        { image = "art/peaks.png", rate = 0.15, position = { 0, 72 } },
        { image = "art/hills.png", rate = 0.3, position = { 0, 102 } },
    },
})

local rows = {}
for y = 1, 64 do
    rows[y] = {}
    for x = 1, 64 do
        local u, v = x * math.pi / 32, y * math.pi / 32
        local height = math.sin(2 * u + 2 * math.sin(v)) + math.sin(3 * v + math.cos(u)) + 0.4 * math.sin(5 * u + 4 * v)
        rows[y][x] = height < 0 and 8 or height < 0.4 and 3 or height < 1.2 and 1 or 2
    end
end
local land = assets.tilemap({ sheet = draw.sheet(assets.image("art/land.png"), { tile = { 32, 32 } }), rows = rows })

function stage.begin()
    fight.begin({ art = "ship", x = 0, y = -80, z = 460, size = 1.8, radius = 18, life = 1 })
    state.boss, state.fallen = nil, 0
end

---@param boss table
local function steer_boss(boss)
    local age = state.steps - ARRIVAL
    boss.x, boss.y, boss.z = 200 * math.sin(age / 70), -170 + 45 * math.sin(age / 43), math.max(1000, boss.z - 16)
    if age % (boss.armour < ARMOUR / 2 and 55 or 85) == 0 and boss.z == 1000 then
        for aside = -110, 110, 110 do fight.fire_at_ship(boss, 60, aside) end
    end
    state.progress = 1 - boss.armour / ARMOUR
end

function stage.update()
    local boss = state.boss
    if state.steps == ARRIVAL then
        state.boss = { art = "boss", x = 0, y = 0, z = 4000, size = 3.2, radius = 100, life = math.maxinteger }
        state.boss.armour, state.boss.points = ARMOUR, 5000
        state.foes[#state.foes + 1] = state.boss
    elseif not boss and state.steps % 45 == 0 then
        local drone = { art = "drone", x = math.random(-220, 220), y = math.random(-220, -60), z = 2600, dz = -11 }
        drone.size, drone.radius, drone.life, drone.armour, drone.points = 2.2, 50, 225, 1, 250
        state.foes[#state.foes + 1] = drone
    elseif boss and boss.armour > 0 then
        steer_boss(boss)
    elseif boss then
        state.fallen, state.progress, state.shield = state.fallen + 1, 1, 2
        local spark = { x = boss.x + math.random(-200, 200), y = boss.y + math.random(-90, 90), z = boss.z, size = 4 }
        if state.fallen % 8 == 0 then fight.explode(spark, 0) end
    end
    return state.fallen > 120
end

--- Depth is counted ahead of the eye, and y down from the ground.
---@param x number
---@param y number
---@param z number
function stage.project(x, y, z) return ground:to_screen(x, ground.position[2] - z, -y) end

---@param thing table
function stage.shadow(thing)
    local x, y, scale = stage.project(thing.x, 0, thing.z)
    if x and y then draw.ellipse(x, y, 1.6 * thing.radius * scale, 0.4 * thing.radius * scale, { color = { 0, 0, 0, 0.3 } }) end
end

function stage.draw()
    ground.position = { 0.5 * state.ship.x, -14 * state.steps }
    sky:draw(state.ship.x)
    ground:draw(land)
end

return stage
