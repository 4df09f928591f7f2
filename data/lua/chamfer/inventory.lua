-- Slots that hold stacks, and all that a player can ask to have done with them.
local declared = require "chamfer.declared"
local desks = require "chamfer.desks"
local items = require "chamfer.items"

--- Plain data, which can lie in cell data, `world.state`, a script's fields or `player.data`.
---@class Inventory
---@field size integer
---@field slots table<integer, Stack?> From 1 to `size`, with nil where one is empty.
---@field width? integer Slots in a row, for a crafting grid and for showing it.
---@field kind? string Names the rules that `inventory.kind` gave.
---@field cell? vec3 Where it is, if it is a container's.

--- Rules for what players do with an inventory. `player` is nil in a game with no server.
---@class InventoryRules
---@field accepts? fun(inventory: Inventory, slot: integer, stack: Stack, player: any): any Whether it may go there.
---@field gives? fun(inventory: Inventory, slot: integer, stack: Stack, player: any): any Whether it may be taken.
---@field opens? fun(inventory: Inventory, player: any): any Whether a container may be opened, and stay so.
---@field changed? fun(inventory: Inventory, player: any) After an operation. An error undoes that.

--- An inventory, or a function that finds it each time and gives nil once it is gone.
---@alias InventorySource Inventory|fun(player: any): Inventory?

--- What an operation is to do. `from` and `to` are inventories for `perform`, and their shown names for `request`.
---@class InventoryRequest
---@field from Inventory|string
---@field slot? integer
---@field to? Inventory|string By default `from`.
---@field to_slot? integer
---@field count? integer By default the whole stack; for "craft", how many times at most.
---@field item? string Refuses it unless the slot holds this. `request` fills it in.
---@field recipe? string For "craft": takes this recipe's parts from anywhere in `from`, which is then no grid.
---@field toward? vec3 For "drop": the way to throw it.

---@alias InventoryOperation "move"|"split"|"merge"|"swap"|"quick_move"|"craft"|"drop"|string

---@class chamfer.inventory
local inventory = {}

local max_slots = 4096

-- Changing things whole or not at all

---@type { before: table<Inventory, table>, touched: Inventory[], undo: fun()[] }[]
local changes = {}

---@param inv any
local function check(inv)
    if type(inv) ~= "table" or type(inv.slots) ~= "table" then
        error(("expected an inventory, but got %s; make one with inventory.new"):format(inv), 0)
    end
end

---@param inv Inventory
local function touch(inv)
    for _, change in ipairs(changes) do
        if not change.before[inv] then
            change.before[inv], change.touched[#change.touched + 1] = declared.copy(inv.slots), inv
        end
    end
end

--- Calls a function. If that raises an error or gives false, every inventory that it changed through this module is
--- as it was, and the error or the results are passed on.
---@param action fun(): any, any
---@return any, any
function inventory.atomically(action)
    local change = { before = {}, touched = {}, undo = {} }
    changes[#changes + 1] = change
    local ok, result, reason = pcall(action)
    changes[#changes] = nil
    if ok and result ~= false then
        for _, undo in ipairs(change.undo) do inventory.if_undone(undo) end
        return result, reason
    end
    for _, inv in ipairs(change.touched) do inv.slots = change.before[inv] end
    for i = #change.undo, 1, -1 do change.undo[i]() end
    if not ok then error(result, 0) end
    return false, reason
end

--- Inside `atomically` or an operation: how to take back something else that has been done.
---@param undo fun()
function inventory.if_undone(undo)
    if changes[1] then table.insert(changes[#changes].undo, undo) end
end

-- What a game does itself, which no rules stand against

---@param size integer
---@param options? { width?: integer, kind?: string }
---@return Inventory
function inventory.new(size, options)
    if not declared.is_count(size) or size > max_slots then
        error(("an inventory has 1 to %d slots, not %s"):format(max_slots, size), 0)
    end
    options = options or {}
    declared.check("an inventory", options, { width = "count", kind = "string" })
    return { size = math.floor(size), slots = {}, width = options.width, kind = options.kind }
end

--- Replaces what a slot holds; nil empties it.
---@param inv Inventory
---@param slot integer
---@param stack? Stack.Input
function inventory.set(inv, slot, stack)
    check(inv)
    if not declared.is_count(slot) or slot > inv.size then
        error(("there is no slot %s; give 1 to %d"):format(slot, inv.size), 0)
    end
    touch(inv)
    inv.slots[slot] = stack and items.stack(stack)
end

---@param stack Stack
---@param count integer
---@return Stack?
local function counted(stack, count) return count > 0 and items.stack(stack, count) or nil end

--- How many of a stack a slot has room for.
---@param inv Inventory
---@param slot integer
---@param stack Stack
---@return integer
local function room(inv, slot, stack)
    local held, most = inv.slots[slot], items.get(stack.item).stack
    if not held then return most end
    return items.alike(held, stack) and math.max(most - held.count, 0) or 0
end

---@param inv Inventory
---@param stack Stack
---@param allows? fun(slot: integer): any
---@return integer left
local function pour(inv, stack, allows)
    local left = stack.count
    for pass = 1, 2 do
        for slot = 1, inv.size do
            if left == 0 then return 0 end
            local held = inv.slots[slot]
            local moved = (pass == 1) == (held ~= nil) and math.min(left, room(inv, slot, stack)) or 0
            if moved > 0 and (not allows or allows(slot)) then
                inventory.set(inv, slot, counted(stack, moved + (held and held.count or 0)))
                left = left - moved
            end
        end
    end
    return left
end

--- Puts a stack onto like ones and then into empty slots. Gives what did not fit, or nil.
---@param inv Inventory
---@param stack Stack.Input
---@param count? integer In place of the stack's own.
---@return Stack?
function inventory.add(inv, stack, count)
    check(inv)
    local whole = items.stack(stack, count)
    if items.get(whole.item).unknown then items.expect(whole.item, "inventory.add") end
    return counted(whole, pour(inv, whole))
end

--- Whether all of a stack would fit.
---@param inv Inventory
---@param stack Stack.Input
---@param count? integer In place of the stack's own.
---@return boolean
function inventory.fits(inv, stack, count)
    check(inv)
    local whole, total = items.stack(stack, count), 0
    for slot = 1, inv.size do total = total + room(inv, slot, whole) end
    return total >= whole.count
end

--- How many it holds of an item or a "group:NAME", or of everything.
---@param inv Inventory
---@param wanted? string
---@return integer
function inventory.count(inv, wanted)
    check(inv)
    local total = 0
    for _, stack in pairs(inv.slots) do
        if not wanted or items.is(stack.item, wanted) then total = total + stack.count end
    end
    return total
end

--- Takes up to so many out of a slot, by default all, and gives them.
---@param inv Inventory
---@param slot integer
---@param count? integer
---@return Stack?
function inventory.take(inv, slot, count)
    check(inv)
    local held = inv.slots[slot]
    if not held then return nil end
    local taken = items.stack(held, math.min(count or held.count, held.count))
    inventory.set(inv, slot, counted(held, held.count - taken.count))
    return taken
end

--- Takes out such as "stone 5" or "group:wood 2", from the last slots first. If there are too few, it takes none.
---@param inv Inventory
---@param stack Stack.Input
---@param count? integer In place of the stack's own.
---@return boolean
function inventory.remove(inv, stack, count)
    local wanted = items.stack(stack, count)
    local left = wanted.count
    if inventory.count(inv, wanted.item) < left then return false end
    for slot = inv.size, 1, -1 do
        local held = inv.slots[slot]
        if left > 0 and held and items.is(held.item, wanted.item) then
            left = left - inventory.take(inv, slot, left).count
        end
    end
    return true
end

-- What players do

---@type table<string, InventoryRules>
local kinds = {}

--- Gives the rules for the inventories whose `kind` is this name, in place of any earlier ones.
---@param name string
---@param rules InventoryRules
function inventory.kind(name, rules)
    declared.check("a kind of inventory", rules, {
        accepts = "function", gives = "function", opens = "function", changed = "function",
    })
    declared.claim("kind of inventory", name)
    kinds[name] = rules
end

--- Whether an inventory's rules let a player put a stack into a slot ("accepts"), or take it out ("gives").
---@param inv Inventory
---@param rule "accepts"|"gives"
---@param slot integer
---@param stack Stack
---@param player? any
---@return boolean
function inventory.allows(inv, rule, slot, stack, player)
    local test = kinds[inv.kind] and kinds[inv.kind][rule]
    return not test or not not test(inv, slot, items.stack(stack), player)
end

--- Like `add`, but only into the slots that accept it from this player, or into one of them.
---@param inv Inventory
---@param stack Stack
---@param player? any
---@param only? integer
---@return Stack?
function inventory.offer(inv, stack, player, only)
    return counted(stack, pour(inv, stack, function(slot)
        return slot == (only or slot) and inventory.allows(inv, "accepts", slot, stack, player)
    end))
end

--- The part of a slot's stack that a request is about, if the player may take it.
---@param asked table
---@param player? any
---@return Stack? stack
---@return string? reason
function inventory.asked_for(asked, player)
    local held = asked.from.slots[asked.slot]
    if not held or held.item ~= (asked.item or held.item) then return nil, "it is gone" end
    local stack = items.stack(held, math.min(asked.count or held.count, held.count))
    if not inventory.allows(asked.from, "gives", asked.slot, stack, player) then return nil, "it cannot be taken" end
    return stack
end

---@type table<string, fun(asked: table, player: any, is_guess: boolean): boolean, string?>
local operations = {}

--- Adds an operation, or replaces one. It gets a request whose inventories, slots and count have been checked, with a
--- list `shown` of all that the player has open; any other field is as the player sent it. It gives true, or false and a
--- reason. With `is_guess`, a player's machine is trying it on copies: change nothing else then.
---@param name string
---@param action fun(asked: table, player: any, is_guess: boolean): boolean, string?
function inventory.operation(name, action)
    declared.take("inventory operation", name)
    operations[name] = action
end

---@param asked table
---@return boolean
local function has_two_slots(asked)
    return asked.to_slot ~= nil and not (asked.from == asked.to and asked.slot == asked.to_slot)
end

function operations.merge(asked, player)
    local stack, reason = inventory.asked_for(asked, player)
    if not stack then return false, reason end
    if asked.to_slot and not has_two_slots(asked) then return false, "it is there already" end
    local left = pour(asked.to, stack, function(slot)
        if slot ~= (asked.to_slot or slot) or asked.from == asked.to and slot == asked.slot then return false end
        return inventory.allows(asked.to, "accepts", slot, stack, player)
    end)
    if left == stack.count then return false, "there is no room for it" end
    inventory.take(asked.from, asked.slot, stack.count - left)
    return true
end

function operations.swap(asked, player)
    if not has_two_slots(asked) then return false, "it takes two slots" end
    asked.count = nil
    local going, reason = inventory.asked_for(asked, player)
    if not going then return false, reason end
    local from, to, coming = asked.from, asked.to, asked.to.slots[asked.to_slot]
    local is_allowed = inventory.allows(to, "accepts", asked.to_slot, going, player) and (not coming
        or inventory.allows(to, "gives", asked.to_slot, coming, player)
        and inventory.allows(from, "accepts", asked.slot, coming, player))
    if not is_allowed then return false, "there is no room for it" end
    inventory.set(from, asked.slot, coming)
    inventory.set(to, asked.to_slot, going)
    return true
end

function operations.move(asked, player, is_guess)
    local held, there = asked.from.slots[asked.slot], asked.to.slots[asked.to_slot]
    local swaps = held and there and (asked.count or held.count) >= held.count and not items.alike(held, there)
    return operations[swaps and "swap" or "merge"](asked, player, is_guess)
end

function operations.split(asked, player, is_guess)
    local held = asked.from.slots[asked.slot]
    asked.count = asked.count or held and (held.count + 1) // 2
    for slot = 1, asked.to.size do
        if asked.to_slot or not held then break end
        local is_free = not asked.to.slots[slot] and inventory.allows(asked.to, "accepts", slot, held, player)
        asked.to_slot = is_free and slot or nil
    end
    if held and not asked.to_slot then return false, "there is no room for it" end
    return operations.merge(asked, player, is_guess)
end

function operations.quick_move(asked, player, is_guess)
    asked.to_slot = nil
    local moved, reason, targets = false, "there is no room for it", {}
    -- From the player's own to the latest that was shown, and from all others to the player's own.
    for _, other in ipairs(asked.to == asked.from and asked.shown or {}) do
        if other ~= asked.from then table.insert(targets, asked.shown[1] == asked.from and 1 or #targets + 1, other) end
    end
    for _, to in ipairs(targets[1] and targets or { asked.to }) do
        asked.to = to
        local ok, why = operations.merge(asked, player, is_guess)
        if ok then moved = true elseif why then reason = why end
        if not asked.from.slots[asked.slot] or ok and asked.count then break end
    end
    return moved, not moved and reason or nil
end

local homes = { craft = "chamfer.crafting", drop = "chamfer.drops" }

---@param name any
---@return function?
local function operation_named(name)
    if not operations[name] and homes[name] then require(homes[name]) end
    return operations[name]
end

---@param name string
---@param asked table a copy, whose `from` and `to` are inventories
---@param player any
---@param is_guess boolean
---@return boolean, string?
local function run(name, asked, player, is_guess)
    local action = operation_named(name)
    if not action then return false, "there is no such operation" end
    asked.to = asked.to or asked.from
    for key, most in pairs { slot = asked.from.size, to_slot = asked.to.size, count = 1e9 } do
        local value = asked[key]
        if value ~= nil and not (declared.is_count(value) and value <= most) then return false, "there is no such " .. key end
        asked[key] = value and math.floor(value)
    end
    return inventory.atomically(function()
        local change = changes[#changes]
        touch(asked.from)
        touch(asked.to)
        local ok, reason = action(asked, player, is_guess)
        if not ok then return false, reason end
        -- Those that a handler changes in its turn are told too.
        for _, inv in ipairs(is_guess and {} or change.touched) do
            local tell = kinds[inv.kind] and kinds[inv.kind].changed
            if tell and not declared.equal(inv.slots, change.before[inv]) then tell(inv, player) end
        end
        return true
    end)
end

---@param operation InventoryOperation
---@param asked InventoryRequest
---@return table
local function own_copy(operation, asked)
    if not operation_named(operation) then error(("there is no inventory operation '%s'"):format(operation), 0) end
    if type(asked) ~= "table" or asked.from == nil then error("a request is a table with at least 'from'", 0) end
    local copy = {}
    for key, value in pairs(asked) do copy[key] = value end
    return copy
end

--- Does an operation on inventories, by their rules: all of it or, with false and a reason, nothing.
---@param operation InventoryOperation
---@param asked InventoryRequest
---@param player? any
---@return boolean done
---@return string? reason
function inventory.perform(operation, asked, player)
    local copy = own_copy(operation, asked)
    check(copy.from)
    check(copy.to or copy.from)
    return run(operation, copy, player, false)
end

-- Showing inventories to players

desks.run = run

--- Lets a player see and use an inventory under a name, until it is shown as nil. The first that is shown is the
--- player's own: what they dig and pick up goes there.
---@param name string
---@param source? InventorySource
---@param player? any Only on a server.
function inventory.show(name, source, player)
    if type(name) ~= "string" then error("an inventory is shown under a name: inventory.show(name, inventory)", 0) end
    if source ~= nil and type(source) ~= "function" then check(source) end
    desks.put(desks.of(player), name, source)
end

--- What is shown under a name, by default the player's own; or nil. Ask each time. A player's machine has only a copy.
---@param name? string
---@param player? any Only on a server.
---@return Inventory?
function inventory.shown(name, player)
    local desk = desks.holding(name, player)
    return desks.find(desk, name or desk.names[1])
end

--- A player's wish for an operation on what is shown, by those names. With a server, the result is a guess that shows at
--- once, and the server has the last word.
---@param operation InventoryOperation
---@param asked InventoryRequest
---@return boolean done
---@return string? reason
function inventory.request(operation, asked)
    local copy = own_copy(operation, asked)
    if type(copy.from) ~= "string" then error("a request names inventories as they are shown; or use perform", 0) end
    local from = inventory.shown(copy.from)
    copy.item = copy.item or from and from.slots[copy.slot] and from.slots[copy.slot].item
    return desks.request(operation, copy)
end

local containers = declared.list("container")

--- Gives each cell of a material an inventory, under the key "inventory" of its data, which players can `open`.
---@param material string
---@param size integer
---@param options? { width?: integer, kind?: string }
function inventory.container(material, size, options)
    declared.claim("container", material)
    items.expect(material, "inventory.container")
    containers.put(material, inventory.new(size, options))
end

---@param material string
---@return boolean
function inventory.is_container(material) return containers.by_name[material] ~= nil end

--- The inventory of a container's cell, which is made now if it has none yet; nil for any other cell.
---@param x number
---@param y number
---@param z number
---@return Inventory?
function inventory.contents(x, y, z)
    local cell = world.get(x, y, z)
    local empty = cell and (containers.by_name[cell.a] or containers.by_name[cell.b])
    if not empty then return nil end
    local data = world.data(x, y, z)
    data.inventory = data.inventory or empty
    data.inventory.cell = vec3(x, y, z):floor()
    return data.inventory
end

---@param at any
local function open(at, player)
    if getmetatable(at) ~= "vec3" or player and not player:can_reach(at:unpack()) then return false end
    local find = inventory.at(at:unpack())
    -- Asked each time, since it may be locked while it is open.
    local function source()
        local inv = find(player)
        local allows = inv and kinds[inv.kind] and kinds[inv.kind].opens
        return (not allows or allows(inv, player)) and inv or nil
    end
    if not inventory.contents(at:unpack()) or not source() then return false end
    inventory.show("opened", source, player)
    return true
end

--- A player's wish to have the container in a cell shown as "opened". False if there is none; nil with a server, which
--- answers later.
---@param x number
---@param y number
---@param z number
---@return boolean?
function inventory.open(x, y, z)
    if net.is_client then return net.send("chamfer.inventory.open", vec3(x, y, z)) end
    return open(vec3(x, y, z))
end

--- A player's wish to be done with what is shown under a name ("opened").
---@param name? string
function inventory.close(name) desks.request("close", { from = name or "opened" }) end

if net.is_server then net.on("chamfer.inventory.open", open) end

--- For `show`: the inventory in a cell's data, under a key ("inventory"), for as long as it is there and in reach.
---@param x number
---@param y number
---@param z number
---@param key? string
---@return fun(player: any): Inventory?
function inventory.at(x, y, z, key)
    return function(player)
        if player and not player:can_reach(x, y, z) then return nil end
        return world.data(x, y, z)[key or "inventory"]
    end
end

--- For `show`: the inventory in a field ("inventory") of an entity's script, for as long as it is there and in reach.
---@param entity Entity
---@param field? string
---@return fun(player: any): Inventory?
function inventory.of(entity, field)
    return function(player)
        if not entity.alive or player and not player:can_reach(entity:world_position():unpack()) then return nil end
        return entity.script and entity.script[field or "inventory"]
    end
end

return inventory
