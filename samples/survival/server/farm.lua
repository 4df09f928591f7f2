-- Fields, wheat, berries and pails.
local building = require "building"
local drops, inventory, tools = require "chamfer.drops", require "chamfer.inventory", require "chamfer.tools"
local quest = require "server.quest"
local uses = require "server.uses"

local RIPE, WET = 3, 1
local STAGE_SECONDS, DRY_SLOWNESS, BERRY_SECONDS, WATER_REACH = 20, 6, 150, 3

local function set_state(x, y, z, state)
    local cell = assert(world.get(x, y, z))
    cell.state, cell.state_b = state, state
    world.swap(x, y, z, cell)
end

--- A field is wet while water stands or runs near it.
local function soak(x, y, z)
    local state = world.find(x - WATER_REACH, y, z - WATER_REACH, x + WATER_REACH, y + 1, z + WATER_REACH, "water")[1] and WET or 0
    if assert(world.get(x, y, z)).state == state then return end
    set_state(x, y, z, state)
    if state == WET then quest.note("wet_field") end
end

world.rules("field", { placed = soak, random = soak, every = 3 })

local function wait_to_grow(x, y, z) world.timer(x, y, z, STAGE_SECONDS * (0.8 + 0.4 * math.random())) end

world.rules("wheat", {
    placed = wait_to_grow,
    timer = function(x, y, z)
        local state, ground = assert(world.get(x, y, z)).state, world.get(x, y - 1, z)
        if state >= RIPE then return end
        wait_to_grow(x, y, z)
        local thrives = ground and ground.state == WET or math.random(DRY_SLOWNESS) == 1
        if thrives and math.max(world.light(x, y, z)) >= 8 then set_state(x, y, z, state + 1) end
    end,
    beside = function(x, y, z)
        if not building.is_supported("wheat", vec3(x, y, z)) then tools.dig(vec3(x, y, z)) end
    end,
})

world.rules("bush", { timer = function(x, y, z) set_state(x, y, z, 0) end })

function uses.block.bush(_, at, cell)
    if cell.state ~= 0 then return "The berries are not ripe yet" end
    set_state(at.x, at.y, at.z, 1)
    world.timer(at.x, at.y, at.z, BERRY_SECONDS)
    drops.spawn("berries 3", at + vec3(0.5))
    uses.knock("bush", at)
end

function uses.item.hoe(player, slot, at)
    if not at then return end
    if not building.solid(at:unpack()) then at = at - vec3(0, 1, 0) end
    local ground = building.solid(at:unpack())
    if ground ~= "grass" and ground ~= "dirt" or building.solid(at.x, at.y + 1, at.z) then return "Only open grass and earth can be tilled" end
    tools.dig(at + vec3(0, 1, 0))
    world.set(at.x, at.y, at.z, "field")
    tools.wear(player.data.bag, slot)
    uses.knock("dirt", at + vec3(0, 0.5, 0))
end

function uses.item.pail(player, slot, at)
    local cell = at and world.get(at:unpack())
    if not at or not cell or cell.a ~= "water" and cell.b ~= "water" then return "Aim at water" end
    if cell.a == cell.b then world.set(at.x, at.y, at.z, nil) end
    inventory.set(player.data.bag, slot, "water_pail")
    uses.knock("water", at)
end

function uses.item.water_pail(player, slot, _, place)
    if not place or building.solid(place:unpack()) then return end
    tools.dig(place)
    world.set(place.x, place.y, place.z, "water")
    inventory.set(player.data.bag, slot, "pail")
    uses.knock("water", place)
end
