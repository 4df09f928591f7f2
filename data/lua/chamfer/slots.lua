-- Item slots on the screen, for the inventories that `inventory.show` has opened.
local inventory = require "chamfer.inventory"
local items = require "chamfer.items"
local locale = require "chamfer.locale"
-- These fetch the server's recipes, which a screen should have by the time that it opens.
if net.is_client then
    require "chamfer.crafting"
    require "chamfer.smelting"
end

---@class SlotsOptions
---@field first? integer The first slot to show; 1.
---@field last? integer The last; by default the inventory's.
---@field columns? integer By default the inventory's `width`, or up to nine.
---@field size? number|string The side of a slot, such as "3em".
---@field selected? integer The slot to mark as the one in the hand.
---@field locked? boolean Nothing can be moved, and a click only gives the slot's number.
---@field to? string Where a stack is sent across to; by default to all else that is shown.
---@field justify? "start"|"center"|"end"|"between"

---@class SlotsScreen
---@field marked? string[] Items whose recipes come first and stand out, as those that a quest asks for.
---@field crafted? fun(recipe: Recipe) Called when the player makes one of the recipes, as for a sound.
---@field bag? string The name of the player's own inventory; "bag".
---@field other? string The name of what is open beside it; "opened".
---@field title? string|table By default the label of the container's material, "Crafting" or "Inventory".
---@field grid? string The name of a crafting grid of the player's own, for when nothing else is open.
---@field recipes? boolean Adds the list of recipes.
---@field hotbar? integer So many of the first slots stand apart, in a row below the rest.
---@field key? string An action that closes it, as "cancel" does.

---@class chamfer.slots
---@field machines table<string, fun(name: string, options: SlotsOptions)> How `screen` draws an inventory of a `kind`.
local slots = { machines = {} }

--- What the player carries. It stays in its slot until it is put down, so nothing is lost if the screen closes.
---@type { from: string, slot: integer, item: string, count: integer, shown_at: integer, is_fresh: boolean }?
local hand

--- In the player's language. One that is only the item's name gets a capital.
---@param name string
---@return string
local function label_of(name)
    local words = locale.text(items.get(name).label)
    return name:gsub("_", " "):sub(-#words) == words and words:gsub("^%l", string.upper) or words
end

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
function slots.tooltip(stack)
    local item = items.get(stack.item)
    local uses = item.tool and item.tool.uses
    if not uses then return label_of(item.name) end
    return { label_of(item.name), "\n", { text = ("%d / %d"):format(uses - (stack.wear or 0), uses), color = ui.theme.accent } }
end

--- What `ui.slot` and `ui.carry` take, for a stack or for nothing.
---@param stack? Stack
---@param count? integer In place of the stack's.
---@return table
function slots.look(stack, count)
    if not stack or count == 0 then return {} end
    local item = items.get(stack.item)
    local uses = item.tool and item.tool.uses
    return {
        icon = slots.icon(stack), count = count or stack.count, text = label_of(item.name),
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
---@param to? string
local function act(name, slot, stack, action, to)
    if hand and hand.from == name and hand.slot == slot then
        hand.count = action == "split" and hand.count - 1 or 0
        if hand.count == 0 then hand = nil end
    elseif hand then
        if action ~= "drop" or hand.is_fresh then put_down(name, slot, action == "split" and 1 or hand.count) end
    elseif stack and action == "send" then
        inventory.request("quick_move", { from = name, slot = slot, to = to })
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
    if pressed then act(name, pressed, shown.slots[pressed], wish, options.to) end
    if hand and hand.from == name then carry() end
    return wish == "press" and pressed or nil
end

--- Sending a result across makes as much as a slot holds.
---@param action string
---@param result Stack
---@return integer
local function times_for(action, result)
    return action == "send" and math.max(items.get(result.item).stack // result.count, 1) or 1
end

--- A crafting grid, and a slot "NAME result" that makes what it shows into the inventory `to`.
---@param name string
---@param to string
---@param options? SlotsOptions
function slots.crafting(name, to, options)
    local shown = inventory.shown(name)
    if not shown then return end
    ui.row({ gap = "0.75em", justify = options and options.justify }, function()
        slots.grid(name, { size = options and options.size, to = to, columns = shown.width or math.ceil(math.sqrt(shown.size)) })
        ui.label("→", { size = "1.5em", dim = true })
        local result = require("chamfer.crafting").result(shown)
        local look = slots.look(result)
        look.width = options and options.size
        local action = ui.slot(name .. " result", look)
        if result and action and action ~= "drop" then
            inventory.request("craft", { from = name, to = to, count = times_for(action, result) })
        end
    end)
end

--- A furnace of `chamfer.smelting`: what is smelted over its fire and fuel, how far that has come, and the result.
---@param name string
---@param options? SlotsOptions
function slots.furnace(name, options)
    local furnace = inventory.shown(name) --[[@as Furnace?]]
    if not furnace then return end
    options = options or {}
    local function one(slot) slots.grid(name, { first = slot, last = slot, columns = 1, size = options.size, to = options.to }) end
    ui.row({ gap = "0.9em", justify = options.justify }, function()
        ui.column({ gap = "0.3em" }, function()
            one(1)
            ui.bar(furnace.fire or 0, { id = name .. " fire", width = options.size or "2.75em", color = { 1, 0.42, 0.16 } })
            one(2)
        end)
        ui.bar(furnace.progress or 0, { id = name .. " progress", width = "4.5em" })
        one(3)
    end)
end

slots.machines.furnace = slots.furnace

--- What a recipe takes, and how much of each is at hand.
---@param recipe Recipe
---@param from Inventory
---@return table
local function parts_of(recipe, from)
    ---@type any[], table<string, integer?>
    local words, counts = { label_of(recipe.gives.item) }, {}
    for _, part in ipairs(recipe.parts) do counts[part] = (counts[part] or 0) + 1 end
    for _, part in ipairs(recipe.parts) do
        if counts[part] then
            local group, has = part:match("^group:(.*)"), inventory.count(from, part)
            words[#words + 1] = "\n"
            words[#words + 1] = { icon = not group and slots.icon { item = part, count = 1 } or nil }
            words[#words + 1] = {
                text = ("%s%d × %s"):format(group and "" or " ", counts[part], group and locale.text(group) or label_of(part)),
                color = has < counts[part] and { 0.95, 0.4, 0.35 } or nil,
            }
            counts[part] = nil
        end
    end
    return words
end

--- The order of each list of recipes. It is kept while the list shows, so that no slot moves from under the pointer.
---@type table<string, { shown_at: integer, ranks: table<string, integer> }?>
local recipe_orders = {}

--- A slot "recipe ITEM" for each recipe, which makes it from what is anywhere in an inventory. Those that cannot be made
--- are dim. `at` adds the recipes that need that kind of inventory to be open, and those for the `marked` items come first.
--- Next come those that could be made when the list appeared.
---@param from string
---@param options? { at?: string, columns?: integer, size?: number|string, marked?: string[], crafted?: fun(recipe: Recipe) }
function slots.recipes(from, options)
    local shown, crafting = inventory.shown(from), require "chamfer.crafting"
    if not shown then return end
    options = options or {}
    local marked, recipes = {}, crafting.recipes()
    for _, item in ipairs(options.marked or {}) do marked[item] = true end
    local key = from .. " at " .. (options.at or "")
    local order = recipe_orders[key]
    local ranks = order and order.shown_at >= game.frame - 1 and order.ranks or {}
    recipe_orders[key] = { shown_at = game.frame, ranks = ranks }
    for i, recipe in ipairs(recipes) do
        ranks[recipe.name] = ranks[recipe.name]
            or i + #recipes * ((marked[recipe.gives.item] and 0 or 2) + (crafting.can_make(recipe, shown) and 0 or 1))
    end
    table.sort(recipes, function(a, b) return ranks[a.name] < ranks[b.name] end)
    ui.grid({ id = "recipes", columns = options.columns }, function()
        for _, recipe in ipairs(recipes) do
            if not recipe.at or recipe.at == options.at then
                local look = slots.look(recipe.gives)
                look.width, look.dim, look.tooltip = options.size, not crafting.can_make(recipe, shown), parts_of(recipe, shown)
                look.selected = marked[recipe.gives.item]
                local action = ui.slot("recipe " .. recipe.gives.item, look)
                if action and action ~= "drop" and not look.dim then
                    local is_made = inventory.request("craft", { from = from, recipe = recipe.name, count = times_for(action, recipe.gives) })
                    if is_made and options.crafted then options.crafted(recipe) end
                end
            end
        end
    end)
end

---@type { slot?: integer, item?: string, since: number }
local named = { since = 0 }

--- The first slots of an inventory at the bottom of the screen, with the name of what has just been taken in hand. The
--- wheel, the keys 1 to 9, the shoulder buttons and a click choose among them. Gives the one that is chosen.
---@param name string
---@param selected? integer
---@param options? { count?: integer, size?: number|string, above?: fun() } `count` is 9; `above` adds widgets over it.
---@return integer
function slots.hotbar(name, selected, options)
    options, selected = options or {}, selected or 1
    local shown = inventory.shown(name)
    if not shown then return selected end
    local count = math.min(options.count or 9, shown.size)
    for control, step in pairs { wheel_down = 1, pad_right_shoulder = 1, wheel_up = -1, pad_left_shoulder = -1 } do
        if input.pressed(control) then selected = selected + step end
    end
    for slot = 1, math.min(count, 10) do selected = input.pressed(tostring(slot % 10)) and slot or selected end
    selected = (selected - 1) % count + 1
    local item = shown.slots[selected] and shown.slots[selected].item
    if named.slot ~= selected or named.item ~= item then named = { slot = selected, item = item, since = game.time } end
    local fade = item and math.min(math.max((2.5 - game.time + named.since) * 2, 0), 1) or 0
    ui.hud({ id = "hotbar", anchor = "bottom", gap = "0.3em" }, function()
        ui.label(fade > 0 and label_of(item --[[@as string]]) or "",
            { align = "center", heading = true, color = { 1, 1, 1, fade }, shadow = { 0, 0, 0, 0.75 } })
        if options.above then options.above() end
        ui.row({ justify = "center" }, function()
            ui.column({ background = ui.theme.panel, padding = "0.25em" }, function()
                selected = slots.grid(name, { last = count, columns = count, size = options.size, selected = selected, locked = true })
                    or selected
            end)
        end)
    end)
    return selected
end

---@param words string
local function heading(words) ui.label(locale.text(words), { heading = true, dim = true, size = "0.8125em" }) end

---@param other? Inventory
---@param usual string
---@return string
local function title_for(other, usual)
    local cell = other and other.cell and world.get(other.cell:unpack())
    local material = cell and (cell.b and inventory.is_container(cell.b) and cell.b or cell.a or cell.b)
    return material and label_of(material) or locale.text(usual)
end

---@type integer?
local screen_shown_at

--- A dialog of the player's inventory under whatever is open: one of `machines`, a crafting grid (one that is as wide as it is
--- high, and whose `kind` a recipe is `at`), or a chest. Gives true when the player closes it, which closes that too.
---@param options? SlotsScreen
---@return boolean
function slots.screen(options)
    options = options or {}
    local own_name, other_name = options.bag or "bag", options.other or "opened"
    local own, other = inventory.shown(own_name), inventory.shown(other_name)
    if not own then return false end
    local is_bench, apart = false, math.min(options.hotbar or 0, own.size)
    for _, recipe in ipairs(other and other.kind and require("chamfer.crafting").recipes() or {}) do
        is_bench = is_bench or other ~= nil and recipe.at == other.kind
    end
    local machine = other and slots.machines[other.kind]
    local is_square = other and not machine and other.size == (other.width or 0) ^ 2
    local grid = is_bench and is_square and other_name or not other and inventory.shown(options.grid or "") and options.grid or nil
    local function draw_inventories()
        if grid then
            slots.crafting(grid, own_name, { justify = "center" })
        elseif other then
            (machine or slots.grid)(other_name, { justify = "center", to = own_name })
        end
        if other or grid then heading "Inventory" end
        local columns, to = own.width or (apart > 0 and apart or nil), other and other_name or grid or own_name
        if apart < own.size then slots.grid(own_name, { first = apart + 1, columns = columns, to = to }) end
        if apart > 0 then slots.grid(own_name, { last = apart, columns = columns, to = to }) end
    end
    -- The press that has opened it must not close it.
    local was_shown, is_closed = screen_shown_at == game.frame - 1, false
    screen_shown_at = game.frame
    is_closed = ui.dialog({ id = "slots", title = options.title or title_for(other, grid and "Crafting" or "Inventory") }, function()
        is_closed = was_shown and options.key ~= nil and ui.pressed(options.key)
        ui.row({ gap = "0.75em", align = "stretch" }, function()
            ui.column({ gap = "0.6em" }, draw_inventories)
            if not options.recipes or other and not is_bench then return end
            ui.separator()
            ui.column({ gap = "0.6em" }, function()
                heading "Recipes"
                ui.scroll({ width = "12.75em", height = "fill" }, function()
                    slots.recipes(own_name, { at = other and other.kind, columns = 4, marked = options.marked, crafted = options.crafted })
                end)
            end)
        end)
    end) or is_closed
    if is_closed and other then inventory.close(other_name) end
    return is_closed
end

return slots
