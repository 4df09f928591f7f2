-- The title screen, the pause menu, the journal, the balloon's list and the ending.
local inventory, online, options = require "chamfer.inventory", require "chamfer.online", require "chamfer.options"
local journal = require "journal"
local slots = require "chamfer.slots"
local text = require("chamfer.locale").text
local words = require "client.words"

local menus = {}
local state = game.state

local ENDING_SECONDS, POSE_STEPS = 14, 8
local form = { title = "", seed = "", row = 1 }

local function button_to(screen, label, more)
    if ui.button(text(label), more) then state.screen = screen end
end

--- Each draws a screen, and gives true once the player has closed it.
local screens = { options = options.draw, online = online.draw }

function slots.machines.bench() ui.label(text "Click a recipe to make it. Point at one to see what it takes.", { dim = true, width = "25em" }) end

function screens.bag()
    local step = journal.current(state.world.deeds)
    return slots.screen { hotbar = 9, recipes = true, key = "bag", marked = step and step.makes, crafted = function() sound.play("sound/craft.ogg") end }
end

function screens.create()
    return ui.dialog({ title = text "New world", width = "24em" }, function()
        form.title = ui.field(text "Name", form.title, { placeholder = text "Green Valley", max_length = 32 })
        form.seed = ui.field(text "Seed", form.seed, { placeholder = text "optional", only = "0123456789", max_length = 9 })
        ui.row({ justify = "between" }, function()
            if ui.button(text "Random") then form.seed = tostring(math.random(999999)) end
            if not ui.button(text "Begin", { primary = true, focus = true }) then return end
            net.send("create", { title = form.title ~= "" and form.title or text "Green Valley", seed = form.seed })
            form.title, state.screen = "", nil
        end)
    end)
end

--- The pictures of saved worlds that have been loaded, by name. The server draws nothing, so `world.photograph` has no frame
--- to keep there: the host's machine takes them, into its own save folder.
---@type table<string, Image?>
local pictures = {}

local function is_own_server() return net.status().state ~= "guest" end

local function photograph()
    local name = state.world.name
    pictures[name], state.photographed_at = nil, game.frame
    draw.screenshot(name .. ".world.png")
end

function screens.worlds()
    local saves = net.shown("saves") or {}
    return #saves == 0 or ui.dialog({ title = text "Saved worlds", width = "28em" }, function()
        local is_opened
        form.row, is_opened = ui.list({ count = #saves, selected = math.min(form.row, #saves), height = "8em" }, function(i)
            local info = saves[i].info or {}
            ui.label({ { text = saves[i].title }, info.has_flown and "  ★" or "" }, { width = "fill" })
            ui.label(text("Day {day}", { day = info.day or 1 }), { dim = true })
        end)
        local chosen = saves[form.row] or saves[1]
        if is_own_server() then
            pictures[chosen.name] = pictures[chosen.name] or world.picture(chosen.name)
            ui.row({ justify = "center" }, function() ui.image(assert(pictures[chosen.name]), { width = "16em", height = "9em" }) end)
        end
        if chosen.fault then ui.label({ { text = chosen.fault, color = words.RED } }) end
        ui.row({ justify = "between" }, function()
            if ui.button(text "Delete") then form.doomed = chosen end
            if (ui.button(text "Play", { primary = true, disabled = chosen.fault ~= nil }) or is_opened) and not chosen.fault then net.send("open", chosen.name) end
        end)
        local doomed = form.doomed
        if doomed and ui.dialog({ title = text("Delete {name} for ever?", { name = doomed.title }) }, function()
            if ui.button(text "Keep it", { focus = true }) then form.doomed = nil end
            if not ui.button(text "Delete it") then return end
            net.send("delete", doomed.name)
            if is_own_server() then world.delete_save(doomed.name) end
            form.doomed, pictures[doomed.name] = nil, nil
        end) then form.doomed = nil end
    end)
end

function screens.pause()
    -- It keeps out of the picture, which a slow machine draws some steps after it was asked for.
    if state.photographed_at and game.frame < state.photographed_at + POSE_STEPS then return false end
    return ui.dialog({ title = text "Paused", width = "17em" }, function()
        button_to(nil, "Go on", { primary = true, focus = true })
        button_to("journal", "Journal")
        button_to("online", "Play together")
        button_to("options", "Options")
        local status = net.status().state
        if status == "guest" and net.player.is_operator and ui.button(text "Choose another world") then net.send("close") end
        if not ui.button(text(status == "guest" and "Leave" or "Save and leave")) then return end
        if status ~= "alone" then net.leave() end
        if status ~= "guest" then net.send("close") end
    end)
end

function screens.journal()
    local deeds, is_closed = state.world.deeds, false
    return ui.dialog({ title = text "The way home", width = "32em", height = "85%" }, function()
        ui.scroll({ height = "fill" }, function()
            for _, step in ipairs(journal.steps) do
                local is_done = journal.progress(step, deeds) == step.count
                ui.row({ padding = "0.3em", background = step == journal.current(deeds) and { 1, 0.8, 0.4, 0.16 } or false }, function()
                    ui.image(assert(words.icon(step.icon)), { width = "2em", height = "2em" })
                    ui.column({ width = "fill", gap = 0 }, function()
                        ui.label(text(step.title), { color = is_done and words.GREEN or words.GOLD })
                        if not is_done then ui.label(words.hint(step), { size = "0.85em" }) end
                    end)
                    ui.label(is_done and "✓" or ("%d / %d"):format(journal.progress(step, deeds), step.count), { dim = true })
                end)
            end
        end)
        is_closed = ui.pressed("journal")
    end) or is_closed
end

function screens.balloon()
    local bag = inventory.shown("bag")
    return not bag or ui.dialog({ title = text "The balloon", width = "27em" }, function()
        for i, part in ipairs(journal.parts) do
            local held = inventory.count(bag, part.item)
            ui.row(function()
                ui.image(assert(words.icon(part.item)), { width = "2.2em", height = "2.2em" })
                ui.label(text(part.name), { width = "fill" })
                if state.world.fitted[part.name] then return ui.label("✓", { color = words.GREEN }) end
                ui.label(("%s  %d / %d"):format(words.name(part.item), held, part.count), { dim = held < part.count })
                if ui.button(text "Fit", { id = "fit " .. part.name, disabled = held < part.count }) then net.send("fit", { part = i }) end
            end)
        end
        if not ui.button(text "Cast off", { primary = true, disabled = state.world.deeds.fitted ~= #journal.parts }) then return end
        net.send("cast_off", {})
        state.screen = nil
    end)
end

--- A column at the left of the picture, over a shade that makes its words stand out.
local function side_panel(title, body)
    local width, height = draw.size()
    draw.hud(function() draw.image("art/shade.png", 0, 0, { scale = { width / 128, height / 4 } }) end)
    ui.panel({ id = title, anchor = "left", offset = { width * 0.04, 0 }, background = false, align = "start", gap = "0.5em" }, function()
        ui.label(title, { size = "4.2em", heading = true, shadow = words.SHADOW, wrap = false })
        ui.themed({ row = words.SMOKE }, body)
    end)
end

local function draw_title()
    local saves = net.shown("saves")
    side_panel(game.title, function()
        ui.label(text "Live off the land. Mend the balloon. Fly home.", { shadow = words.SHADOW, outline = words.SHADOW })
        ui.space("1em")
        if not saves and net.player.is_operator then return end
        if not saves then
            ui.label(text "The host is choosing a world", { shadow = words.SHADOW })
            return ui.button(text "Leave") and net.leave()
        end
        ui.column({ width = "14em" }, function()
            local latest = saves[1] and not saves[1].fault and saves[1]
            if latest and ui.button(text "Continue", { primary = true, focus = true }) then net.send("open", latest.name) end
            button_to("create", "New world", { primary = not latest, focus = not latest })
            if saves[1] then button_to("worlds", "Saved worlds") end
            button_to("online", "Play together")
            button_to("options", "Options")
            if ui.button(text "Quit") then game.quit() end
        end)
    end)
end

local function draw_ending()
    local deeds = state.world.deeds
    side_panel(text "Homeward", function()
        for _, line in ipairs {
            { "Days in the wild", state.world.day }, { "Blocks dug", deeds.dug }, { "Blocks built", deeds.built },
            { "Young animals born", deeds.born }, { "Murks driven off", deeds.murk },
        } do
            ui.row({ width = "17em" }, function()
                ui.label(text(line[1]), { width = "fill", shadow = words.SHADOW })
                ui.label(line[2] or 0, { color = words.GOLD, shadow = words.SHADOW })
            end)
        end
        ui.space("1em")
        if ui.button(text "Stay a while longer", { primary = true, focus = true }) then net.send("land", {}) end
        button_to("pause", "Menu")
    end)
end

function menus.draw()
    if state.screen then
        if screens[state.screen]() then state.screen = nil end
    elseif state.mode == "title" then
        draw_title()
    elseif ui.pressed("pause") then
        state.screen = "pause"
        if is_own_server() then photograph() end
    elseif state.mode == "play" then
        state.screen = ui.pressed("bag") and "bag" or ui.pressed("journal") and "journal" or nil
    elseif game.time > state.since + ENDING_SECONDS then
        draw_ending()
    end
    local wants_pause = state.screen == "pause" or state.screen == "options" or state.screen == "journal"
    if wants_pause ~= state.wants_pause then net.send("pause", wants_pause) end
    state.wants_pause = wants_pause
end

return menus
