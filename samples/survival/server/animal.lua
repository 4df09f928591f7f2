-- A sheep or a hen. It follows its food, stays where it is fed, and then gives wool or eggs. Two that are fed have young.
local creatures = require "server.creatures"
local drops, inventory, tools = require "chamfer.drops", require "chamfer.inventory", require "chamfer.tools"
local now = require "server.now"
local quest = require "server.quest"
local uses = require "server.uses"

-- The numbers are seconds that are left: as a young one, until it has wool or an egg, and of wanting a mate.
local animal = { fields = { is_kept = false, is_tame = false, youth = 0, busy = 0, love = 0 } }

local FOOD = { sheep = "grain", hen = "berries" }
local THINK_STEPS, LURE, LARGEST_HERD, ROOM = 20, 10, 12, 0.7
local PINK = { 1, 0.45, 0.55 }

function animal:effect(name, color) uses.effect(name or self.entity.name, self.entity.transform.position + vec3(0, 0.8, 0), color) end

function animal:show()
    local entity, scale = self.entity, self.youth > 0 and 0.65 or 1.15
    local is_woolly = self.busy == 0
    if self.shown == scale + (is_woolly and 1 or 0) then return end
    self.shown, entity.model.scale = scale + (is_woolly and 1 or 0), scale
    if entity.name == "sheep" then entity.model.nodes = { wool = { visible = is_woolly } } end
end

--- Walkers pass through each other, so those with one leader would all stop in one spot. The later born goes round the leader.
---@param leader Entity
function animal:make_room(leader)
    local entity, middle = self.entity, leader.transform.position
    for _, other in ipairs(scene.near(entity.transform.position, ROOM, "walker")) do
        if other.id < entity.id and other.walker.doing == "resting" then
            local out = ((entity.transform.position - middle) * vec3(1, 0, 1)):normalized()
            entity.walker.goal, self.bolts = middle + out:rotated(math.random(50, 310)) * 1.4, false
            return
        end
    end
end

function animal:update(dt)
    local entity = self.entity
    if (game.frame + entity.id) % THINK_STEPS ~= 0 then return end
    local walker, position, passed = entity.walker, entity.transform.position, dt * THINK_STEPS
    self.youth, self.busy, self.love = math.max(self.youth - passed, 0), math.max(self.busy - passed, 0), math.max(self.love - passed, 0)
    local leader
    for _, player in ipairs(net.players()) do
        if now[player].held == FOOD[entity.name] and player:can_reach(position.x, position.y, position.z, LURE) then leader = player.entity end
    end
    if leader ~= walker.follow then walker.follow = leader end
    if leader then walker.home = position end
    if leader and walker.doing == "resting" and not walker.goal then self:make_room(leader) end
    local speed = walker.goal and self.bolts and 4 or leader and 2.5 or 1
    if speed ~= walker.speed then walker.speed = speed end
    if entity.name == "hen" and self.is_tame and self.youth + self.busy == 0 then
        self.busy = 100
        drops.spawn("egg", position + vec3(0, 0.3, 0))
    end
    if math.random(90) == 1 then self:effect() end
    self:show()
end

function animal:find_mate()
    local entity, mate, herd = self.entity, nil, 0
    for _, other in ipairs(scene.near(entity.transform.position, 8, "walker")) do
        if other.name == entity.name and other ~= entity then mate, herd = other.script.love > 0 and other or mate, herd + 1 end
    end
    if not mate or herd >= LARGEST_HERD then return end
    self.love, mate.script.love = 0, 0
    creatures.spawn(entity.name, entity.transform.position, { is_kept = true, is_tame = true, youth = 180 })
    quest.note("born")
end

---@param player Player
---@param slot integer
---@return string?
function animal:tend(player, slot)
    local entity, held = self.entity, uses.held(player, slot)
    if held == "shears" and entity.name == "sheep" then
        if not self.is_tame then return "Feed it first, so that it trusts you" end
        if self.youth + self.busy > 0 then return "Its wool is still growing" end
        self.busy = 90
        drops.spawn("wool 3", entity.transform.position + vec3(0, 0.9, 0))
        tools.wear(player.data.bag, slot)
        self:effect("plant", { 1, 0.97, 0.9 })
        return self:show()
    end
    if held ~= FOOD[entity.name] then return entity.name == "sheep" and "It would like some grain" or "It would like some berries" end
    if self.love > 0 then return "It has had enough" end
    inventory.take(player.data.bag, slot, 1)
    if not self.is_tame then quest.note("tame_" .. entity.name) end
    self.is_tame, self.love, entity.persistent = true, 40, entity.persistent or {}
    self:effect(nil, PINK)
    if self.youth == 0 then self:find_mate() end
end

--- It takes no harm, but bolts.
---@param from vec3
function animal:struck(_, from)
    local position = self.entity.transform.position
    self.entity.walker.goal = position + ((position - from) * vec3(1, 0, 1)):normalized() * 5
    self.bolts = true
    self:effect()
end

return animal
