-- Flies over the block sample's landscape at 40 m/s, with a kilometre of view.
local land = require "land"
local eye = scene.spawn { transform = { position = vec3(146, 100, 6), rotation = vec3(-15, 55, 0) }, camera = {} }

function game.load()
    land.open()
    scene.environment.view_distance, scene.environment.haze = 1024, 0.0006
end

function game.update(dt)
    eye.transform.position = eye.transform.position + vec3(0, 0, -40 * dt):rotated(55)
end
