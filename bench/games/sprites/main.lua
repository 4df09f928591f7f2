-- A hundred thousand moving, turning, half-transparent sprites of 16 pixels, from a sheet.
local batch = draw.batch(draw.sheet("art/tiles.png", { tile = { 16, 16 } }), { centered = true })
local width, height = draw.size()
local x, y, dx, dy, angle, frame = {}, {}, {}, {}, {}, {}
for i = 1, 100000 do
    x[i], y[i], dx[i], dy[i] = math.random() * width, math.random() * height, math.random() * 2 - 1, math.random() * 2 - 1
    angle[i], frame[i] = math.random() * 360, math.random(32)
end
batch:set { x = x, y = y, frame = frame, alpha = 0.5 }

function game.draw()
    for i = 1, #x do x[i], y[i], angle[i] = (x[i] + dx[i]) % width, (y[i] + dy[i]) % height, angle[i] + 1 end
    batch:set { x = x, y = y, angle = angle }
    batch:draw()
end
