-- Stage one: inside the pipe, where a shot that crosses a core on the wall wrecks it.
local fight = require("fight")
local state = game.state
local stage = { name = "THE PIPE", goal = "Wreck the glowing cores", shot_dx = 12 }
stage.room = { left = 30, right = 610, top = 24, bottom = 336 }

local CORE, WRECK, NEEDED = 6, 7, 20
local WIDTH, HEIGHT = 896, 256
local hull = draw.sheet(assets.image("art/hull.png"), { tile = { 64, 64 } })
local stars = effects.parallax({ layers = { { image = "art/stars.png", rate = 1 / 3, repeat_y = true } } })
local wall = draw.target(WIDTH, HEIGHT)
local pipe = effects.pipe({ distance = 80, radius = 140, shade = 0.45, size = { 640, 360 } })

local function scroll() return 3 * state.steps, state.steps // 3 end

function stage.begin()
    local rows = {}
    for y, tile in ipairs({ 4, 1, 2, 5 }) do
        rows[y] = {}
        for x = 1, 60 do
            local is_window = y == 3 and x % 5 > 1
            rows[y][x] = is_window and 0 or tile == 1 and x % 3 == 0 and CORE or tile
        end
    end
    stage.map = assets.tilemap({ sheet = hull, rows = rows })
    fight.begin({ art = "fighter", x = 120, y = 180, z = 0, size = 1, radius = 8, life = 1 })
end

---@param shot table
local function hit_wall(shot)
    local u, v = pipe:to_texture(shot.x / 640, shot.y / 360)
    local scroll_x, scroll_y = scroll()
    local column, row = stage.map:cell_at((u * WIDTH + scroll_x) % (60 * 64), (v * HEIGHT + scroll_y) % HEIGHT)
    if shot.x > 640 or stage.map:get(column, row) ~= CORE then return end
    stage.map:set(column, row, WRECK)
    shot.life, shot.size, state.progress = 0, 1.4, state.progress + 1 / NEEDED
    fight.explode(shot, 200)
end

function stage.update()
    if state.steps % 50 == 0 then
        local drone = { art = "drone", x = 680, y = math.random(50, 310), z = 0, dx = -2.6, size = 1, radius = 18 }
        drone.life, drone.armour, drone.points = 290, 2, 100
        state.foes[#state.foes + 1] = drone
    end
    for _, foe in ipairs(state.foes) do
        if foe.armour then foe.dy = 1.6 * math.sin(foe.life / 18) end
        if foe.armour and foe.life == 240 then fight.fire_at_ship(foe, 110) end
    end
    for _, shot in ipairs(state.shots) do
        if shot.life > 0 then hit_wall(shot) end
    end
    return state.progress > 0.999
end

---@param x number
---@param y number
function stage.project(x, y) return x, y, 1 end

function stage.draw()
    stars:draw(scroll())
    draw.to(wall, function() draw.tilemap(stage.map, 0, 0, { scroll = { scroll() }, wrap = true }) end)
    pipe:draw(wall)
end

return stage
