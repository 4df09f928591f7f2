-- A hundred thousand moving, half-transparent sprites of 16 pixels.
local image, options = assets.image("art/lamp.png"), { color = { 1, 1, 1, 0.5 } }
local width, height = draw.size()
local x, y, dx, dy = {}, {}, {}, {}
for i = 1, 100000 do
    x[i], y[i], dx[i], dy[i] = math.random() * width, math.random() * height, math.random() * 2 - 1, math.random() * 2 - 1
end

function game.draw()
    for i = 1, #x do
        x[i], y[i] = (x[i] + dx[i]) % width, (y[i] + dy[i]) % height
        draw.image(image, x[i], y[i], options)
    end
end
