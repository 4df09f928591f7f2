-- A tile map, scrolled into a target and drawn as the inside of a pipe. The arrow keys fly the ship.
local rows, bands = {}, { 4, 1, 2, 5, 3, 1, 2, 1 }
for y, tile in ipairs(bands) do
    rows[y] = {}
    for x = 1, 60 do
        local is_window = (y == 2 or y == 3 or y > 6) and (x + y // 6 * 3) % 6 > 1
        rows[y][x] = is_window and 0 or tile == 1 and math.random() < 0.25 and 6 or tile
    end
end

local map = assets.tilemap({ sheet = draw.sheet(assets.image("art/hull.png"), { tile = { 64, 64 } }), rows = rows })
local stars = effects.parallax({ layers = { { image = "art/stars.png", rate = 1 / 3, repeat_y = true } } })
local fighter = assets.image("art/fighter.png", { filter = "nearest" })
local wall = draw.target(960, 512)
local pipe = effects.pipe({ distance = 160, radius = 280, shade = 0.35 })
local x, y = 180.0, 240.0

function game.update()
    x = math.max(40, math.min(600, x + 4 * input.axis("move_x")))
    y = math.max(30, math.min(450, y + 4 * input.axis("move_y")))
    if input.pressed("cancel") then game.quit() end
end

function game.draw()
    local scroll = { 3 * game.frame, 2 * game.frame }
    stars:draw(scroll[1], scroll[2])
    draw.to(wall, function() draw.tilemap(map, 0, 0, { scroll = scroll, wrap = true }) end)
    pipe:draw(wall, -160, -32)
    draw.image(fighter, x, y, { centered = true, scale = 2 })
end
