-- Core Runner: an arcade shooter in three stages. This file holds the screens; the stages are in stages/.
local fight = require("fight")
local stages = { require("stages.pipe"), require("stages.corridor"), (require("stages.ground")) }
local state = game.state
local ink = { 0.04, 0.03, 0.12 }
local logo = draw.target(640, 80)
local ripple = effects.raster({ amplitude = 3, wavelength = 50, speed = 0.8 })

---@param number integer
local function enter(number)
    state.stage = number
    stages[number].begin()
end

---@param number integer
local function play(number)
    state.screen, state.score, state.lives = "playing", 0, ({ 8, 5, 3 })[state.saved.difficulty]
    enter(number)
end

---@param screen string
local function finish(screen)
    state.screen, state.saved.best = "over", math.max(state.saved.best, state.score)
    -- The button that fires also confirms, so the menu waits for the player to let go of it.
    game.after(1.2, function() state.screen = screen end)
    save.write("progress", state.saved)
end

local function apply_options()
    sound.volume("music", state.saved.music)
    sound.volume("effects", state.saved.effects)
end

function game.load()
    state.saved = save.read("progress") or { best = 0, reached = 1, music = 0.6, effects = 0.8, difficulty = 2 }
    apply_options()
    sound.music("sound/music.wav", { fade = 1 })
    play(1)
    state.screen = "title"
end

function game.update()
    if state.screen == "title" then state.steps = state.steps + 1 end
    if input.pressed("pause") then state.screen = ({ playing = "paused", paused = "playing" })[state.screen] or state.screen end
    scene.paused = (state.screen == "options" and state.back or state.screen) == "paused"
    if state.screen ~= "playing" then return end

    fight.update(stages[state.stage])
    local is_cleared = stages[state.stage].update()
    if state.lives <= 0 then return finish("lost") end
    if not is_cleared then return end
    sound.play("sound/fanfare.wav")
    state.score, state.lives = state.score + 1000, state.lives + 1
    if state.stage == #stages then return finish("won") end
    state.saved.reached = math.max(state.saved.reached, state.stage + 1)
    save.write("progress", state.saved)
    enter(state.stage + 1)
end

local screens = {}

local function options_button()
    if ui.button("Options") then state.screen, state.back = "options", state.screen end
end

local function title_button()
    if not ui.button("Title screen") then return end
    enter(1)
    state.screen = "title"
end

function screens.title()
    draw.to(logo, function()
        draw.text("CORE RUNNER", 320, 4, { size = 60, align = "center", color = { 1, 0.85, 0.4 }, outline = ink })
    end)
    ripple:draw(logo, 0, 24)
    ui.menu({ position = { 320, 232 } }, function()
        ui.label(("Best score %d"):format(state.saved.best))
        if ui.button("Start") then play(1) end
        local reached = state.saved.reached
        if reached > 1 and ui.button(("Continue from stage %d"):format(reached)) then play(reached) end
        options_button()
        if ui.button("Quit") then game.quit() end
    end)
end

function screens.options()
    local saved = state.saved
    ui.menu({ title = "Options" }, function()
        saved.music, saved.effects = ui.slider("Music", saved.music), ui.slider("Effects", saved.effects)
        saved.difficulty = ui.choice("Difficulty", saved.difficulty, { "Easy", "Normal", "Hard" })
        game.fullscreen = ui.toggle("Full screen", game.fullscreen)
        apply_options()
        if ui.button("Back") or input.pressed("cancel") then
            save.write("progress", saved)
            state.screen = state.back
        end
    end)
end

function screens.playing()
    local stage = stages[state.stage]
    draw.text(("%06d"):format(state.score), 12, 6, { size = 20, outline = ink })
    draw.text(("♥"):rep(state.lives), 628, 6, { size = 20, align = "right", color = { 1, 0.35, 0.5 }, outline = ink })
    draw.rectangle(218, 12, 204, 12, { color = ink, radius = 6 })
    draw.rectangle(220, 14, 8 + 192 * math.min(state.progress, 1), 8, { color = { 0.3, 0.9, 1 }, radius = 4 })
    local color = { 1, 1, 1, math.min(1, 5 - state.steps / 30) }
    draw.text(stage.name, 320, 60, { size = 36, align = "center", color = color, outline = ink })
    draw.text(stage.goal .. ": Space or A fires", 320, 106, { align = "center", color = color, outline = ink })
end

function screens.paused()
    ui.menu({ title = "Paused" }, function()
        if ui.button("Resume") then state.screen = "playing" end
        options_button()
        title_button()
    end)
end

function screens.over() end

function screens.lost()
    ui.menu({ title = "Shot down" }, function()
        ui.label(("Score %d"):format(state.score))
        if ui.button("Try this stage again") then play(state.stage) end
        title_button()
    end)
end

function screens.won()
    ui.menu({ title = "The sky is clear" }, function()
        ui.label("The warden has fallen into the sea, and the islands' lights come on one by one.")
        ui.label(("Score %d     Best %d"):format(state.score, state.saved.best))
        title_button()
    end)
end

function game.draw()
    stages[state.stage].draw()
    if state.screen ~= "title" then fight.draw(stages[state.stage]) end
    draw.hud(screens[state.screen])
end
