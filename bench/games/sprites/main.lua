-- A hundred thousand moving, half-transparent sprites of 16 pixels.
local batch = draw.batch(assets.image("art/lamp.png"))
local width, height = draw.size()
local x, y, dx, dy = {}, {}, {}, {}
for i = 1, 100000 do
    x[i], y[i], dx[i], dy[i] = math.random() * width, math.random() * height, math.random() * 2 - 1, math.random() * 2 - 1
end
batch:set { x = x, y = y, alpha = 0.5 }

function game.draw()
    for i = 1, #x do x[i], y[i] = (x[i] + dx[i]) % width, (y[i] + dy[i]) % height end
    batch:set { x = x, y = y }
    batch:draw()
end
