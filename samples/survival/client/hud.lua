-- What is on the screen in play: the hotbar, health and food, the next step and the way to it.
local hands = require "client.hands"
local inventory, items, slots = require "chamfer.inventory", require "chamfer.items", require "chamfer.slots"
local journal = require "journal"
local text = require("chamfer.locale").text
local words = require "client.words"

local hud = {}
local state = game.state

local SHADOWED = { shadow = words.SHADOW, align = "center", wrap = false }

--- From 1 down to 0, over some seconds after a moment.
local function fading(moment, seconds) return moment and math.max(1 - (game.time - moment) / seconds, 0) or 0 end

--- Ten pictures, of which each stands for two points.
local function meter(path, points)
    ui.custom({ width = "12em", height = "1.2em" }, function(_, height)
        local image = assets.image(path, { wrap_x = "repeat" })
        local side = image.height
        draw.image(image, 0, 0, { scale = height / side, region = { 0, 0, 10 * side, side }, color = { 0.05, 0.05, 0.1, 0.45 } })
        if points > 0 then draw.image(image, 0, 0, { scale = height / side, region = { 0, 0, points / 2 * side, side } }) end
    end)
end

--- What the buttons would do now.
local function draw_prompt()
    local bag, aim = inventory.shown("bag"), state.aim
    local stack = bag and bag.slots[state.slot]
    local material = stack and items.get(stack.item).material
    local shape, line = material and hands.shape_of(material), { stack and words.name(stack.item) or "" }
    local function add(action, label) table.move({ "     ", words.key(action), " ", label }, 1, 4, #line + 1, line) end
    if aim.plan and aim.plan.is_roof then
        add("use", text("Lay the roof: {count} pieces", { count = #aim.plan.pieces }))
    elseif aim.use or aim.plan then
        add("use", text(aim.use or "Place"))
    end
    if shape then add("shape", text "Shape" .. ": " .. text(shape.name)) end
    if not stack and #line == 1 and (state.distance or 0) < 12 then
        add("up", text "Walk")
        add("jump", text "Jump")
        add("sprint", text "Run")
        add("view", text "View")
    end
    if not stack then table.remove(line, 1) end
    if line[1] == "     " then table.remove(line, 1) end
    if line[1] then ui.row({ background = words.SMOKE, padding = { "0.6em", "0.15em" } }, function() ui.label(line, SHADOWED) end) end
end

local function draw_hotbar()
    ui.hud({ anchor = "bottom", width = "fill", gap = "0.3em", align = "center" }, function()
        draw_prompt()
        ui.row({ gap = "3em" }, function()
            meter("art/heart.png", state.me.health)
            meter("art/loaf.png", state.me.food)
        end)
        ui.row({ background = words.SMOKE, padding = "0.3em" }, function()
            slots.grid("bag", { last = 9, selected = state.slot, locked = true })
        end)
    end)
    if fading(state.got and state.got.at, 2) == 0 then return end
    ui.hud({ anchor = "bottom_right" }, function()
        ui.label({ { icon = words.icon(state.got.item) }, (" +%d "):format(state.got.count), words.name(state.got.item) }, SHADOWED)
    end)
end

---@param step? table
local function draw_step(step)
    local is_done = fading(state.done and state.done.at, 2.5) > 0
    step = is_done and state.done.step or step
    if not step then return end
    ui.hud({ anchor = "top_left", width = "21em", background = words.SMOKE, padding = "0.7em", gap = "0.35em" }, function()
        ui.row(function()
            ui.image(assert(words.icon(step.icon)), { width = "2em", height = "2em" })
            ui.label(text(step.title), { size = "1.15em", heading = true, width = "fill", color = is_done and words.GREEN or words.GOLD })
            ui.label(is_done and "✓" or ("%d / %d"):format(journal.progress(step, state.world.deeds), step.count), { dim = not is_done })
        end)
        if not is_done then ui.label(words.hint(step), { size = "0.9em" }) end
    end)
end

local function draw_clock()
    local hour = scene.environment.time_of_day % 24
    ui.hud({ anchor = "top_right", align = "end", gap = "0.1em" }, function()
        ui.label({ text("Day {day}", { day = state.world.day }), ("   %d:%02d"):format(hour // 1, hour % 1 * 6 // 1 * 10) }, { shadow = words.SHADOW, size = "1.15em" })
        ui.label({ words.key "bag", " ", text "Bag", "   ", words.key "journal", " ", text "Journal" }, { shadow = words.SHADOW, size = "0.85em" })
        if state.me.food <= 6 then ui.label(text "You are hungry. Look for berries", { shadow = words.SHADOW, color = words.RED }) end
    end)
end

--- A diamond over a place, which keeps to the edge of the screen while that is out of view.
local function draw_mark(place, unit)
    local eye, width, height = state.camera.transform, draw.size()
    local way = place - eye.position
    if way:length() < 5 then return end
    local x, y = state.camera.camera:to_screen(place)
    if not x or not y then x, y = way:dot(eye:right()) > 0 and width or 0, height / 2 end
    x, y = math.min(math.max(x, 2 * unit), width - 2 * unit), math.min(math.max(y, 2 * unit), height - 9 * unit)
    draw.rectangle(x - unit * 0.45, y - unit * 0.45, unit * 0.9, unit * 0.9, { angle = 45, color = words.SHADOW, radius = unit / 8 })
    draw.rectangle(x - unit * 0.32, y - unit * 0.32, unit * 0.64, unit * 0.64, { angle = 45, color = words.GOLD })
    draw.text(("%.0f m"):format(way:length()), x, y + unit * 0.7, { size = unit * 0.8, align = "center", shadow = words.SHADOW, font = ui.theme.font })
end

---@param step? table
local function draw_overlays(step)
    local width, height = draw.size()
    local unit = math.max(height / 40, 14)
    for _, player in ipairs(net.players()) do
        local x, y
        if player ~= net.player and player.entity then x, y = state.camera.camera:to_screen(player.entity.transform.position + vec3(0, 2.2, 0)) end
        if x and y then draw.text(player.name, x, y, { size = unit, align = "center", valign = "bottom", shadow = words.SHADOW, font = ui.theme.font }) end
    end
    local is_astray = state.camera.transform.position:distance(state.world.marks.balloon) > 60
    local mark = is_astray and "balloon" or step and step.mark
    if mark then draw_mark(state.world.marks[mark], unit) end
    draw.circle(width / 2, height / 2, unit * 0.22, { color = { 0, 0, 0, 0.35 } })
    draw.circle(width / 2, height / 2, unit * 0.14, { color = state.aim.use and words.GOLD or { 1, 1, 1, 0.9 } })
    local hurt, dark = fading(state.hurt_at, 0.5), state.me.is_asleep and 0.6 or math.max(fading(state.fainted_at, 2.5), fading(state.since, 0.6))
    if hurt > 0 then draw.rectangle(0, 0, width, height, { color = { 0.8, 0.1, 0.1, 0.3 * hurt } }) end
    if dark > 0 then draw.rectangle(0, 0, width, height, { color = { 0.02, 0.02, 0.05, dark } }) end
end

function hud.draw()
    if state.screen then return end
    local step = journal.current(state.world.deeds)
    draw.hud(function() draw_overlays(step) end)
    draw_hotbar()
    if game.time > (state.story_until or 0) then draw_step(step) end
    draw_clock()
    if input.down("tab") then require("chamfer.online").players() end
end

function hud.draw_notice()
    local line = state.notice and fading(state.notice.at, 1.5 + #state.notice.text / 14) > 0 and { { text = state.notice.text } }
    if state.mode == "play" and state.me.is_asleep then line = text("Asleep until dawn, if all sleep. {key} gets up", { key = words.key "jump" }) end
    if not line or state.screen and state.mode == "play" then return end
    ui.hud({ id = "notice", anchor = "top", offset = { 0, select(2, draw.size()) * 0.28 }, background = words.SMOKE, padding = { "1em", "0.4em" } }, function()
        ui.label(line, { size = "1.1em", align = "center" })
    end)
end

return hud
