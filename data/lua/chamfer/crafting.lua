-- Recipes, and the operation "craft".
local declared = require "chamfer.declared"
local inventory = require "chamfer.inventory"
local items = require "chamfer.items"

---@class Recipe.Input
---@field gives Stack.Input
---@field shape? string[] Rows of letters, with a space for an empty slot. It fits anywhere in a grid, and mirrored.
---@field key? table<string, string> The item or "group:NAME" that each letter stands for.
---@field takes? string[] In place of a shape: items or groups, in any order. "stick 2" is two slots.
---@field at? string The kind of inventory that the grid has to be, or that has to be open.
---@field name? string By default made from what it gives and takes. A recipe replaces the one of its name.

---@class Recipe
---@field name string
---@field gives Stack
---@field parts string[] One for each slot that it takes from.
---@field rows? string[][] Of a shaped one, with "" for an empty slot.
---@field at? string

---@class chamfer.crafting
local crafting = {}

local list = declared.list("recipe")
local max_parts, max_times = 256, 1024

--- The rectangle round what is in some rows, with "" where there is nothing.
---@param cell fun(row: integer, column: integer): string?
---@param height integer
---@param width integer
---@return string[][]
local function trimmed(cell, height, width)
    local top, bottom, left, right = height + 1, 0, width + 1, 0
    for row = 1, height do
        for column = 1, width do
            if cell(row, column) then
                top, bottom, left, right = math.min(top, row), row, math.min(left, column), math.max(right, column)
            end
        end
    end
    local rows = {}
    for row = top, bottom do
        rows[#rows + 1] = {}
        for column = left, right do rows[#rows][column - left + 1] = cell(row, column) or "" end
    end
    return rows
end

---@param given Recipe.Input
---@param what string
---@return string[][]
local function rows_of(given, what)
    local letters, width = {}, 0
    for row, text in ipairs(given.shape) do
        if type(text) ~= "string" then error(("%s: each row of its shape is text"):format(what), 0) end
        letters[row] = {}
        for letter in text:gmatch(utf8.charpattern) do
            local wanted = (given.key or {})[letter]
            if letter ~= " " and type(wanted) ~= "string" then
                error(("%s: its key does not say which item '%s' stands for"):format(what, letter), 0)
            end
            table.insert(letters[row], wanted or false)
        end
        width = math.max(width, #letters[row])
    end
    return trimmed(function(row, column) return letters[row][column] end, #letters, width)
end

--- Declares a recipe, and gives its name. Where two fit a grid, the later wins.
---@param given Recipe.Input
---@return string
function crafting.recipe(given)
    declared.check("a recipe", given, {
        gives = "stack", shape = "table", key = "table", takes = "table", at = "string", name = "string",
    }, "gives")
    local recipe = { gives = items.stack(given.gives), parts = {}, at = given.at }
    local what, words = ("the recipe for '%s'"):format(recipe.gives.item), {}
    if not given.shape == not given.takes then error(what .. " needs either 'shape' or 'takes'", 0) end
    recipe.rows = given.shape and rows_of(given, what)
    for _, row in ipairs(recipe.rows or {}) do
        words[#words + 1] = table.concat(row, ",")
        for _, wanted in ipairs(row) do recipe.parts[#recipe.parts + 1] = wanted ~= "" and wanted or nil end
    end
    for _, wanted in ipairs(given.takes or {}) do
        local stack = items.stack(wanted)
        for _ = 1, math.min(stack.count, max_parts + 1) do recipe.parts[#recipe.parts + 1] = stack.item end
    end
    if #recipe.parts == 0 or #recipe.parts > max_parts then error(("%s takes 1 to %d things"):format(what, max_parts), 0) end
    if given.name then declared.claim("recipe", given.name) end
    recipe.name = given.name or ("%s=%s%s"):format(recipe.gives.item,
        recipe.rows and table.concat(words, "/") or table.concat(recipe.parts, "+"), given.at and "@" .. given.at or "")
    items.expect(recipe.gives.item, "a recipe")
    for _, part in ipairs(recipe.parts) do items.expect(part, what) end
    local sorted = table.move(recipe.parts, 1, #recipe.parts, 1, {})
    table.sort(sorted)
    declared.take("recipe from", (recipe.rows and table.concat(words, "/") or table.concat(sorted, "+")) .. (given.at and "@" .. given.at or ""))
    list.put(recipe.name, recipe)
    return recipe.name
end

--- The recipes in the order of declaring: all, or those that give an item.
---@param item? string
---@return Recipe[]
function crafting.recipes(item)
    local found = {}
    for _, name in ipairs(list.names) do
        local recipe = list.by_name[name]
        if not item or recipe.gives.item == item then found[#found + 1] = recipe end
    end
    return found
end

--- A slot for each part. Groups overlap, so a part that finds all its slots taken moves another part on.
---@param parts string[]
---@param inv Inventory
---@param only_one? boolean from each slot
---@return integer[]?
local function assign(parts, inv, only_one)
    local slots, users = {}, {}
    local function place(part, tried)
        for slot = 1, inv.size do
            local held = inv.slots[slot]
            if held and not tried[slot] and items.is(held.item, parts[part]) then
                tried[slot], users[slot] = true, users[slot] or {}
                local own = users[slot]
                for seat = #own < (only_one and 1 or held.count) and #own + 1 or 1, #own + 1 do
                    if seat > (only_one and 1 or held.count) then break end
                    if not own[seat] or place(own[seat], tried) then
                        own[seat], slots[part] = part, slot
                        return true
                    end
                end
            end
        end
    end
    for part = 1, #parts do
        if not place(part, {}) then return nil end
    end
    return slots
end

---@param wanted string[][]
---@param rows string[][]
---@param is_mirrored boolean
local function has_shape(wanted, rows, is_mirrored)
    if #wanted ~= #rows or #wanted[1] ~= #rows[1] then return false end
    for y, row in ipairs(rows) do
        for x, item in ipairs(row) do
            local part = wanted[y][is_mirrored and #row + 1 - x or x]
            if (item == "") ~= (part == "") or not items.is(item, part) then return false end
        end
    end
    return true
end

--- What a grid would make, and by which recipe; or nil. A grid is an inventory with a `width`.
---@param grid? Inventory
---@return Stack?
---@return Recipe?
function crafting.result(grid)
    if not grid or next(grid.slots) == nil then return nil end
    local width, filled = grid.width or math.ceil(math.sqrt(grid.size)), 0
    for _ in pairs(grid.slots) do filled = filled + 1 end
    local rows = trimmed(function(row, column)
        local held = grid.slots[(row - 1) * width + column]
        return held and held.item
    end, (grid.size - 1) // width + 1, width)
    for i = #list.names, 1, -1 do
        local recipe = list.by_name[list.names[i]]
        if #recipe.parts == filled and (recipe.at or grid.kind) == grid.kind then
            local fits = recipe.rows and (has_shape(recipe.rows, rows, false) or has_shape(recipe.rows, rows, true))
            if fits or not recipe.rows and assign(recipe.parts, grid, true) then return items.stack(recipe.gives), recipe end
        end
    end
end

--- Whether an inventory holds all that a recipe takes, wherever in it.
---@param recipe Recipe
---@param inv Inventory
---@return boolean
function crafting.can_make(recipe, inv) return assign(recipe.parts, inv) ~= nil end

--- By a recipe's name, or the first for an item that can be made here.
---@param asked table
---@return Recipe?
local function chosen(asked)
    local named = list.by_name[asked.recipe]
    for _, recipe in ipairs(named and { named } or type(asked.recipe) == "string" and crafting.recipes(asked.recipe) or {}) do
        local is_here = not recipe.at or not asked.shown
        for _, inv in ipairs(asked.shown or {}) do is_here = is_here or inv.kind == recipe.at end
        if is_here and crafting.can_make(recipe, asked.from) then return recipe end
    end
end

---@param asked table
---@param recipe Recipe
---@return boolean, string?
local function make_once(asked, recipe, player)
    local from, left_over = asked.from, {}
    local slots = assign(recipe.parts, from, asked.recipe == nil)
    if not slots then return false, "there is no recipe for this" end
    for _, slot in ipairs(slots) do
        local taken = inventory.take(from, slot, 1) --[[@as Stack]]
        if not inventory.allows(from, "gives", slot, taken, player) then return false, "it cannot be taken" end
        local leaves = items.get(taken.item).leaves
        if leaves and not from.slots[slot] then inventory.set(from, slot, leaves) else left_over[#left_over + 1] = leaves end
    end
    if inventory.offer(asked.to, recipe.gives, player, asked.to_slot) then return false, "there is no room for it" end
    for _, name in ipairs(left_over) do
        if inventory.offer(asked.to, items.stack(name), player) then return false, "there is no room for it" end
    end
    return true
end

inventory.operation("craft", function(asked, player)
    local is_grid = asked.recipe == nil
    if is_grid and asked.to == asked.from and asked.shown then asked.to = asked.shown[1] end
    local recipe
    if is_grid then recipe = select(2, crafting.result(asked.from)) else recipe = chosen(asked) end
    if not recipe then return false, "there is no recipe for this" end
    for time = 1, math.min(asked.count or 1, max_times) do
        if is_grid and select(2, crafting.result(asked.from)) ~= recipe then break end
        local made, reason = inventory.atomically(function() return make_once(asked, recipe, player) end)
        if not made then return time > 1, time == 1 and reason or nil end
    end
    return true
end)

return crafting
