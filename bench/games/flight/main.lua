-- Flies over the survival game's land at 40 m/s, with 8 km of view, turning back after 3 km.
local land = require "land"
for _, name in ipairs { "iron_sword", "iron_axe", "pie" } do require("chamfer.items").define { name = name } end -- In its chests.
local eye = scene.spawn { transform = { position = vec3(146, 100, 6), rotation = vec3(-15, 55, 0) }, camera = {} }

function game.load()
    land.generate(32)
    scene.environment.view_distance, scene.environment.haze = 8192, 0.00015
end

local heading = 55

function game.update(dt)
    local at = eye.transform.position
    local step = vec3(0, 0, -40 * dt):rotated(heading)
    if at:length() > 2900 and step:dot(at) > -0.3 * step:length() * at:length() then heading = heading + 45 * dt end
    local ahead = at + step * (3 / dt)
    step = step + vec3(0, (math.max(0, world.biome(ahead.x, ahead.z).height) + 90 - at.y) * dt, 0)
    eye.transform.position, eye.transform.rotation = at + step, vec3(-15, heading, 0)
end
