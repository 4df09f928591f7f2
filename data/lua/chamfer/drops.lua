-- Items that lie in the world, and the operation "drop".
local inventory = require "chamfer.inventory"
local items = require "chamfer.items"

---@class chamfer.drops
---@field collector? Entity In a game with no server: who picks things up and drops them. On a server, all players do.
---@field reach number From the collector's middle; 1.5 m.
---@field lifetime number The seconds that an item lies before it vanishes; 300.
---@field picked_up? fun(stack: Stack, collector: Entity, player: any) Called afterwards, as for a sound.
local drops = {}
drops.reach, drops.lifetime = 1.5, 300

local script = "chamfer/dropped.lua"
local size = 0.3

--- Puts a stack into the world, as a persistent entity whose script has the field `stack`.
---@param stack Stack.Input
---@param position vec3
---@param options? { velocity?: vec3, wait?: number } By default it hops, and can be picked up after 0.3 seconds.
---@return Entity
function drops.spawn(stack, position, options)
    if net.is_client then error("items are dropped by the server", 0) end
    local whole, angle = items.stack(stack), math.random() * 360
    local item = items.get(whole.item)
    if item.unknown then items.expect(whole.item, "drops.spawn") end
    local entity = {
        name = "dropped item",
        persistent = {},
        transform = { position = position, rotation = vec3(0, angle, 0), scale = vec3(size) },
        script = { source = script, fields = {
            stack = whole,
            velocity = options and options.velocity or vec3(0.8, 3, 0):rotated(angle),
            wait = options and options.wait or 0.3,
        } },
    }
    if item.model then
        entity.model = { source = item.model }
    elseif item.icon then
        entity.billboard = { texture = item.icon, height = 1.4 }
    elseif item.material then
        entity.block = { a = item.material, b = item.material }
    else
        entity.mesh = { shape = "sphere", color = { 0.8, 0.75, 0.6 } }
    end
    local spawned = scene.spawn(entity)
    inventory.if_undone(function() spawned:destroy() end)
    return spawned
end

--- Empties an inventory onto the ground.
---@param inv Inventory
---@param position vec3
function drops.spill(inv, position)
    inventory.atomically(function()
        for slot = 1, inv.size do
            local stack = inventory.take(inv, slot)
            if stack then drops.spawn(stack, position) end
        end
    end)
end

--- The dropped items within a distance, nearest first.
---@param position vec3
---@param radius number
---@return Entity[]
function drops.near(position, radius)
    local found = {}
    for _, entity in ipairs(scene.near(position, radius, "script")) do
        if entity.script and entity.script.source == script then found[#found + 1] = entity end
    end
    return found
end

---@param entity Entity
---@param share number of a character's height
---@return vec3
local function part_way_up(entity, share)
    return entity:world_position() + vec3(0, entity.character and entity.character.height * share or 0, 0)
end

---@param entity? Entity
local function collect(entity, player)
    if not entity or not entity.alive then return end
    for _, item in ipairs(drops.near(part_way_up(entity, 0.4), drops.reach)) do
        local inv, stack = inventory.shown(nil, player), item.alive and item.script.stack
        if inv and stack and item.script.age >= item.script.wait then
            local left = inventory.offer(inv, stack, player)
            local taken = stack.count - (left and left.count or 0)
            if left then item.script.stack = left else item:destroy() end
            if taken > 0 and drops.picked_up then drops.picked_up(items.stack(stack, taken), entity, player) end
        end
    end
end

if not net.is_client then
    game.every(0.1, function()
        if not net.is_server then return collect(drops.collector) end
        for _, player in ipairs(net.players()) do collect(player.entity, player) end
    end)
end

inventory.operation("drop", function(asked, player, is_guess)
    local stack, reason = inventory.asked_for(asked, player)
    if not stack then return false, reason end
    local entity = player and player.entity or drops.collector
    if not is_guess and not (entity and entity.alive) then return false, "there is nobody to drop it; set drops.collector" end
    inventory.take(asked.from, asked.slot, stack.count)
    if is_guess or not entity then return true end
    local toward = asked.toward
    local is_direction = getmetatable(toward) == "vec3" and toward:length() > 1e-6 and toward:length() < 1e6
    toward = is_direction and toward:normalized() or entity.transform:forward()
    drops.spawn(stack, part_way_up(entity, 0.7), { velocity = toward * 4.5 + vec3(0, 1.5, 0), wait = 1.5 })
    return true
end)

return drops
