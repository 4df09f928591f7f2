-- Lamplighter: a short platformer. This file holds the screens; level.lua makes the level from the Tiled map.
local level = require("level")
local state = game.state
local ink, gold = { 0.12, 0.08, 0.17 }, { 1, 0.85, 0.45 }

---@param screen string
local function begin(screen)
    level.begin()
    state.screen = screen
end

function level.on_finish()
    state.screen, state.best = "won", math.min(state.best or math.huge, state.steps)
    save.write("best", state.best)
end

function game.load()
    state.best = save.read("best")
    sound.music("sound/music.wav", { fade = 1, volume = 0.7 })
    begin("title")
end

function game.update()
    if input.pressed("pause") then state.screen = ({ playing = "paused", paused = "playing" })[state.screen] or state.screen end
    scene.paused = (state.screen == "options" and state.back or state.screen) == "paused"
    if state.screen == "playing" then state.steps = state.steps + 1 end
end

---@param steps integer
---@return string
local function clock(steps) return ("%d:%02d"):format(steps // 3600, steps // 60 % 60) end

local function options_button()
    if ui.button("Options") then state.screen, state.back = "options", state.screen end
end

local screens = {}

function screens.title()
    draw.text("Lamplighter", 320, 34, { size = 56, align = "center", color = gold, outline = ink, shadow = ink })
    ui.menu({ position = { 420, 200 } }, function()
        if ui.button("Play") then state.screen = "playing" end
        options_button()
        if ui.button("Quit") then game.quit() end
    end)
end

function screens.options()
    ui.menu({ title = "Options" }, function()
        if ui.button("Back") then state.screen = state.back end
    end)
end

function screens.playing()
    draw.image("art/props.png", 12, 8, { region = { 284, 0, 16, 12 }, scale = 2, filter = "nearest" })
    draw.text(("%d / %d"):format(state.lanterns, level.lanterns), 44, 11, { outline = ink })
    draw.image("art/props.png", 104, 8, { region = { 380, 0, 12, 12 }, scale = 2, filter = "nearest" })
    draw.text(("%d / %d"):format(state.fireflies, level.fireflies), 132, 11, { outline = ink })
    draw.text(clock(state.steps), 626, 11, { align = "right", outline = ink })
    if state.hint then draw.text(state.hint, 320, 328, { align = "center", color = gold, outline = ink }) end
end

function screens.paused()
    ui.menu({ title = "Paused" }, function()
        if ui.button("Resume") then state.screen = "playing" end
        options_button()
        if ui.button("Title screen") then begin("title") end
    end)
end

function screens.ending() end

function screens.won()
    ui.menu({ title = "The great lamp burns", position = { 170, 180 } }, function()
        ui.label(("Lanterns %d / %d     Fireflies %d / %d"):format(state.lanterns, level.lanterns, state.fireflies, level.fireflies))
        ui.label(("Time %s     Best %s"):format(clock(state.steps), clock(state.best)))
        if ui.button("Play again") then begin("playing") end
        if ui.button("Title screen") then begin("title") end
    end)
end

function game.draw()
    state.camera.camera2d:draw(level.draw_ropes)
    draw.hud(function()
        if state.dark > 0 then draw.rectangle(0, 0, 640, 360, { color = { ink[1], ink[2], ink[3], state.dark } }) end
        screens[state.screen]()
    end)
end
