-- The Last Beacon: find eight embers, by digging and by building ramps, and light the beacon with them.
local flock = require("flock")
local hero = require("hero")
local land = require("land")
local quest = require("quest")
local screens = require("screens")
local state = game.state

function game.load()
    land.open()
    hero.spawn()
    state.camera = scene.spawn({ camera = { fov = 60 }, camera_rig = { target = state.hero, distance = 5, shoulder = 0.5, pitch = -14 } })
    state.vista = scene.spawn({ camera = { fov = 50 } })
    state.options = save.read("options") or { music = 0.6, effects = 0.8, look = 0.5 }
    screens.apply_options()
    quest.begin(save.read("journey"))
    state.screen = "title"
    game.update(0)
end

--- Sways about the beacon, which stands to the right of the menus.
local function aim_vista()
    local beacon, turn = state.journey.places[1], -55 + 8 * math.sin(scene.time / 9)
    state.vista.transform.position = beacon + vec3(0, 13, 36):rotated(turn)
    state.vista.transform:look_at(beacon + vec3(-11, 8.5, 0):rotated(turn))
end

function game.update(dt)
    if input.pressed("pause") then state.screen = ({ playing = "paused", paused = "playing" })[state.screen] or state.screen end
    if state.screen == "playing" then
        local was_lit = state.journey.is_lit
        hero.update()
        quest.update(dt)
        if state.journey.is_lit and not was_lit then state.screen, state.lit_at = "ending", game.time end
    end
    local shown = state.screen == "options" and state.back or state.screen
    scene.paused = shown == "paused"
    if shown == "title" or shown == "ending" then
        hero.stand()
        flock.update()
    end
    state.vista.camera.active = shown == "title" or shown == "ending"
    state.camera.camera_rig.controls = state.screen == "playing"
    input.capture(state.screen == "playing")
    aim_vista()
    if state.journey.is_lit then state.flame.transform.rotation = vec3(0, 24 * scene.time, 0) end
end

function game.draw() draw.hud(screens.draw) end

function game.close() quest.save() end
