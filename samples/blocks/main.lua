-- Walk, dig and build. The hero and the camera are in main.scene.json, and the materials in materials.json.
local builder = require "builder"
local hud = require "hud"
local land = require "land"

function game.load()
    land.open()
    if not save.read("hero") then
        local hero = assert(scene.find("hero")).transform
        hero.position = land.start(hero.position)
    end
    builder.load()
    input.capture(true)
end

function game.update(dt)
    if input.pressed("pause") then input.capture(not input.captured()) end
    if input.down("later") then scene.environment.time_of_day = scene.environment.time_of_day + 3 * dt end
    if input.captured() then
        builder.update()
    elseif input.pressed("fire") then
        input.capture(true)
    end
end

function game.draw()
    draw.hud(hud.draw)
end
