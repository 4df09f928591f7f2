-- Item slots on the screen, for the inventories that `inventory.show` has opened.
local inventory = require "chamfer.inventory"
local items = require "chamfer.items"
local locale = require "chamfer.locale"

---@class SlotsOptions
---@field first? integer The first slot to show; 1.
---@field last? integer The last; by default the inventory's.
---@field columns? integer By default the inventory's `width`, or up to nine.
---@field size? number|string The side of a slot, such as "3em".
---@field selected? integer The slot to mark as the one in the hand.
---@field locked? boolean Nothing can be moved, and a click only gives the slot's number.
---@field justify? "start"|"center"|"end"|"between"

---@class chamfer.slots
local slots = {}

--- What the player carries. It stays in its slot until it is put down, so nothing is lost if the screen closes.
---@type { from: string, slot: integer, item: string, count: integer, shown_at: integer, is_fresh: boolean }?
local hand

--- The picture of a stack's item, if it has an icon, a model or a material. A game may replace this function.
---@param stack Stack
---@return Image?
function slots.icon(stack)
    local item = items.get(stack.item)
    if item.icon then
        local image = assets.image(item.icon)
        return image.width <= 32 and assets.image(item.icon, { filter = "nearest" }) or image
    end
    return item.model and assets.icon(item.model) or item.material and world.icon(item.material) or nil
end

--- What is shown when the pointer or the focus rests on a stack. A game may replace this function.
---@param stack Stack
---@return string|table
function slots.tooltip(stack) return locale.text(items.get(stack.item).label) end

--- What `ui.slot` and `ui.carry` take, for a stack or for nothing.
---@param stack? Stack
---@param count? integer In place of the stack's.
---@return table
function slots.look(stack, count)
    if not stack or count == 0 then return {} end
    local item = items.get(stack.item)
    local uses = item.tool and item.tool.uses
    return {
        icon = slots.icon(stack), count = count or stack.count, text = locale.text(item.label),
        wear = uses and math.min((stack.wear or 0) / uses, 1), tooltip = slots.tooltip(stack),
    }
end

--- What the player is carrying from one slot to another, or nil.
---@return Stack?
function slots.carried()
    local source = hand and hand.shown_at >= game.frame - 1 and inventory.shown(hand.from)
    local stack = hand and source and source.slots[hand.slot]
    if hand and stack and stack.item == hand.item then return items.stack(stack, math.min(hand.count, stack.count)) end
    hand = nil
end

--- Asks for some of what is carried to be moved, and keeps what was not.
---@param to string
---@param to_slot integer
---@param count integer
local function put_down(to, to_slot, count)
    assert(hand)
    local before = assert(inventory.shown(hand.from)).slots[hand.slot]
    if not before or not inventory.request("move", { from = hand.from, slot = hand.slot, to = to, to_slot = to_slot, count = count }) then
        return
    end
    local source = inventory.shown(hand.from)
    local after = source and source.slots[hand.slot]
    if after and not items.alike(after, before) then
        -- They changed places, and the other is now in the hand's slot.
        hand = nil
        return
    end
    hand.count = hand.count - (before.count - (after and after.count or 0))
    if hand.count <= 0 then hand = nil end
end

---@param name string
---@param slot integer
---@param stack? Stack
---@param action "press"|"split"|"send"|"drop"
local function act(name, slot, stack, action)
    if hand and hand.from == name and hand.slot == slot then
        hand.count = action == "split" and hand.count - 1 or 0
        if hand.count == 0 then hand = nil end
    elseif hand then
        if action ~= "drop" or hand.is_fresh then put_down(name, slot, action == "split" and 1 or hand.count) end
    elseif stack and action == "send" then
        inventory.request("quick_move", { from = name, slot = slot })
    elseif stack and action ~= "drop" then
        local count = action == "split" and (stack.count + 1) // 2 or stack.count
        hand = { from = name, slot = slot, item = stack.item, count = count, shown_at = game.frame - 1, is_fresh = true }
        return
    end
    if hand then hand.is_fresh = false end
end

local function carry()
    local stack = slots.carried()
    if not hand or hand.shown_at == game.frame then return end
    hand.shown_at = game.frame
    local how = ui.carry(slots.look(stack))
    local from, slot = hand.from, hand.slot
    if how then hand = nil end
    if how == "outside" and stack then slots.outside(from, slot, stack.count) end
end

--- Called when a stack is let go of outside every panel. It asks for a "drop". A game may replace this function.
---@param from string
---@param slot integer
---@param count integer
function slots.outside(from, slot, count) inventory.request("drop", { from = from, slot = slot, count = count }) end

--- A grid of an inventory's slots, which tests know as "NAME 1", "NAME 2" and so on. Gives the number of one that has
--- just been pressed. If nothing is shown under the name, it adds nothing.
---@param name string
---@param options? SlotsOptions
---@return integer?
function slots.grid(name, options)
    options = options or {}
    local shown = inventory.shown(name)
    if not shown then return nil end
    local first, last = math.max(options.first or 1, 1), math.min(options.last or shown.size, shown.size)
    local columns = options.columns or shown.width or math.max(math.min(last - first + 1, 9), 1)
    local pressed, wish
    slots.carried()
    ui.grid({ id = ("%s from %d"):format(name, first), columns = columns, justify = options.justify }, function()
        for slot = first, last do
            local stack = shown.slots[slot]
            local taken = hand and hand.from == name and hand.slot == slot and hand.count or 0
            local look = slots.look(stack, stack and math.max(stack.count - taken, 0))
            look.width, look.selected = options.size, options.selected == slot
            local action = ui.slot(name .. " " .. slot, look)
            if action then pressed, wish = slot, action end
        end
    end)
    if options.locked then return wish == "press" and pressed or nil end
    if pressed then act(name, pressed, shown.slots[pressed], wish) end
    if hand and hand.from == name then carry() end
    return wish == "press" and pressed or nil
end

--- A crafting grid, and a slot "NAME result" that makes what it shows into the inventory `to`.
---@param name string
---@param to string
---@param options? SlotsOptions
function slots.crafting(name, to, options)
    local shown = inventory.shown(name)
    if not shown then return end
    ui.row({ gap = "0.75em", justify = options and options.justify }, function()
        slots.grid(name, options)
        ui.label("→", { size = "1.5em", dim = true })
        local result = require("chamfer.crafting").result(shown)
        local look = slots.look(result)
        look.width = options and options.size
        local action = ui.slot(name .. " result", look)
        if result and action and action ~= "drop" then
            inventory.request("craft", { from = name, to = to, count = action == "send" and 64 or 1 })
        end
    end)
end

return slots
