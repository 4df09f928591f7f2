-- What the three stages share. Everything has an x, a y and a depth z, and each stage says how those reach the screen.
local state = game.state
local fight = {}

---@param name string
---@param side integer
local function sheet(name, side)
    return draw.sheet(assets.image("art/" .. name .. ".png", { filter = "nearest" }), { tile = { side, side } })
end
local art = { ship = sheet("ship", 64), fighter = sheet("fighter", 64), drone = sheet("drone", 64) }
art.boss, art.blast, art.shot = sheet("boss", 160), sheet("blast", 64), sheet("shots", 32)

---@param ship table
function fight.begin(ship)
    state.ship, state.shots, state.foes, state.blasts = ship, {}, {}, {}
    state.steps, state.reload, state.shield, state.progress = 0, 0, 90, 0
end

---@param thing table
---@param points integer
function fight.explode(thing, points)
    state.blasts[#state.blasts + 1] = { art = "blast", x = thing.x, y = thing.y, z = thing.z, size = thing.size or 1, life = 24 }
    state.score = state.score + points
    sound.play("sound/blast.wav", { pitch = 0.8 + 0.4 * math.random() })
end

--- A foe's shot, aimed at the ship.
---@param from table
---@param steps integer How long it takes to arrive.
---@param aside number?
function fight.fire_at_ship(from, steps, aside)
    local ship = state.ship
    local orb = { art = "shot", frame = 2, x = from.x, y = from.y, z = from.z, size = 0.8, radius = 6, life = 2 * steps }
    orb.dx, orb.dy, orb.dz = (ship.x + (aside or 0) - from.x) / steps, (ship.y - from.y) / steps, (ship.z - from.z) / steps
    state.foes[#state.foes + 1] = orb
end

---@param a table
---@param b table
local function touches(a, b)
    return a.life > 0 and b.life > 0 and math.abs(a.z - b.z) < 40 and collide.overlap(a, b)
end

--- Moves things on a step, and gives those that are left.
---@param things table[]
local function advance(things)
    local left = {}
    for _, it in ipairs(things) do
        it.x, it.y, it.z, it.life = it.x + (it.dx or 0), it.y + (it.dy or 0), it.z + (it.dz or 0), it.life - 1
        if it.life > 0 then left[#left + 1] = it end
    end
    return left
end

---@param foe table
local function meet(foe)
    for _, shot in ipairs(state.shots) do
        if foe.armour and touches(shot, foe) then
            shot.life, foe.armour, foe.hit_at = 0, foe.armour - 1, state.steps
            if foe.armour == 0 then
                foe.life = 0
                fight.explode(foe, foe.points)
            end
        end
    end
    if state.shield == 0 and touches(foe, state.ship) then
        state.lives, state.shield = state.lives - 1, 120
        fight.explode(state.ship, 0)
        sound.play("sound/hurt.wav")
    end
end

---@param stage table
function fight.update(stage)
    local ship, room = state.ship, stage.room
    ship.x = math.max(room.left, math.min(room.right, ship.x + 4 * input.axis("move_x")))
    ship.y = math.max(room.top, math.min(room.bottom, ship.y + 4 * input.axis("move_y")))
    if ship.art == "ship" then ship.frame = 2 + math.floor(input.axis("move_x") + 0.5) end
    state.steps, state.reload, state.shield = state.steps + 1, state.reload - 1, math.max(0, state.shield - 1)
    if input.down("shoot") and state.reload <= 0 then
        local shot = { art = "shot", x = ship.x, y = ship.y, z = ship.z, size = 0.6, radius = 9, life = 45 }
        shot.dx, shot.dz, state.reload = stage.shot_dx, stage.shot_dz, 8
        state.shots[#state.shots + 1] = shot
        sound.play("sound/shot.wav")
    end
    state.shots, state.foes, state.blasts = advance(state.shots), advance(state.foes), advance(state.blasts)
    for _, foe in ipairs(state.foes) do meet(foe) end
end

---@param stage table
---@param it table
local function show(stage, it)
    local x, y, scale = stage.project(it.x, it.y, it.z)
    if not x or scale > 3 then return end
    local options = { centered = true, scale = it.size * scale, z = scale, frame = it.frame }
    if it.art == "blast" then options.frame = 6 - (it.life - 1) // 4 end
    if it.art == "shot" then options.filter = "linear" end
    if it.hit_at and state.steps - it.hit_at < 3 then options.color = { 1.6, 1.3, 1.3 } end
    if stage.shadow and it.art ~= "blast" then stage.shadow(it) end
    draw.image(art[it.art], x, y, options)
end

---@param stage table
function fight.draw(stage)
    for _, things in ipairs({ state.foes, state.shots, state.blasts }) do
        for _, it in ipairs(things) do show(stage, it) end
    end
    if state.lives > 0 and state.shield // 4 % 2 == 0 then show(stage, state.ship) end
    if not stage.shot_dz then return end
    for ahead = 300, 700, 400 do
        local x, y, scale = stage.project(state.ship.x, state.ship.y, state.ship.z + ahead)
        draw.circle(x, y, 26 * scale, { line = 1.5, color = { 0.5, 1, 0.7, 0.8 }, z = 5 })
    end
end

return fight
