-- A hundred thousand moving, turning, half-transparent sprites of 16 pixels, from a sheet.
local batch = draw.batch(draw.sheet("art/tiles.png", { tile = { 16, 16 } }), { centered = true })
local width, height = draw.size()
local x, y, dx, dy, angle, frame = {}, {}, {}, {}, {}, {}
for i = 1, 100000 do
    x[i], y[i], dx[i], dy[i] = math.random() * width, math.random() * height, math.random() * 2 - 1, math.random() * 2 - 1
    angle[i], frame[i] = math.random() * 360, math.random(32)
end
batch:set { x = x, y = y, frame = frame, alpha = 0.5 }

--- What a loop reads is quicker as arguments than as locals of the file.
local function move(values, speeds, period)
    for i = 1, #values do values[i] = (values[i] + speeds[i]) % period end
end

local function turn(angles)
    for i = 1, #angles do angles[i] = angles[i] + 1.0 end
end

function game.draw()
    move(x, dx, width + 0.0)
    move(y, dy, height + 0.0)
    turn(angle)
    batch:set { x = x, y = y, angle = angle }
    batch:draw()
end
