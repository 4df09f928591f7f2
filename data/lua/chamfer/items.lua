-- What can be carried. Every material is an item of the same name until one is declared in its place.
local declared = require "chamfer.declared"

---@class ItemTool
---@field kind string What it is for, such as "pick".
---@field speed? number How many times quicker than a hand it digs; 2.
---@field level? integer Materials may ask for a least one; 1.
---@field uses? integer After so many it breaks. By default it never does.

---@class Item.Input
---@field name string
---@field label? string For people; by default the name.
---@field stack? integer The most in one slot; 64, or 1 for a tool.
---@field icon? string The path of an image.
---@field model? string The path of a model.
---@field material? string What it places and looks like; by default the material of its name, if there is one.
---@field groups? string[] A recipe's "group:wood" takes any item that has "wood" here.
---@field tool? ItemTool
---@field fuel? number Seconds that it burns for.
---@field leaves? string The item that is left when it is used up in a recipe or a fire, such as a bucket.
---@field data? any Whatever the game wants to know about it.

---@class Item: Item.Input
---@field label string
---@field stack integer
---@field groups string[]
---@field unknown? boolean Nothing declares it any more. Its stacks are kept, and can be moved.

--- Some of one item. Treat it as a value: the stock modules replace a stack instead of changing it.
---@class Stack
---@field item string
---@field count integer
---@field wear? integer How many of a tool's uses are spent.
---@field data? any The game's own. Stacks join only if it is equal.

--- A stack, or text such as "stone" or "stone 5".
---@alias Stack.Input string|{ item: string, count?: integer, wear?: integer, data?: any }

---@class chamfer.items
local items = {}

---@type table<string, Item>
local implied = {}
local list = declared.list("item", function() implied = {} end)
local fields = {
    name = "string", label = "string", stack = "count", icon = "string", model = "string", material = "string",
    groups = "table", tool = "table", fuel = "number", leaves = "string", data = "any",
}
local tool_fields = { kind = "string", speed = "number", level = "number", uses = "count" }

---@param name string
---@return boolean
local function is_material(name) return (pcall(world.code, name)) end

---@type table<string, true?>
local expected = {}

--- Warns, once and in the next step, if nothing has by then declared an item or a "group:NAME". It is no error, since
--- that may be of a mod that is gone.
---@param name string
---@param where string Such as "a recipe".
function items.expect(name, where)
    if expected[name] or net.is_client then return end
    expected[name] = true
    game.after(0, function()
        if list.by_name[name] or is_material(name) then return end
        for _, each in ipairs(name:find("^group:") and list.names or {}) do
            if items.is(each, name) then return end
        end
        warn(("%s names '%s', which nothing declares; check its spelling"):format(where, name))
    end)
end

--- Declares an item, or replaces the one of that name.
---@param item Item.Input
function items.define(item)
    declared.check("an item", item, fields, "name")
    if item.tool then declared.check(("the tool '%s'"):format(item.name), item.tool, tool_fields, "kind") end
    if item.name == "" or item.name:find("^group:") or item.name:find(" %d+$") then
        error(("'%s' cannot name an item: it would be read as a group or a count"):format(item.name), 0)
    end
    declared.claim("item", item.name)
    local what = ("the item '%s'"):format(item.name)
    for _, key in ipairs { "icon", "model" } do
        if item[key] and not assets.exists(item[key]) then warn(("%s: its %s, %s, is not there"):format(what, key, item[key])) end
    end
    for _, key in ipairs { "material", "leaves" } do
        if item[key] then items.expect(item[key], what) end
    end
    list.put(item.name, declared.copy(item))
end

--- All that is known of an item, with the defaults filled in.
---@param name string
---@return Item
function items.get(name)
    if implied[name] then return implied[name] end
    if type(name) ~= "string" then error(("an item's name is text, not a %s"):format(type(name)), 0) end
    local given = list.by_name[name]
    local item = declared.copy(given) or { name = name }
    item.material = item.material or is_material(name) and name or nil
    item.label = item.label or name:gsub("^[%w_]+:", ""):gsub("_", " ")
    item.stack, item.groups = item.stack or item.tool and 1 or 64, item.groups or {}
    item.unknown = not given and not item.material or nil
    -- Until it has a material, one of its name may still be declared.
    if item.material or given and game.frame > 0 then implied[name] = item end
    return item
end

--- The names of the declared items and then of the other materials, each in the order of declaring.
---@return string[]
function items.names()
    local names = table.move(list.names, 1, #list.names, 1, {})
    for _, name in ipairs(world.materials()) do
        if not list.by_name[name] then names[#names + 1] = name end
    end
    return names
end

--- Whether an item is the one wanted, or in the "group:NAME" that is.
---@param name string
---@param wanted string
---@return boolean
function items.is(name, wanted)
    if name == wanted then return true end
    local group = wanted:match("^group:(.*)")
    for _, each in ipairs(group and items.get(name).groups or {}) do
        if each == group then return true end
    end
    return false
end

--- A new stack, perhaps with another count.
---@param given Stack.Input
---@param count? integer
---@return Stack
function items.stack(given, count)
    if type(given) == "string" then
        local name, digits = given:match("^(.-) (%d+)$")
        given = { item = name or given, count = math.tointeger(tonumber(digits or 1)) or -1 }
    elseif type(given) ~= "table" or type(given.item) ~= "string" then
        error('expected a stack, such as "stone 5" or { item = "stone", count = 5 }', 0)
    end
    count = count or given.count or 1
    if not declared.is_count(count) then
        error(("%s is no count of '%s'; give a whole number from 1 to 1,000,000,000"):format(count, given.item), 0)
    end
    return { item = given.item, count = math.tointeger(count), wear = given.wear, data = declared.copy(given.data) }
end

--- Whether two stacks differ in nothing but their counts.
---@param a Stack
---@param b Stack
---@return boolean
function items.alike(a, b) return a.item == b.item and a.wear == b.wear and declared.equal(a.data, b.data) end

return items
