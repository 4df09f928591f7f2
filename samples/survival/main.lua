-- What runs on each player's machine: the camera, the controls and the screens. server.lua has the rules.
local chat, options = require "chamfer.chat", require "chamfer.options"
local hands = require "client.hands"
local hud = require "client.hud"
local menus = require "client.menus"
local senses = require "client.senses"
local state = game.state

function game.load()
    state.slot, state.shape = 1, 1
    state.camera = scene.spawn { camera = { fov = 68 }, camera_rig = { mode = "first_person", shoulder = 0.7, pitch = -4, yaw = -10 } }
    state.vista = scene.spawn { camera = { fov = 50, far = 8000 } }
    hands.load()
    options.setup {
        actions = {
            { "move_y", "Forward", "Backward" }, { "move_x", "Left", "Right" }, { "look_y", "Look up", "Look down" },
            { "look_x", "Look left", "Look right" }, { "jump", "Jump" }, { "sprint", "Run" }, { "fire", "Dig" }, { "use", "Place or use" },
            { "bag", "Bag" }, { "shape", "Shape" }, { "journal", "Journal" }, { "next", "Next item" }, { "previous", "Previous item" },
            { "view", "View" },
        },
    }
    game.update(0)
end

--- The title screen looks at the camp, and the ending circles the balloon.
local function aim_vista()
    local eye, balloon = state.vista.transform, scene.find("balloon")
    if not balloon then return end
    local basket = balloon.transform.position
    if state.mode == "title" then
        eye.position = basket + vec3(0, 8.5, 34):rotated(13 + 3 * math.sin(game.time / 9))
        return eye:look_at(basket + vec3(-7, 5.5, 0))
    end
    local flown = game.time - state.since
    local far = 1 - math.exp(-(flown / 9) ^ 2)
    eye.position = basket + vec3(0, 2 + 11 * far, 7 + 27 * far):rotated(5 * flown)
    eye:look_at(basket + vec3(0, 1.5 + 4 * far, 0) - vec3(9 * far, 0, 0):rotated(5 * flown))
end

---@param me Entity
local function walk(me)
    local rig = state.camera.camera_rig
    local way = rig:heading(input.axis("move_x"), -input.axis("move_y"))
    if me.character.swimming and input.down("jump") then way = way + vec3(0, 1, 0) end
    me.character:walk(way, input.down("sprint"))
    if input.pressed("jump") then me.character:jump() end
    if input.pressed("view") then rig.mode = rig.mode == "follow" and "first_person" or "follow" end
end

function game.update()
    local me = net.player.entity
    state.world, state.me = net.shown("world") or {}, net.shown("me")
    local is_in_world = state.world.is_open and state.me and me and me.character
    local mode = not is_in_world and "title" or state.me.is_aboard and "flight" or "play"
    if mode ~= state.mode then
        state.mode, state.since, state.screen = mode, game.time, nil
        if mode == "flight" then state.notice = nil end
        scene.environment.view_distance = mode == "flight" and 1500 or nil
    end
    state.is_free = mode == "play" and not state.screen and not state.me.is_asleep
    state.vista.camera.active, state.camera.camera_rig.controls = mode ~= "play", state.is_free
    input.capture(mode == "play" and not state.screen)
    if mode ~= "play" then aim_vista() end
    if me and is_in_world then
        state.camera.camera_rig.target = me
        if state.is_free then walk(me) else me.character:walk(vec3(0)) end
        if state.me.is_asleep and input.pressed("jump") then net.send("wake") end
    end
    hands.update()
    senses.update()
end

function game.draw()
    if input.pressed("f1") then state.hides_hud = not state.hides_hud end
    if state.mode == "play" and not state.hides_hud then
        hud.draw()
        chat.draw()
    end
    if not state.hides_hud then hud.draw_notice() end
    menus.draw()
end
