-- The title, the HUD and the menus. `state.screen` names the one that shows.
local flock = require("flock")
local quest = require("quest")
local sites = require("sites")
local state = game.state
local screens = {}
local GOLD, INK, SHADOW = { 1, 0.8, 0.35 }, { 0.16, 0.1, 0.2 }, { 0.05, 0.03, 0.1, 0.75 }

--- Everything is laid out in units of this, so that it suits any window.
local function unit() return math.max(11, math.floor(select(2, draw.size()) / 30)) end

function screens.apply_options()
    local options = state.options
    sound.volume("music", options.music)
    sound.volume("effects", options.effects)
    state.camera.camera_rig.mouse_turn = 0.3 * options.look
    state.camera.camera_rig.stick_turn = 360 * options.look
end

local function options_button()
    if ui.button("Options") then state.screen, state.back = "options", state.screen end
end

function screens.title()
    local width, height = draw.size()
    local x, em = width * 0.27, unit()
    draw.text("The Last\nBeacon", x, height * 0.12, { size = 3.4 * em, line_spacing = 0.85, align = "center", color = GOLD, outline = INK })
    ui.menu({ position = { x, height * 0.66 }, width = 13 * em }, function()
        local is_begun = state.journey.seconds > 0
        if is_begun and ui.button("Continue") then state.screen = "playing" end
        if ui.button("New journey") then
            if is_begun or #state.journey.places < #sites then quest.begin() end
            state.screen = "playing"
        end
        options_button()
        if ui.button("Quit") then game.quit() end
    end)
end

function screens.options()
    local options = state.options
    ui.menu({ title = "Options" }, function()
        options.music, options.effects = ui.slider("Music", options.music), ui.slider("Effects", options.effects)
        options.look = ui.slider("Look speed", options.look, { min = 0.1, max = 1, step = 0.05 })
        game.fullscreen = ui.toggle("Full screen", game.fullscreen)
        screens.apply_options()
        if ui.button("Back") or input.pressed("cancel") then
            save.write("options", options)
            state.screen = state.back
        end
    end)
end

function screens.paused()
    ui.menu({ title = "Paused" }, function()
        if ui.button("Resume") then state.screen = "playing" end
        options_button()
        if ui.button("Back to the last ember") then
            quest.retreat()
            state.screen = "playing"
        end
        if ui.button("Save and leave") then
            quest.leave()
            state.screen = "title"
        end
    end)
end

function screens.ending()
    if game.time < state.lit_at + 3 then return end
    local width, height = draw.size()
    local minutes, seconds = state.journey.seconds // 60, state.journey.seconds % 60 // 1
    ui.menu({ title = "The beacon burns", position = { width * 0.25, height * 0.6 } }, function()
        ui.label("The gloomlings go home, and far out on the water a sail turns towards the light.")
        ui.label(("It took you %d:%02d, and you found %d of the %d lambs."):format(minutes, seconds, flock.found(), #flock.STRAYS))
        if ui.button("Stay and build") then state.screen = "playing" end
        if ui.button("Title screen") then state.screen = "title" end
    end)
end

---@param x number
---@param em number
local function compass(x, em)
    local site, goal = quest.goal()
    local way = goal - state.hero.transform.position
    local angle = state.camera.camera_rig.yaw + math.deg(math.atan(way.x, -way.z))
    draw.circle(x, 1.7 * em, 1.1 * em, { color = SHADOW })
    draw.transform({ position = { x, 1.7 * em }, angle = angle, scale = em / 10 }, function()
        draw.polygon({ 0, -8, 5, 6, 0, 3, -5, 6 }, { color = GOLD })
    end)
    local words = way:length() < 30 and site.hint or ("%s: %d m"):format(site.name, way:length() // 1)
    if state.vigil then
        words = way:length() < 14 and "Hold them off until the embers catch!" or "Stay by the beacon!"
        draw.rectangle(x - 6 * em, 4.6 * em, 12 * em, 0.6 * em, { color = SHADOW, radius = 0.3 * em })
        draw.rectangle(x - 6 * em, 4.6 * em, 12 * em * state.vigil / quest.VIGIL_SECONDS, 0.6 * em, { color = GOLD, radius = 0.3 * em })
    end
    draw.text(words, x, 3 * em, { size = em, align = "center", outline = INK })
end

function screens.playing()
    local width, height = draw.size()
    local journey, em = state.journey, unit()
    local hurt = math.max(0, state.safe_until - scene.time - 1)
    if hurt > 0 then draw.rectangle(0, 0, width, height, { color = { 0.4, 0.1, 0.6, hurt } }) end
    local hearts = ("♥"):rep(journey.hearts) .. ("♡"):rep(quest.most_hearts() - journey.hearts)
    draw.text(hearts, em, 0.6 * em, { size = 1.5 * em, color = { 1, 0.35, 0.4 }, shadow = SHADOW })
    draw.text(("◢ %d"):format(journey.blocks), 1.2 * em, 2.5 * em, { size = 1.1 * em, outline = INK })
    local embers = ("◆"):rep(journey.embers) .. ("◇"):rep(#journey.route - journey.embers)
    draw.text(embers, width - em, 0.6 * em, { size = 1.5 * em, align = "right", color = GOLD, shadow = SHADOW })
    if not journey.is_lit then compass(width / 2, em) end
    local alpha = state.notice and math.min(1, state.noticed_at + 4 - scene.time) or 0
    if alpha > 0 then
        local color, outline = { GOLD[1], GOLD[2], GOLD[3], alpha }, { INK[1], INK[2], INK[3], alpha }
        draw.text(state.notice, width / 2, height * 0.24, { size = 1.6 * em, align = "center", color = color, outline = outline })
    end
    if journey.embers >= 4 then return end
    local keys = input.pads() > 0 and "Left stick  walk; press it to run      A  jump      X  dig or strike      Y  build a ramp"
        or "WASD  walk      Shift  run      Space  jump      Left click  dig or strike      Right click  build a ramp"
    local story = journey.embers == 0 and "The beacon has gone out. Find its embers, and listen for the lambs that have strayed.\n" or ""
    draw.text(story .. keys, width / 2, height - em, { size = 0.85 * em, line_spacing = 1.4, align = "center", valign = "bottom", outline = INK })
end

function screens.draw()
    ui.theme.size = unit()
    screens[state.screen]()
end

return screens
