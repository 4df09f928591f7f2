-- Furnaces: one item becomes another, in time, while fuel burns.
local declared = require "chamfer.declared"
local inventory = require "chamfer.inventory"
local items = require "chamfer.items"

---@class Smelting
---@field takes string An item or a "group:NAME". It replaces the recipe that takes the same.
---@field gives Stack.Input
---@field seconds? number 10.

--- Slot 1 is what is smelted, 2 the fuel and 3 the result.
---@class Furnace: Inventory
---@field burning? number The seconds that the fire has left.
---@field fire? number The same, from 1 to 0.
---@field progress? number From 0 to 1.
---@field ticked? number In a cell, while it burns: the `world.age` up to which it has worked.
---@field working? string The item that the progress is of.

---@class chamfer.smelting
local smelting = {}

local list = declared.list("smelting")
local tick_seconds = 0.25

---@param given Smelting
function smelting.recipe(given)
    declared.check("a smelting recipe", given, { takes = "string", gives = "stack", seconds = "number" }, "takes", "gives")
    for _, name in ipairs { given.takes, items.stack(given.gives).item } do items.expect(name, "a smelting recipe") end
    declared.take("smelting of", given.takes)
    list.put(given.takes, { takes = given.takes, gives = items.stack(given.gives), seconds = math.max(given.seconds or 10, 0.01) })
end

--- The recipe that takes an item, or else the latest that takes one of its groups; or nil.
---@param item string
---@return { takes: string, gives: Stack, seconds: number }?
function smelting.recipe_for(item)
    if list.by_name[item] then return list.by_name[item] end
    for i = #list.names, 1, -1 do
        if items.is(item, list.names[i]) then return list.by_name[list.names[i]] end
    end
end

--- For a furnace that is no cell.
---@return Furnace
function smelting.new() return inventory.new(3, { kind = "furnace" }) --[[@as Furnace]] end

--- The recipe that is under way, and the result as it will be; nil if there is none, or no room.
---@param furnace Furnace
local function work_of(furnace)
    local input, output = furnace.slots[1], furnace.slots[3]
    local recipe = input and smelting.recipe_for(input.item)
    if not recipe then return nil end
    if not output then return recipe, recipe.gives end
    local count = output.count + recipe.gives.count
    if not items.alike(output, recipe.gives) or count > items.get(output.item).stack then return nil end
    return recipe, items.stack(output, count)
end

---@param furnace Furnace
---@return boolean
local function light(furnace)
    local fuel = furnace.slots[2] and items.get(furnace.slots[2].item)
    if not fuel or (fuel.fuel or 0) <= 0 then return false end
    -- A stack of buckets would have no room for the empty one.
    if fuel.leaves and furnace.slots[2].count > 1 then return false end
    inventory.take(furnace, 2, 1)
    if fuel.leaves then inventory.set(furnace, 2, fuel.leaves) end
    furnace.burning, furnace.fire = fuel.fuel, 1
    return true
end

--- Lets time pass in a furnace, however much. Gives whether it burns afterwards.
---@param furnace Furnace
---@param seconds number
---@return boolean
function smelting.advance(furnace, seconds)
    while true do
        local recipe, result = work_of(furnace)
        local working = recipe and furnace.slots[1].item
        if working ~= furnace.working then furnace.working, furnace.progress = working, nil end
        if not furnace.burning and not (recipe and light(furnace)) then return false end
        if not (seconds > 1e-9) then return true end
        local burning = furnace.burning --[[@as number]]
        local spent = math.min(seconds, burning, recipe and (1 - (furnace.progress or 0)) * recipe.seconds or burning)
        seconds = seconds - spent
        local is_out = burning - spent < 1e-9
        furnace.fire = not is_out and (furnace.fire or 1) * (1 - spent / burning) or nil
        furnace.burning = not is_out and burning - spent or nil
        furnace.progress = recipe and (furnace.progress or 0) + spent / recipe.seconds
        if recipe and furnace.progress > 1 - 1e-9 then
            inventory.take(furnace, 1, 1)
            inventory.set(furnace, 3, result)
            furnace.progress = nil
        end
    end
end

--- Starts the furnace in a cell, after the game itself has put something in. What players put in starts it anyway.
---@param x number
---@param y number
---@param z number
function smelting.wake(x, y, z)
    if not world.timer_left(x, y, z) then world.timer(x, y, z, tick_seconds) end
end

inventory.kind("furnace", {
    accepts = function(_, slot, stack)
        return slot == 1 and smelting.recipe_for(stack.item) or slot == 2 and items.get(stack.item).fuel
    end,
    changed = function(furnace)
        if furnace.cell then smelting.wake(furnace.cell:unpack()) end
    end,
})

--- Makes each cell of a material a furnace, which is of the material `lit` while it burns. It uses the cell's timer.
---@param material string
---@param options? { lit?: string, speed?: number }
function smelting.furnace(material, options)
    options = options or {}
    declared.check("a furnace", options, { lit = "string", speed = "number" })
    local lit = options.lit or material
    local function tick(x, y, z)
        local furnace = inventory.contents(x, y, z) --[[@as Furnace?]]
        if not furnace then return end
        -- It makes up for the time in which its chunk did not live.
        local seconds = math.max(world.age() - (furnace.ticked or math.huge), 0)
        local burns = smelting.advance(furnace, seconds * (options.speed or 1))
        furnace.ticked = burns and world.age() or nil
        if burns then world.timer(x, y, z, tick_seconds) end
        local cell, wanted = world.get(x, y, z) --[[@as Cell]], burns and lit or material
        local other = burns and material or lit
        if wanted == other or cell.a ~= other and cell.b ~= other then return end
        cell.a, cell.b = cell.a == other and wanted or cell.a, cell.b == other and wanted or cell.b
        world.swap(x, y, z, cell)
    end
    for _, name in ipairs { material, options.lit } do
        inventory.container(name, 3, { kind = "furnace" })
        world.rules(name, { name = "chamfer.smelting", timer = tick })
    end
end

return smelting
