-- The script of an item that `drops.spawn` has put into the world. It falls, floats, joins its like and ages.
local drops = require "chamfer.drops"
local items = require "chamfer.items"

local dropped = { fields = { stack = false, velocity = vec3(0), age = 0, wait = 0 } }

local gravity, half_size, join_reach = 18, 0.16, 0.8
local only_blocks, up, down = { layers = { "blocks" } }, vec3(0, 1, 0), vec3(0, -1, 0)

function dropped:join_others(position)
    for _, other in ipairs(drops.near(position, join_reach)) do
        local stack = other.script.stack
        if other ~= self.entity and stack and items.alike(stack, self.stack)
            and stack.count + self.stack.count <= items.get(stack.item).stack then
            other.script.stack, other.script.age = items.stack(stack, stack.count + self.stack.count), math.min(other.script.age, self.age)
            return self.entity:destroy()
        end
    end
end

---@param dt number
function dropped:fly(dt)
    local transform = self.entity.transform
    local position, velocity = transform.position, self.velocity
    local liquid = world.liquid_at(position)
    if liquid then
        velocity = velocity:lerp(liquid.current + up * math.min(liquid.depth * 4, 1), 0.12)
    else
        velocity = vec3(velocity.x, math.max(velocity.y - gravity * dt, -40), velocity.z)
    end
    local way = velocity * dt
    local length = way:length()
    local hit = length > 1e-6 and physics.raycast(position, way, length + half_size, only_blocks)
    if not hit then
        transform.position, self.velocity = position + way, velocity
    elseif hit.distance == 0 then
        -- A block has been put where it lay.
        transform.position, self.velocity = position + up * 0.1, vec3(0)
    elseif hit.normal.y > 0.5 then
        transform.position, self.velocity, self.is_resting = hit.position + up * half_size, vec3(0), true
        self:join_others(transform.position)
    else
        self.velocity = (velocity - hit.normal * velocity:dot(hit.normal)) * vec3(0.5, 1, 0.5)
    end
end

---@param dt number
function dropped:update(dt)
    self.age = self.age + dt
    if self.age > drops.lifetime or not self.stack then return self.entity:destroy() end
    if not self.is_resting then return self:fly(dt) end
    if (game.frame + self.entity.id) % 10 ~= 0 then return end
    local position = self.entity.transform.position
    local ground = physics.raycast(position, down, half_size + 0.05, only_blocks)
    self.is_resting = ground and ground.distance > 0 and not world.liquid_at(position)
end

return dropped
