-- A ready screen for the picture, the sound and the controls, which saves what the player chooses.
local declared = require "chamfer.declared"
local locale = require "chamfer.locale"
local rebinding = require "chamfer.rebinding"

---@class OptionsSetup
---@field actions? (string|string[])[] What can be rebound: an action, or { action, label }, or for an axis { action, label of its negative end, label of its positive end }. By default moving, looking, jump, sprint, fire and use.
---@field sounds? (string|string[])[] Groups, or { group, label }. By default master, music and effects.
---@field picture? boolean False leaves out the settings of 3D.
---@field values? table<string, any> The defaults of the game's own settings, which are then in `options.values`.
---@field tabs? { name: string, draw: fun(values: table<string, any>) }[] The game's own tabs, which come first.
---@field save? string The name for `save.write`; "options".

---@class chamfer.options
---@field values table<string, any> The game's own settings, saved with the rest.
local options = { values = {} }

local VERSION = 1
local LISTENING_SECONDS = 5
local PRESETS = { "software", "low", "medium", "high" }
-- What a game may ask for under "graphics", and its label.
local EFFECTS = {
    { "temporal_aa", "Smooth edges" }, { "contact_shadows", "Contact shadows" }, { "light_shafts", "Light shafts" },
    { "cloud_shadows", "Cloud shadows" }, { "fine_water", "Fine water" }, { "eye_adaptation", "See in the dark" },
}
local STOCK_ACTIONS = {
    { "move_y", "Forward", "Backward" }, { "move_x", "Left", "Right" }, { "look_y", "Look up", "Look down" },
    { "look_x", "Look left", "Look right" }, "jump", "sprint", "fire", "use",
}
-- These keys have the names of actions, which `input.label` would take them for.
local ARROWS = { up = "↑", down = "↓", left = "←", right = "→" }
local text = locale.text

---@type OptionsSetup
local setup
---@type table<string, string[]>
local default_bindings
--- Only what the player has changed, so that a game's later defaults reach them.
---@type table<string, any>
local chosen = {}
---@type table<string, any>?
local last_saved
local tab = 1
---@type { side: BindingSide, label: string, deadline: number }?
local listening
local is_resetting, was_dragging, wanted_scale = false, false, 1.0
---@type integer?
local own_cascades
--- The effects that the game has asked for. A player cannot add one, since a game may want its caves black.
---@type table<string, boolean>
local offered = {}

--- The speeds that the game gave its camera rigs, and those that were last put in their place.
---@type table<integer, { own: number[], set: number[] }>
local rigs = {}

local function scale_rigs()
    local known = rigs
    rigs = {}
    for entity, rig in scene.each("camera_rig") do
        local speeds, was = { rig.mouse_turn, rig.stick_turn }, known[entity.id]
        local own = was and was.set[1] == speeds[1] and was.set[2] == speeds[2] and was.own or speeds
        rig.mouse_turn, rig.stick_turn = own[1] * (chosen.look_speed or 1), own[2] * (chosen.look_speed or 1)
        rigs[entity.id] = { own = own, set = { rig.mouse_turn, rig.stick_turn } }
    end
end

---@type Timer?
local rig_timer

--- How each setting takes effect. Each refuses a value that it cannot use.
---@type table<string, fun(value: any)>
local appliers = {
    fullscreen = function(value) game.fullscreen = value end,
    preset = function(value) graphics.settings.preset = value ~= "automatic" and value or nil end,
    render_scale = function(value) graphics.settings.render_scale = value end,
    shadows = function(value)
        local cascades = graphics.settings.shadow_cascades
        own_cascades = cascades ~= 0 and cascades or own_cascades
        graphics.settings.shadow_cascades = not value and 0 or own_cascades
    end,
    reflections = function(value)
        if value == "automatic" then graphics.settings.reflections = nil else graphics.settings.reflections = value end
    end,
    scale = function(value) ui.theme.scale = value end,
    language = locale.set,
    dead_zone = function(value) input.dead_zone = value end,
    look_speed = function(value)
        assert(value >= 0.1 and value <= 4)
        scale_rigs()
        rig_timer = rig_timer or game.every(0.25, scale_rigs)
    end,
    volumes = function(volumes)
        for group, volume in pairs(volumes) do sound.volume(group, volume) end
    end,
    bindings = function(bindings)
        for action, controls in pairs(bindings) do
            if default_bindings[action] then input.bind(action, controls) end
        end
    end,
}

for _, effect in ipairs(EFFECTS) do
    local name = effect[1]
    appliers[name] = function(value)
        if offered[name] then graphics.settings[name] = value end
    end
end

---@param name string
---@param value any
---@param current any
local function choose(name, value, current)
    if value == current then return end
    chosen[name] = value
    appliers[name](value)
end

---@return table<string, any>
local function record()
    local values = declared.copy(options.values)
    for name, default in pairs(setup.values or {}) do
        if declared.equal(values[name], default) then values[name] = nil end
    end
    return { version = VERSION, chosen = declared.copy(chosen), values = values }
end

--- Saves the settings now, if they have changed. The screen does so by itself.
function options.save()
    if not last_saved or declared.equal(record(), last_saved) then return end
    last_saved = record()
    save.write(setup.save or "options", last_saved)
end

--- Says what the screen offers, and applies what was saved. Call it in `game.load`, after the game's own settings.
---@param given? OptionsSetup
function options.setup(given)
    given = given or {}
    declared.check("the options' setup", given,
        { actions = "table", sounds = "table", picture = "boolean", values = "table", tabs = "table", save = "string" })
    setup, default_bindings = given, default_bindings or input.bindings()
    for _, entry in ipairs(setup.actions or {}) do
        local action = type(entry) == "table" and entry[1] or entry
        default_bindings[action] = default_bindings[action] or input.bindings()[action]
        if not default_bindings[action] then
            error(("'%s' is not an action; add it to \"input\" in game.json, or call input.bind first"):format(action), 2)
        end
    end
    for _, effect in ipairs(EFFECTS) do offered[effect[1]] = offered[effect[1]] or graphics.settings[effect[1]] end
    local ok, saved = pcall(save.read, setup.save or "options")
    saved = ok and type(saved) == "table" and saved or {}
    for name in pairs(options.values) do options.values[name] = nil end
    for name, value in pairs(setup.values or {}) do options.values[name] = declared.copy(value) end
    -- Those of a later Chamfer are left as they are.
    if type(saved.version) == "number" and saved.version > VERSION then return end
    for name, value in pairs(type(saved.values) == "table" and saved.values or {}) do
        if options.values[name] == nil or type(options.values[name]) == type(value) then options.values[name] = value end
    end
    chosen = type(saved.chosen) == "table" and saved.chosen or {}
    for name, value in pairs(chosen) do
        if appliers[name] and not pcall(appliers[name], value) then chosen[name] = nil end
    end
    last_saved = record()
end

---@param entry string|string[]
---@return string name, string label, string? second_label
local function named(entry)
    local name = type(entry) == "table" and entry[1] or entry --[[@as string]]
    local words = name:gsub("_", " "):gsub("^%l", string.upper)
    if type(entry) == "table" then return name, text(entry[2] or words), entry[3] and text(entry[3]) end
    return name, text(words)
end

---@param label string
---@param value number
---@param min number
---@param max number
---@param step number
---@return number
local function percent_slider(label, value, min, max, step)
    return ui.slider(label, value, { min = min, max = max, step = step, text = ("%.0f%%"):format(100 * value) })
end

local function picture_tab()
    choose("fullscreen", ui.toggle(text "Full screen", game.fullscreen), game.fullscreen)
    if setup.picture ~= false then
        local settings, index = graphics.settings, 1
        for i, preset in ipairs(PRESETS) do index = settings.preset == preset and i + 1 or index end
        local names = { text "Automatic", text "Lowest", text "Low", text "Medium", text "High" }
        choose("preset", PRESETS[ui.dropdown(text "Quality", index, names) - 1] or "automatic", settings.preset or "automatic")
        local share = settings.render_scale or 1
        choose("render_scale", percent_slider(text "Resolution", share, 0.25, 1, 0.05), share)
        choose("shadows", ui.toggle(text "Shadows", settings.shadow_cascades ~= 0), settings.shadow_cascades ~= 0)
        local mirrors, now = { "automatic", false, true }, settings.reflections == nil and 1 or settings.reflections and 3 or 2
        choose("reflections", mirrors[ui.choice(text "Reflections", now, { text "Automatic", text "Off", text "On" })], mirrors[now])
        for _, effect in ipairs(EFFECTS) do
            local name = effect[1]
            if offered[name] then choose(name, ui.toggle(text(effect[2]), settings[name]), settings[name]) end
        end
    end
    wanted_scale = percent_slider(text "Interface size", wanted_scale, 0.75, 2, 0.05)

    local languages, names, index = locale.languages(), {}, 1
    local has_fallback = false
    for _, language in ipairs(languages) do has_fallback = has_fallback or language == locale.fallback end
    if not has_fallback then table.insert(languages, 1, locale.fallback) end
    for i, language in ipairs(languages) do
        names[i], index = locale.name(language), language == locale.language() and i or index
    end
    if #languages < 2 then return end
    choose("language", languages[ui.dropdown(text "Language", index, names, { id = "language" })], languages[index])
end

local function sound_tab()
    for _, entry in ipairs(setup.sounds or { "master", "music", "effects" }) do
        local group, label = named(entry)
        local volume = percent_slider(label, sound.volume(group), 0, 1, 0.05)
        if volume ~= sound.volume(group) then
            chosen.volumes = chosen.volumes or {}
            chosen.volumes[group] = volume
            sound.volume(group, volume)
        end
    end
end

--- One for each button, and two for each axis.
---@return { label: string, action: string, sign: ""|"-" }[]
local function binding_rows()
    local rows = {}
    for _, entry in ipairs(setup.actions or STOCK_ACTIONS) do
        local action, label, second_label = named(entry)
        local is_axis = second_label ~= nil
        for _, binding in ipairs(default_bindings[action]) do is_axis = is_axis or binding:find("^%-") ~= nil end
        if is_axis then
            rows[#rows + 1] = { label = second_label and label or label .. " −", action = action, sign = "-" }
            label = second_label or label .. " +"
        end
        rows[#rows + 1] = { label = label, action = action, sign = "" }
    end
    return rows
end

local function note_bindings()
    chosen.bindings = {}
    local bindings = input.bindings()
    for _, row in ipairs(binding_rows()) do
        local controls = bindings[row.action]
        chosen.bindings[row.action] = not declared.equal(controls, default_bindings[row.action]) and controls or nil
    end
end

local function listen()
    assert(listening)
    local side, control = listening.side, ui.listen()
    ui.dialog({ title = listening.label, closable = false }, function()
        ui.label(text(side.on_pad and "Press a button, or move a stick." or "Press a key, or a button of the mouse."))
        ui.label(text "Escape keeps it as it is, and Delete clears it.", { dim = true, size = "0.875em" })
        ui.bar(listening.deadline - game.time, { max = LISTENING_SECONDS })
    end)
    local is_meant = control and control ~= "escape" and (control:find("^pad") ~= nil) == side.on_pad
    if is_meant or control == "delete" then
        local sides = {}
        for i, row in ipairs(binding_rows()) do sides[i] = { action = row.action, sign = row.sign, on_pad = side.on_pad } end
        rebinding.assign(side, control ~= "delete" and control or nil, sides, default_bindings)
        note_bindings()
    end
    if control or game.time >= listening.deadline then listening = nil end
end

local function controls_tab()
    local bindings = input.bindings()
    if setup.picture ~= false then
        local speed = chosen.look_speed or 1
        choose("look_speed", percent_slider(text "Look speed", speed, 0.1, 3, 0.1), speed)
    end
    choose("dead_zone", percent_slider(text "Dead zone", input.dead_zone, 0, 0.6, 0.05), input.dead_zone)
    ui.space("0.1em")
    ui.grid({ columns = 3 }, function()
        ui.label("")
        for _, heading in ipairs { "Keyboard", "Gamepad" } do
            ui.label(text(heading), { dim = true, size = "0.875em", align = "center" })
        end
        for _, row in ipairs(binding_rows()) do
            ui.row({ padding = { "0.6em", 0 } }, function() ui.label(row.label) end)
            for _, on_pad in ipairs { false, true } do
                local side, labels = { action = row.action, sign = row.sign, on_pad = on_pad }, {}
                for i, control in ipairs(rebinding.controls(bindings, side)) do
                    labels[i] = ARROWS[control] or text(input.label(control))
                end
                local id = ("%s%s %s"):format(row.sign, row.action, on_pad and "pad" or "key")
                local all = #labels > 1 and table.concat(labels, ", ") or nil
                if ui.button(labels[1] or "–", { id = id, tooltip = all }) then
                    listening = { side = side, label = row.label, deadline = game.time + LISTENING_SECONDS }
                end
            end
        end
    end)
    is_resetting = ui.button(text "Reset controls") or is_resetting
end

local function confirm_reset()
    local is_closed = ui.dialog({ title = text "Reset controls" }, function()
        ui.label(text "Every key and button goes back to what it was at first.")
        ui.row({ justify = "end", padding = { 0, "0.5em", 0, 0 } }, function()
            if ui.button(text "Cancel") then is_resetting = false end
            if not ui.button(text "Reset", { primary = true }) then return end
            for _, row in ipairs(binding_rows()) do input.bind(row.action, default_bindings[row.action]) end
            chosen.bindings, is_resetting = nil, false
        end)
    end)
    is_resetting = is_resetting and not is_closed
end

---@return boolean
local function draw_screen()
    local tabs, names = { table.unpack(setup.tabs or {}) }, {}
    tabs[#tabs + 1] = { name = "Picture", draw = picture_tab }
    if not setup.sounds or setup.sounds[1] then tabs[#tabs + 1] = { name = "Sound", draw = sound_tab } end
    if not setup.actions or setup.actions[1] then tabs[#tabs + 1] = { name = "Controls", draw = controls_tab } end
    for i, each in ipairs(tabs) do names[i] = text(each.name) end

    local is_done = false
    local is_closed = ui.dialog({ id = "options", title = text "Options", width = "32em", height = "29em", gap = "0.6em" }, function()
        tab = ui.tabs(math.min(tab, #tabs), names)
        ui.scroll({ id = tabs[tab].name, height = "fill" }, function() tabs[tab].draw(options.values) end)
        ui.row({ justify = "end" }, function() is_done = ui.button(text "Done", { id = "Done", primary = true, width = "8em" }) end)
    end)
    if listening then listen() end
    if is_resetting then confirm_reset() end
    return is_done or is_closed
end

--- Shows the screen in this step. Gives true when the player leaves it.
---@return boolean
function options.draw()
    if not setup then options.setup() end
    local is_dragging, is_left = ui.down("mouse_left"), false
    if not was_dragging then wanted_scale = ui.theme.scale end
    local width, height = draw.size()
    local font = ui.theme.font --[[@as Font?]]
    local em = ui.theme.size or font and font.size or 16
    em = em * math.max(math.min(height, 0.75 * width) / (ui.theme.grows_above or math.huge), 1)
    local largest = math.max(math.min(width / 28, height / 18) // 1 / em, 0.25)
    ui.themed({ scale = math.min(ui.theme.scale, largest) }, function() is_left = draw_screen() end)
    was_dragging = is_dragging
    -- Not during a drag, which would move the slider from under the pointer, and write in each step.
    if is_left or not is_dragging then
        choose("scale", wanted_scale, ui.theme.scale)
        options.save()
    end
    return is_left
end

return options
