-- Ring Racer: a tile map as a ground plane, sprites that stand on it, a parallax sky, a raster-scrolled title,
-- a menu and sound. Save a file while the game runs, and it changes at once.
local track = require("track")
local state = game.state
local ink = { 0.08, 0.05, 0.2 }

local ship = draw.sheet(assets.image("art/ship.png", { filter = "nearest" }), { tile = { 64, 64 } })
local ring = draw.sheet(assets.image("art/ring.png", { filter = "nearest" }), {
    tile = { 32, 32 },
    animations = { spin = { frames = { 1, 2, 3, 4, 5, 6 } } },
})
local ground = effects.ground({ height = 44, horizon = 128, fog = { 0.93, 0.55, 0.55 }, fog_start = 200, fog_end = 1500 })
local sky = effects.parallax({
    layers = {
        { image = "art/sky.png", rate = 0.25 },
        { image = "art/peaks.png", rate = 0.75, position = { 0, 72 } },
        { image = "art/hills.png", position = { 0, 102 } },
    },
})
local logo = draw.target(640, 80)
local ripple = effects.raster({ amplitude = 4, wavelength = 60, speed = 0.7 })

local function restart()
    state.x, state.y, state.heading, state.speed = track.start.x, track.start.y, 0, 0
    state.taken, state.left, state.clock = {}, #track.rings, 0
end

function game.load()
    restart()
    state.racing, state.best = false, save.read("best")
    sound.volume("music", 0.6)
    sound.music("sound/music.wav")
end

local function collect_rings()
    for index, spot in ipairs(track.rings) do
        if not state.taken[index] and collide.overlap({ x = state.x, y = state.y, radius = 26 }, spot) then
            state.taken[index], state.left = true, state.left - 1
            sound.play(state.left > 0 and "sound/ring.wav" or "sound/fanfare.wav")
        end
    end
    if state.left > 0 then return end
    state.racing, state.best = false, math.min(state.clock, state.best or math.huge)
    save.write("best", state.best)
end

function game.update(dt)
    if input.pressed("pause") then state.racing = not state.racing and state.left > 0 end
    if not state.racing then return end
    local top_speed = track.top_speeds[track.map:get(track.map:cell_at(state.x, state.y))] or 60
    local throttle = (input.down("up") or input.down("jump")) and 1 or input.down("down") and -0.3 or 0
    state.speed = state.speed + (throttle * top_speed - state.speed) * 2.5 * dt
    state.heading = state.heading + input.axis("move_x") * 120 * dt
    local _, _, width, height = track.map:bounds()
    state.x = (state.x + math.sin(math.rad(state.heading)) * state.speed * dt) % width
    state.y = (state.y - math.cos(math.rad(state.heading)) * state.speed * dt) % height
    state.clock = state.clock + dt
    collect_rings()
end

--- Draws a sheet standing over a point of the ground, with nearer things in front.
---@param sheet Sheet
---@param spot table
---@param size number
---@param options table
local function stand(sheet, spot, size, options)
    local x, y, scale = ground:to_screen(spot.x, spot.y)
    if not x or not y or not scale then return end
    draw.ellipse(x, y, 10 * scale, 2.5 * scale, { color = { 0, 0, 0, 0.3 } })
    options.centered, options.scale, options.z = true, size * scale, scale
    draw.image(sheet, x, y - 13 * scale, options)
end

local function draw_menu()
    draw.to(logo, function()
        draw.text("RING RACER", 320, 4, { size = 60, align = "center", color = { 1, 0.95, 0.7 }, outline = ink })
    end)
    ripple:draw(logo, 0, 16)
    ui.menu({ position = { 320, 236 } }, function()
        ui.label(state.best and ("Best time %.2f s"):format(state.best) or "Arrows fly. Take every ring!")
        if ui.button("Race") then
            restart()
            state.racing = true
        end
        sound.volume("music", ui.slider("Music", sound.volume("music")))
        game.fullscreen = ui.toggle("Full screen", game.fullscreen)
        if ui.button("Quit") then game.quit() end
    end)
end

function game.draw()
    local heading = math.rad(state.heading)
    ground.position, ground.heading = { state.x - 104 * math.sin(heading), state.y + 104 * math.cos(heading) }, state.heading
    sky:draw(state.heading * 2560 / 360)
    ground:draw(track.map)
    for index, spot in ipairs(track.rings) do
        if not state.taken[index] then stand(ring, spot, 0.7, { animation = "spin" }) end
    end
    if not state.racing then return draw.hud(draw_menu) end
    stand(ship, state, 2 / 4.4, { frame = 2 + math.floor(input.axis("move_x") + 0.5) })
    draw.hud(function()
        draw.text(("RINGS %d"):format(state.left), 12, 8, { size = 20, outline = ink })
        draw.text(("%.2f"):format(state.clock), 628, 8, { size = 20, outline = ink, align = "right" })
    end)
end
