local locale = require "chamfer.locale"

--- Screens to host and to join, and the list of players. Their words go through the game's string tables.
---@class chamfer.online
local online = {}

local text = locale.text
local GOOD, PROBLEM = { 0.45, 0.8, 0.4 }, { 0.95, 0.42, 0.33 }
local FOOT = { justify = "end", padding = { 0, "0.5em", 0, 0 } }
local SAVE = "chamfer.online"

---@type { tab: integer, name: string, address: string, password: string, port: string, found: integer }?
local form

local function the_form()
    if not form then
        local kept = save.read(SAVE) or {}
        form = { tab = 1, name = kept.name or "", address = kept.address or "", password = "", port = "29170", found = 0 }
    end
    return form
end

---@param bytes number
---@return string
local function size_of(bytes)
    return bytes < 1e6 and ("%.0f kB"):format(math.ceil(bytes / 1e3)) or ("%.1f MB"):format(bytes / 1e6)
end

--- Draws how joining is going, as a dialog that asks before a new game is fetched. `draw` calls it.
---@return boolean is_joining
function online.progress()
    local status = net.status()
    local state = status.state
    if state ~= "connecting" and state ~= "asking" and state ~= "fetching" then return false end
    local cancelled
    local closed = ui.dialog({ id = "joining", title = state == "connecting" and text "Connecting" or status.title, width = "24em" }, function()
        ui.label(status.address, { dim = true })
        if state == "asking" then
            ui.label(text("This game is new here. Fetch it ({size})?", { size = size_of(status.total_bytes) }))
            ui.label(text "Its scripts run in a sandbox, but its images, models and sounds are read by native libraries. Fetch it only from someone you trust.",
                { dim = true })
        elseif state == "fetching" then
            ui.bar(status.bytes, { max = math.max(status.total_bytes, 1), text = size_of(status.bytes) .. " / " .. size_of(status.total_bytes) })
        end
        ui.row(FOOT, function()
            cancelled = ui.button(text "Cancel")
            if state == "asking" and ui.button(text "Fetch", { primary = true }) then net.accept() end
        end)
    end)
    if closed or cancelled then net.leave() end
    return true
end

local function draw_join()
    local own, games = the_form(), net.games()
    local opened, entered
    ui.label(text "On this network", { heading = true, dim = true, size = "0.8125em" })
    if #games == 0 then
        ui.column({ background = true, height = "6em", justify = "center" }, function()
            ui.label(text "Looking for games…", { dim = true, align = "center" })
        end)
    else
        local before = math.min(own.found, #games)
        own.found, opened = ui.list({ id = "games", count = #games, selected = before, height = "6em" }, function(i)
            local found = games[i]
            ui.label({ { text = found.title }, found.host ~= "" and "  –  " or "", { text = found.host } }, { width = "fill" })
            ui.label(not found.is_compatible and text "another version"
                or text(found.has_password and "{count} playing, password" or "{count} playing", { count = found.players }), { dim = true })
        end)
        if games[own.found] and (opened or own.found ~= before) then own.address = games[own.found].address end
    end
    own.address = ui.field(text "Address", own.address, { placeholder = "192.168.1.5:29170", max_length = 200 })
    own.name = ui.field(text "Name", own.name, { max_length = 32 })
    own.password, entered = ui.field(text "Password", own.password, { secret = true, placeholder = text "if it has one", max_length = 200 })
    local name = own.name:match("^%s*(.-)%s*$")
    local is_filled = own.address ~= "" and name ~= ""
    ui.row(FOOT, function()
        local pressed = ui.button(text "Connect", { primary = true, disabled = not is_filled })
        if is_filled and (pressed or opened or entered) then
            save.write(SAVE, { name = name, address = own.address })
            net.join { address = own.address, name = name, password = own.password }
        end
    end)
end

local function draw_host()
    local own = the_form()
    ui.label(text "Others on your network will find this world in their lists. For friends elsewhere, forward this UDP port on your router.", { dim = true })
    own.port = ui.field(text "Port", own.port, { only = "0123456789", max_length = 5 })
    own.password = ui.field(text "Password", own.password, { secret = true, placeholder = text "none", max_length = 200 })
    ui.row(FOOT, function()
        if ui.button(text "Let others in", { primary = true, disabled = own.port == "" }) then
            net.host { address = ":" .. own.port, password = own.password ~= "" and own.password or nil }
        end
    end)
end

---@param player Player
local function player_row(player)
    ui.label({ { text = player.name, color = player == net.player and ui.theme.accent or nil } }, { width = "fill", wrap = false })
    if player.is_operator then ui.label(text "operator", { dim = true, size = "0.8125em" }) end
    ui.custom({ width = "1.1em", height = "0.9em", tooltip = ("%.0f ms"):format(1000 * player.ping) }, function(width, height)
        local bars = player.ping < 0.08 and 4 or player.ping < 0.16 and 3 or player.ping < 0.3 and 2 or 1
        for bar = 1, 4 do
            local tall = height * bar // 4
            draw.rectangle(width * (bar - 1) // 4, height - tall, width // 5, tall,
                { color = bar > bars and ui.theme.border or bars > 2 and GOOD or PROBLEM })
        end
    end)
end

---@param status NetStatus
local function draw_present(status)
    local is_host, players = status.state == "hosting", net.players()
    ui.label(is_host and text("Open on port {port}", { port = status.address:match("%d+$") }) or text("Playing at {address}", { address = status.address }))
    ui.label(text("Key {key}", { key = status.key }), { dim = true, size = "0.8125em" })
    ui.list({ id = "present", count = #players, height = "8em" }, function(i)
        local player = players[i]
        ui.row({ width = "fill", padding = { "0.5em", 0 } }, function() player_row(player) end)
        if net.player.is_operator and ui.button(text "Kick", { id = "kick " .. player.name, disabled = player == net.player }) then
            net.command("kick " .. player.name)
        end
    end)
    ui.row(FOOT, function()
        if ui.button(text(is_host and "Stop hosting" or "Leave")) then net.leave() end
    end)
end

--- Draws the screen to join or host; or, once that is done, to see who is here and to leave.
---@return boolean closed by the player, in this step
function online.draw()
    if online.progress() then return false end
    local status, own = net.status(), the_form()
    return ui.dialog({ id = "online", title = text "Play together", closable = true, width = "26em" }, function()
        if status.state ~= "alone" then return draw_present(status) end
        own.tab = ui.tabs(own.tab, { text "Join", text "Host" })
        if own.tab == 1 then draw_join() else draw_host() end
        if status.problem ~= "" then ui.label({ { text = status.problem, color = PROBLEM } }) end
    end)
end

--- Draws the names of those who are playing at the top of the screen, as while a key is held.
function online.players()
    local players = net.players()
    ui.hud({ id = "players", anchor = "top", background = true, padding = "0.9em", title = text("{count} playing", { count = #players }) }, function()
        ui.grid({ gap = "0.5em", columns = math.min((#players + 11) // 12, 5) }, function()
            for i = 1, math.min(#players, 60) do
                ui.row({ width = "13em" }, function() player_row(players[i]) end)
            end
        end)
    end)
end

return online
