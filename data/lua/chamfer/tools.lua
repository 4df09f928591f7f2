-- Digging and placing: how long it takes, what it drops, and the wear on tools.
local declared = require "chamfer.declared"
local drops = require "chamfer.drops"
local inventory = require "chamfer.inventory"
local items = require "chamfer.items"

---@alias Drop string|{ item: string, count?: integer, most?: integer, chance?: number, from_state?: integer }

---@class Block
---@field seconds? number By hand; 1. With math.huge it cannot be dug.
---@field tool? string The kind of tool that is quicker.
---@field level? integer Without such a tool of at least this level, it drops nothing.
---@field drops? Drop|Drop[]|fun(held: Stack?, state: integer): Stack.Input[] By default itself; {} for nothing.
---@field yields? boolean What is placed there takes its place, as with tall grass.
---@field needs_tool? boolean With less than its `level`, it cannot be dug at all.
---@field twin? { material: string, offset: vec3 } A second cell that comes and goes with it, as a door's top does. The offset turns with it.

--- A cell and perhaps a part of it, such as a hit of `world.raycast` or its `place`.
---@alias CellPart vec3|{ x: number, y: number, z: number, half?: "a"|"b" }

--- Each hook is called where the world is decided, with a `player` that is nil in a game with no server.
---@class chamfer.tools
---@field allows? fun(action: "dig"|"place", at: CellPart, material: string, player: any, cell: Cell.Input?): any `cell` is what placing would leave there.
---@field dug? fun(at: CellPart, material: string, player: any)
---@field placed? fun(at: CellPart, material: string, player: any)
local tools = {}

local list = declared.list("block")
local drop_fields = { item = "string", count = "count", most = "count", chance = "number", from_state = "number" }

---@param given any
---@return table[]
local function drop_list(given)
    local found = {}
    for i, drop in ipairs((type(given) == "string" or given.item) and { given } or given) do
        found[i] = type(drop) == "string" and items.stack(drop) or declared.copy(drop)
        declared.check("a drop", found[i], drop_fields, "item")
        items.expect(found[i].item, "a drop")
    end
    return found
end

--- Says how a material is dug, in place of what was said before.
---@param material string
---@param block Block
function tools.block(material, block)
    declared.check(("the block '%s'"):format(material), block, {
        seconds = "number", tool = "string", level = "number", drops = "any", yields = "boolean", needs_tool = "boolean",
        twin = "table",
    })
    declared.claim("block", material)
    items.expect(material, "tools.block")
    local own = declared.copy(block)
    if own.twin then
        declared.check("a twin", own.twin, { material = "string", offset = "any" }, "material", "offset")
        own.twin.offset = vec3(0) + own.twin.offset
    end
    if own.drops ~= nil and type(own.drops) ~= "function" then own.drops = drop_list(own.drops or {}) end
    list.put(material, own)
end

---@type table<string, boolean>
local liquids = {}

---@param material? string
---@return boolean
local function is_liquid(material)
    if not material then return false end
    if liquids[material] == nil then liquids[material] = world.material_named(material).liquid end
    return liquids[material]
end

---@param block Block
---@param held? Stack
---@return ItemTool?
local function fitting_tool(block, held)
    local tool = held and items.get(held.item).tool
    return tool and tool.kind == block.tool and tool or nil
end

--- The seconds that it takes, with what is in the hand; math.huge if it cannot be done.
---@param material string
---@param held? Stack
---@return number
function tools.dig_time(material, held)
    local block = list.by_name[material] or {}
    local tool = fitting_tool(block, held)
    if block.needs_tool and not tools.can_harvest(material, held) then return math.huge end
    return (block.seconds or is_liquid(material) and math.huge or 1) / (tool and math.max(tool.speed or 2, 1e-6) or 1)
end

--- Whether what is in the hand is good enough to get its drops.
---@param material string
---@param held? Stack
---@return boolean
function tools.can_harvest(material, held)
    local block = list.by_name[material] or {}
    local tool = fitting_tool(block, held)
    return (block.level or 0) <= (tool and (tool.level or 1) or 0)
end

--- Whether placing replaces it. Aimed at such a block, place at the hit itself and not at its `place`.
---@param material string
---@return boolean
function tools.yields(material) return is_liquid(material) or (list.by_name[material] or {}).yields == true end

--- What digging it gives this time.
---@param material string
---@param held? Stack
---@param state? integer
---@return Stack[]
function tools.drops(material, held, state)
    local block, found = list.by_name[material] or {}, {}
    if not tools.can_harvest(material, held) then return found end
    local given = block.drops or { { item = material } }
    if type(given) == "function" then
        for i, stack in ipairs(given(held, state or 0) or {}) do found[i] = items.stack(stack) end
        return found
    end
    for _, drop in ipairs(given) do
        if (state or 0) >= (drop.from_state or 0) and (not drop.chance or math.random() < drop.chance) then
            local least = drop.count or 1
            found[#found + 1] = items.stack(drop.item, drop.most and math.random(least, math.max(least, drop.most)) or least)
        end
    end
    return found
end

--- Spends uses (1) of the tool in a slot. Gives whether that broke it.
---@param inv Inventory
---@param slot integer
---@param uses? integer
---@return boolean
function tools.wear(inv, slot, uses)
    local held = inv.slots[slot]
    local tool = held and items.get(held.item).tool
    if not held or not tool or not tool.uses then return false end
    local worn = items.stack(held)
    worn.wear = (held.wear or 0) + (uses or 1)
    local breaks = worn.wear >= tool.uses
    if breaks then worn.count, worn.wear = worn.count - 1, nil end
    inventory.set(inv, slot, worn.count > 0 and worn or nil)
    return breaks
end

---@param at CellPart
---@return "a"|"b"|nil
local function half_of(at) return type(at) == "table" and at.half or nil end

--- The material to be dug, its state, and the cell without it. A cell of one material goes whole.
---@param at CellPart
---@return string?, integer?, Cell?
local function part_at(at)
    local cell = world.get(at.x, at.y, at.z)
    if not cell then return nil end
    local half = half_of(at) or cell.a and not is_liquid(cell.a) and "a" or "b"
    local material, state = cell[half], half == "b" and cell.a ~= cell.b and cell.state_b or cell.state
    if cell.a == cell.b then return material, state, nil end
    local other, other_state = cell[half == "a" and "b" or "a"], half == "a" and cell.state_b or cell.state
    if is_liquid(other) then return material, state, { a = other, b = other, state = other_state } --[[@as Cell]] end
    cell[half] = nil
    return material, state, other and cell
end

--- The place and the material of the second cell of a block that has a `twin`, or of the first if this is the second.
---@return vec3?, string?
local function twin_for(at, material, rotation)
    for _, name in ipairs(list.names) do
        local twin = list.by_name[name].twin
        if twin and (name == material or twin.material == material) then
            local offset = twin.offset:rotated(90 * rotation) * (name == material and 1 or -1)
            return (vec3(at.x, at.y, at.z):floor() + vec3(0.5) + offset):floor(), name == material and twin.material or name
        end
    end
end

--- The other cell of the block of two cells that is here, or nil.
---@param at CellPart
---@return vec3?
function tools.twin(at)
    local cell = world.get(at.x, at.y, at.z)
    if not cell then return nil end
    local place, material = twin_for(at, cell.a, cell.rotation)
    local other = place and world.get(place:unpack())
    return other and other.a == material and other.rotation == cell.rotation and place or nil
end

---@param at CellPart
---@param rest? Cell
local function take_out(at, rest)
    local twin = tools.twin(at)
    if twin then world.set(twin:unpack()) end
    world.set(at.x, at.y, at.z, rest)
end

--- Takes a block out at once: it drops what it gives and what its data holds in inventories, and wears the tool in a slot.
---@param at CellPart
---@param inv? Inventory
---@param slot? integer
---@param player? any
---@return boolean
function tools.dig(at, inv, slot, player)
    local material, state, rest = part_at(at)
    local held = inv and inv.slots[slot]
    if not material or tools.dig_time(material, held) == math.huge then return false end
    if tools.allows and not tools.allows("dig", at, material, player) then return false end
    local middle = vec3(at.x, at.y, at.z):floor() + vec3(0.5)
    inventory.atomically(function()
        for _, stack in ipairs(tools.drops(material, held, state)) do drops.spawn(stack, middle) end
        for _, value in pairs(world.data(at.x, at.y, at.z)) do
            if type(value) == "table" and value.slots and value.size then drops.spill(value, middle) end
        end
        if inv and slot and tools.dig_time(material) > 0 then tools.wear(inv, slot) end
        take_out(at, rest)
    end)
    if tools.dug then tools.dug(at, material, player) end
    return true
end

---@param at CellPart
---@return boolean
local function holds_someone(at)
    local middle = vec3(at.x, at.y, at.z):floor() + vec3(0.5)
    for _, entity in ipairs(physics.overlap({ size = vec3(0.98) }, middle, { ignores = { "blocks" } })) do
        if entity.character then return true end
    end
    for _, entity in ipairs(scene.near(middle, 10, "walker")) do
        local walker, gap = assert(entity.walker), middle - entity:world_position()
        local is_level = gap.y > -0.49 and gap.y < walker.height * 0.9 + 0.49
        if is_level and math.max(math.abs(gap.x), math.abs(gap.z)) < walker.width / 2 + 0.25 then return true end
    end
    return false
end

--- The cell with a material put into it, or nil if there is no room.
---@param at CellPart
---@param material string
---@param form? Cell|Cell.Input
---@return Cell.Input?
local function cell_with(at, material, form)
    local old = world.get(at.x, at.y, at.z) or {}
    local function is_free(half) return not old[half] or tools.yields(old[half]) end
    if world.material_named(material).solid and not is_liquid(material) and holds_someone(at) then return nil end
    if is_free "a" and is_free "b" then
        form = form or {}
        local is_whole = not form.a == not form.b
        return {
            a = (is_whole or form.a) and material or nil, b = (is_whole or form.b) and material or nil,
            shape = form.shape, rotation = form.rotation,
        }
    end
    local half = is_free "a" and "a" or is_free "b" and "b"
    -- Two parts of one material are dug as one, so the second would be lost.
    if not half or old.a == material or old.b == material then return nil end
    old[half], old[half == "a" and "state" or "state_b"] = material, 0
    return old --[[@as Cell.Input]]
end

--- The cell that placing a material would leave, or nil if there is no room for it and its twin.
---@param at CellPart
---@param material string
---@param form? Cell|Cell.Input
---@return Cell.Input?
function tools.fits(at, material, form)
    if not (list.by_name[material] or {}).twin then return cell_with(at, material, form) end
    local whole = { rotation = form and math.tointeger(form.rotation) or 0 }
    if whole.rotation < 0 or whole.rotation > 3 then return nil end
    local place, other = twin_for(at, material, whole.rotation)
    local first, second = cell_with(at, material, whole), place and other and cell_with(place, other, whole)
    return first and second and first.a == first.b and second.a == second.b and first or nil
end

---@param at CellPart
---@param cell Cell.Input
local function put_in(at, cell)
    world.set(at.x, at.y, at.z, cell)
    if cell.a ~= cell.b or not (list.by_name[cell.a] or {}).twin then return end
    local place, other = twin_for(at, cell.a, cell.rotation)
    if place then world.set(place.x, place.y, place.z, { a = other, b = other, rotation = cell.rotation }) end
end

--- Puts the material of one item from a slot into a cell at once. `form`, such as a `world.piece`, gives it a shape.
---@param at CellPart
---@param inv Inventory
---@param slot integer
---@param form? Cell|Cell.Input
---@param player? any
---@return boolean
function tools.place(at, inv, slot, form, player)
    local material = inv.slots[slot] and items.get(inv.slots[slot].item).material
    local cell = material and tools.fits(at, material, form)
    if not material or not cell or tools.allows and not tools.allows("place", at, material, player, cell) then return false end
    inventory.atomically(function()
        inventory.take(inv, slot, 1)
        put_in(at, cell)
    end)
    if tools.placed then tools.placed(at, material, player) end
    return true
end

-- What a player does, with a slot of their own inventory

---@param at CellPart
---@return CellPart
local function bare(at) return { x = at.x // 1, y = at.y // 1, z = at.z // 1, half = half_of(at) } end

local digging, progress, last_frame = nil, 0, 0

--- Call it in every update in which the player is digging at a place. Gives how far that has got, and 1 as the block goes.
---@param at? CellPart
---@param slot? integer
---@return number
function tools.work(at, slot)
    local inv = inventory.shown()
    local material, _, rest = part_at(at or { x = 0, y = math.huge, z = 0 })
    if not at or not material then
        digging = nil
        return 0
    end
    local now = { bare(at), material, slot }
    if game.frame > last_frame + 1 or not declared.equal(now, digging) then digging, progress = now, 0 end
    last_frame, progress = game.frame, progress + 1 / 60 / tools.dig_time(material, inv and inv.slots[slot])
    if progress < 1 - 1e-9 then return progress end
    digging = nil
    if not net.is_client then return tools.dig(bare(at), inv, slot) and 1 or 0 end
    net.send("chamfer.dig", { at = bare(at), slot = slot, material = material })
    take_out(at, rest)
    return 1
end

--- The player's wish to place from a slot. With a server, the result is a guess that shows at once.
---@param at CellPart
---@param slot integer
---@param form? Cell|Cell.Input
---@return boolean
function tools.build(at, slot, form)
    local inv = inventory.shown()
    local held = inv and inv.slots[slot]
    if not inv or not held then return false end
    if not net.is_client then return tools.place(bare(at), inv, slot, form) end
    local material = items.get(held.item).material
    local cell = material and tools.fits(at, material, form)
    if not cell then return false end
    net.send("chamfer.place", { at = bare(at), slot = slot, item = held.item, form = form })
    put_in(at, cell)
    return true
end

if not net.is_server then return tools end

---@return CellPart?
local function within_reach(message, player)
    local at = type(message) == "table" and message.at
    if type(at) ~= "table" or not player:can_reach(at.x, at.y, at.z) then return nil end
    if message.slot ~= nil and math.type(message.slot) ~= "integer" then return nil end
    return bare { x = at.x, y = at.y, z = at.z, half = (at.half == "a" or at.half == "b") and at.half or nil }
end

--- When each player's digging so far would have been done.
local busy_until = setmetatable({}, { __mode = "k" })
--- Messages that were held up come together.
local grace_seconds = 1

net.on("chamfer.dig", function(message, player)
    local at, inv = within_reach(message, player), inventory.shown(nil, player)
    local material = at and part_at(at)
    if not at or not material or material ~= message.material then return end
    local seconds = math.max(tools.dig_time(material, inv and inv.slots[message.slot]), 1 / 60)
    local done = math.max((busy_until[player] or -math.huge) + seconds, game.time - grace_seconds)
    if done <= game.time + 0.1 and tools.dig(at, inv, message.slot, player) then busy_until[player] = done end
end)

net.on("chamfer.place", function(message, player)
    local at, inv = within_reach(message, player), inventory.shown(nil, player)
    local held = at and inv and inv.slots[message.slot]
    if not at or not inv or not held or held.item ~= message.item then return end
    tools.place(at, inv, message.slot, type(message.form) == "table" and message.form or nil, player)
end)

return tools
