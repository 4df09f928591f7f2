-- Lamplighter: a short platformer. This file holds the screens; level.lua makes the level from the Tiled map.
local level, options = require("level"), require("chamfer.options")
local state = game.state
local ink, gold = { 0.12, 0.08, 0.17 }, { 1, 0.85, 0.45 }
local plate = { ink[1], ink[2], ink[3], 0.6 }
local props = assets.image("art/props.png", { filter = "nearest" })
local lantern_icon, firefly_icon = { image = props, region = { 284, 0, 16, 12 } }, { image = props, region = { 380, 0, 12, 12 } }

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
    ui.theme.panel, ui.theme.accent, ui.theme.border = { 0.13, 0.08, 0.2, 0.92 }, gold, { 1, 0.8, 0.6, 0.25 }
    options.setup {
        picture = false,
        actions = { { "move_x", "Left", "Right" }, { "move_y", "Climb up", "Climb down" }, "jump", "pause" },
        values = { hints = true },
        tabs = { { name = "Game", draw = function(values) values.hints = ui.toggle("Hints", values.hints) end } },
    }
    state.best = save.read("best")
    sound.music("sound/music.wav", { fade = 1, volume = 0.7 })
    begin("title")
end

function game.update()
    if ui.pressed("pause") then state.screen = ({ playing = "paused", paused = "playing" })[state.screen] or state.screen end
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
    ui.panel({ anchor = "bottom", margin = 18 }, function()
        ui.row(function()
            if ui.button("Play", { primary = true, focus = true, width = "7em" }) then state.screen = "playing" end
            options_button()
            if ui.button("Quit") then game.quit() end
        end)
    end)
end

function screens.options()
    if options.draw() then state.screen = state.back end
end

---@return table
local function tally()
    return {
        { icon = lantern_icon }, (" %d / %d     "):format(state.lanterns, level.lanterns),
        { icon = firefly_icon }, (" %d / %d"):format(state.fireflies, level.fireflies),
    }
end

function screens.playing()
    ui.hud({ anchor = "top_left", background = plate, padding = { 8, 2 } }, function() ui.label(tally()) end)
    ui.hud({ anchor = "top_right", background = plate, padding = { 8, 2 } }, function() ui.label(clock(state.steps)) end)
    if state.hint and options.values.hints then
        ui.hud({ anchor = "bottom", background = plate, padding = { 10, 3 } }, function() ui.label(state.hint, { color = gold }) end)
    end
end

function screens.paused()
    ui.panel({ title = "Paused", width = "13em" }, function()
        if ui.button("Resume", { focus = true }) then state.screen = "playing" end
        options_button()
        if ui.button("Title screen") then begin("title") end
    end)
end

function screens.ending() end

function screens.won()
    ui.panel({ title = "The great lamp burns", anchor = "bottom_left", margin = 24 }, function()
        ui.label(tally())
        ui.label(("Time %s     Best %s"):format(clock(state.steps), clock(state.best)))
        ui.row(function()
            if ui.button("Play again", { primary = true, focus = true }) then begin("playing") end
            if ui.button("Title screen") then begin("title") end
        end)
    end)
end

function game.draw()
    state.camera.camera2d:draw(level.draw_ropes)
    draw.hud(function()
        if state.dark > 0 then draw.rectangle(0, 0, 640, 360, { color = { ink[1], ink[2], ink[3], state.dark } }) end
        screens[state.screen]()
    end)
end
