-- Runs through the block sample's landscape at eye level, looking about, so that chunks arrive and shadows are redrawn.
local land = require "land"
local eye = scene.spawn { transform = { position = vec3(-128, 10, 160) }, camera = {} }
local seconds = 0

function game.load()
    land.open()
    scene.environment.time_of_day, scene.environment.haze = 9.5, 0.0008
end

function game.update(dt)
    seconds = seconds + dt
    local at = eye.transform.position + vec3(0, 0, -6 * dt):rotated(80)
    local ground = world.height(math.floor(at.x), math.floor(at.z)) or 0
    eye.transform.position = vec3(at.x, at.y + (ground + 2 - at.y) * 0.2, at.z)
    eye.transform.rotation = vec3(-5, 80 + 70 * math.sin(seconds), 0)
end
