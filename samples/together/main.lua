-- What runs on each player's machine: the camera, the controls and the HUD. server.lua has the rest.
local trowel = require "trowel"
local chat = require "chamfer.chat"
local hud = require "hud"
local online = require "chamfer.online"
local state = game.state

function game.load()
    state.camera = scene.spawn { camera_rig = { shoulder = 0.7, pitch = -8, distance = 4.5 } }
    trowel.load()
    -- A visit that has ended badly starts the player's own game again, and the screen says why.
    state.is_online_open = net.status().problem ~= ""
    input.capture(true)
end

function game.update()
    local me, rig = net.player.entity, state.camera.camera_rig
    if not me then return end
    rig.target = me
    if input.pressed("view") then rig.mode = rig.mode == "follow" and "first_person" or "follow" end

    local way = rig:heading(input.axis("move_x"), -input.axis("move_y"))
    if me.character.swimming and input.down("jump") then way = way + vec3(0, 1, 0) end
    me.character:walk(way, input.down("sprint"))
    if input.pressed("jump") then me.character:jump() end

    if input.captured() then
        trowel.update(me)
    elseif input.pressed("fire") then
        input.capture(true)
    end
end

function game.draw()
    draw.hud(hud.draw)
    chat.draw()
    if input.down("players") then online.players() end
    if state.is_online_open then
        state.is_online_open = not online.draw()
    else
        state.is_online_open = ui.pressed("pause")
    end
end
