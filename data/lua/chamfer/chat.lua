local locale = require "chamfer.locale"

--- Chat. Require it in both the server's file and main.lua.
---@class chamfer.chat
---@field lines { name: string?, text: string, time: number }[] In main.lua: the last hundred.
---@field key string The key or action that opens it; "t".
---@field filter (fun(text: string, player: Player): string?)? On the server: gives what is said in its place, or nil for nothing.
local chat = { lines = {}, key = "t" }

local MESSAGE = "chamfer.chat"
local MOST_CHARACTERS, MOST_LINES, SHOWN_SECONDS = 300, 100, 12
local LINES_AT_ONCE, SECONDS_A_LINE = 5, 1

--- On the server: tells everyone, or one player, in the game's own voice.
---@param text string
---@param player? Player
function chat.announce(text, player) net.send(MESSAGE, { text = text }, player) end

--- In main.lua: says a line, as if it were typed. One that starts with a slash goes to the server's console.
---@param text string
function chat.say(text)
    if text:sub(1, 1) == "/" then net.command(text:sub(2)) else net.send(MESSAGE, text) end
end

---@param name string?
---@param text string
local function add_line(name, text)
    table.insert(chat.lines, { name = name, text = text, time = game.time })
    if #chat.lines > MOST_LINES then table.remove(chat.lines, 1) end
end

if net.is_server then
    --- When each player's lines so far would have been said, at the steady rate.
    ---@type table<string, number>
    local spoken_until = {}
    net.on(MESSAGE, function(said, player)
        if type(said) ~= "string" or (utf8.len(said) or math.huge) > MOST_CHARACTERS then return end
        local due = math.max(spoken_until[player.name] or 0, game.time) + SECONDS_A_LINE
        if due > game.time + LINES_AT_ONCE * SECONDS_A_LINE then
            return net.send(MESSAGE, { key = "You are writing too fast." }, player)
        end
        spoken_until[player.name] = due
        ---@type string?
        local line = said:gsub("%c", " "):gsub("\u{2028}", " "):gsub("\u{2029}", " "):gsub("\u{85}", " "):match("^%s*(.-)%s*$")
        if line and chat.filter then line = chat.filter(line, player) end
        if not line or line == "" then return end
        print(("<%s> %s"):format(player.name, line))
        net.send(MESSAGE, { name = player.name, text = line })
    end)
    net.on_join(MESSAGE, function(player)
        for _, other in ipairs(net.players()) do
            if other ~= player then net.send(MESSAGE, { key = "{name} has joined", name = player.name }, other) end
        end
    end)
    net.on_leave(MESSAGE, function(player)
        spoken_until[player.name] = nil
        net.send(MESSAGE, { key = "{name} has left", name = player.name })
    end)
elseif net.is_client then
    net.on(MESSAGE, function(line)
        if line.key then add_line(nil, locale.text(line.key, { name = line.name })) else add_line(line.name, line.text) end
    end)
end

--- In main.lua: the colour of a name. A game may replace it.
---@param name string
---@return number[]
function chat.color_of(name)
    local turn = 0
    for i = 1, #name do turn = (turn * 31 + name:byte(i)) % 997 end
    local middle = ui.theme.text[2] > 0.5 and 0.76 or 0.28
    return { middle + 0.24 * math.cos(turn), middle + 0.24 * math.cos(turn + 2.1), middle + 0.24 * math.cos(turn + 4.2) }
end

---@type string?
local draft

---@param line { name: string?, text: string }
---@param opacity number
local function draw_line(line, opacity)
    local words = line.name and { { text = line.name, color = chat.color_of(line.name) }, ": ", { text = line.text } }
        or { { text = line.text, color = ui.theme.accent } }
    local ink = ui.theme.text --[[@as number[] ]]
    ui.label(words, { color = { ink[1], ink[2], ink[3], opacity } })
end

--- Each on a strip of its own, which fades with it.
---@param first integer
local function draw_latest(first)
    local panel = ui.theme.panel --[[@as number[] ]]
    for i = first, #chat.lines do
        local opacity = math.min(SHOWN_SECONDS - game.time + chat.lines[i].time, 1)
        ui.column({ background = { panel[1], panel[2], panel[3], 0.8 * opacity }, padding = { "0.6em", "0.2em" } },
            function() draw_line(chat.lines[i], opacity) end)
    end
end

--- In game.draw: shows the latest lines, and opens a field to type in when `chat.key` is pressed.
---@param options? table For `ui.hud`, to put it elsewhere.
function chat.draw(options)
    for _, answer in ipairs(net.answers()) do
        if answer ~= "" then add_line(nil, answer) end
    end
    local first = #chat.lines + 1
    while first > math.max(1, #chat.lines - 7) and game.time - chat.lines[first - 1].time < SHOWN_SECONDS do first = first - 1 end
    local window = { id = "chat", anchor = "bottom_left", margin = { "0.75em", "0.75em", "0.75em", "6em" }, width = "22em" }
    window.background, window.padding, window.gap = draft ~= nil, draft and "0.6em" or 0, draft and "0.5em" or "0.15em"
    window.align = draft and "stretch" or "start"
    for key, value in pairs(options or {}) do window[key] = value end
    if draft then
        ui.hud(window, function()
            ui.scroll({ height = "11em", justify = "end", follow = true, gap = "0.15em" }, function()
                for _, line in ipairs(chat.lines) do draw_line(line, 1) end
            end)
            local typed, entered, cancelled = ui.field("", draft, { id = "say", placeholder = locale.text "Say something", focus = true, max_length = MOST_CHARACTERS })
            if entered and typed ~= "" then chat.say(typed) end
            draft = not (entered or cancelled) and typed or nil
        end)
        return
    end
    if first <= #chat.lines then ui.hud(window, function() draw_latest(first) end) end
    if ui.pressed(chat.key) then draft = "" end
end

return chat
