-- A desk is the inventories that one player is shown. This keeps them for chamfer.inventory, and carries them and the
-- player's requests across the network. Not for games.
local declared = require "chamfer.declared"

---@class InventoryDesk
---@field names string[] In the order of showing.
---@field sources table<string, InventorySource>
---@field player? any
---@field done? any The number of the last request that the server has dealt with.
---@field is_guess? boolean

local desks = {}

---@type fun(operation: any, asked: table, player: any, is_guess: boolean): boolean, string?
desks.run = nil

---@type InventoryDesk
local own = { names = {}, sources = {} }
---@type table<any, InventoryDesk>
local by_player = setmetatable({}, { __mode = "k" })

---@param desk InventoryDesk
---@param name string
---@param source? InventorySource
function desks.put(desk, name, source)
    for i = #desk.names, 1, -1 do
        if desk.names[i] == name and source == nil then table.remove(desk.names, i) end
    end
    if source ~= nil and not desk.sources[name] then desk.names[#desk.names + 1] = name end
    desk.sources[name] = source
end

---@param desk InventoryDesk
---@param name any
---@return Inventory?
function desks.find(desk, name)
    local source = desk.sources[name]
    if type(source) ~= "function" then return source end
    local inv = source(desk.player)
    if type(inv) == "table" and inv.slots then return inv end
    desks.put(desk, name, nil)
end

--- Those that are still there, in order.
---@param desk InventoryDesk
---@return Inventory[]
local function inventories(desk)
    local found = {}
    for _, name in ipairs { table.unpack(desk.names) } do found[#found + 1] = desks.find(desk, name) end
    return found
end

---@param player? any
---@return InventoryDesk
function desks.of(player)
    if not net.is_server then return own end
    if not player then error("on a server, say which player it is shown to", 0) end
    if by_player[player] then return by_player[player] end
    local desk = { names = {}, sources = {}, player = player, done = 0 }
    by_player[player] = desk
    -- As one value, so that the player always knows which of their requests it has in it.
    net.show("chamfer.inventory", function()
        local shown = inventories(desk)
        return { done = desk.done, names = desk.names, inventories = shown }
    end, player)
    return desk
end

---@param desk InventoryDesk
---@param operation any
---@param request table whose `from` and `to` are names
---@return boolean, string?
local function serve(desk, operation, request)
    local asked = declared.copy(request)
    asked.shown = inventories(desk)
    asked.from, asked.to = desks.find(desk, request.from), request.to ~= nil and desks.find(desk, request.to) or nil
    if not asked.from or request.to ~= nil and not asked.to then return false, "it is not open" end
    if operation ~= "close" then return desks.run(operation, asked, desk.player, desk.is_guess or false) end
    if request.from == desk.names[1] and request.from ~= "opened" then return false, "it is the player's own" end
    desks.put(desk, request.from, nil)
    return true
end

if net.is_server then
    net.on("chamfer.inventory", function(message, player)
        if type(message) ~= "table" or type(message.asked) ~= "table" then return end
        local desk = desks.of(player)
        desk.done = math.type(message.number) == "integer" and message.number or desk.done
        serve(desk, message.operation, message.asked)
    end)
end

-- On a player's machine, the desk is what the server last showed, with the requests that are under way done on it.

---@type InventoryDesk
local guessed = { names = {}, sources = {}, is_guess = true }
local last_shown, pending, sent = nil, {}, 0

---@return InventoryDesk
local function servers_desk()
    local shown = net.shown("chamfer.inventory")
    if shown == last_shown or not shown then return guessed end
    last_shown, guessed = shown, { names = {}, sources = {}, is_guess = true }
    for i, name in ipairs(shown.names) do desks.put(guessed, name, declared.copy(shown.inventories[i])) end
    while pending[1] and pending[1].number <= shown.done do table.remove(pending, 1) end
    for _, message in ipairs(pending) do serve(guessed, message.operation, message.asked) end
    return guessed
end

--- The desk on which to look for a name.
---@param name? string
---@param player? any
---@return InventoryDesk
function desks.holding(name, player)
    if net.is_client and not own.sources[name] then return servers_desk() end
    return desks.of(player)
end

---@param operation string
---@param asked table
---@return boolean, string?
function desks.request(operation, asked)
    if net.is_server then error("requests come from players; on the server, use inventory.perform", 0) end
    local desk = desks.holding(asked.from)
    local done, reason = serve(desk, operation, asked)
    -- What is refused here is sent too, since the server may know better.
    if desk.is_guess then
        sent = sent + 1
        pending[#pending + 1] = { number = sent, operation = operation, asked = declared.copy(asked) }
        net.send("chamfer.inventory", pending[#pending])
    end
    return done, reason
end

return desks
