-- A murk hunts in the dark. It raises its arms before it strikes, and a blow stops that. It is slow in lamplight, and melts in the sun.
local drops = require "chamfer.drops"
local now = require "server.now"
local players = require "server.players"
local quest = require "server.quest"
local uses = require "server.uses"

local murk = { fields = { health = 10 } }

local THINK_STEPS, SIGHT, ARM, WIND_UP = 12, 26, 1.9, 0.55
local SHADE, CHEST = { 0.35, 0.28, 0.6 }, vec3(0, 1.1, 0)

function murk:load() self.busy_until = 0 end

function murk:vanish()
    uses.effect("murk", self.entity.transform.position + CHEST, SHADE)
    self.entity:destroy()
end

---@param player Player
---@param reach number
---@return boolean
function murk:can_touch(player, reach)
    local from = self.entity.transform.position + CHEST
    local way = player.entity and player.entity.transform.position + CHEST - from
    return way ~= nil and way:length() < reach and (way:length() < 0.01 or not physics.raycast(from, way, way:length(), { layers = { "blocks" } }))
end

function murk:strike(player)
    local entity = self.entity
    self.busy_until, entity.walker.follow = scene.time + 1.3, nil
    entity.animator:layer("blow", { clip = "strike", loop = false, fade = 0.1 })
    uses.effect("murk", entity.transform.position)
    self.blow = game.sequence(function()
        game.wait(WIND_UP)
        if self:can_touch(player, ARM + 0.4) then players.hurt(player, 3, entity.transform.position) end
    end, entity)
end

function murk:update()
    local entity = self.entity
    if (game.frame + entity.id) % THINK_STEPS ~= 0 or scene.time < self.busy_until then return end
    local position, walker = entity.transform.position, entity.walker
    local sky, lamp = world.light((position + CHEST):unpack())
    if sky > 11 and not world.state.is_night then return self:vanish() end
    local prey, least = nil, sky > 0 and SIGHT or SIGHT / 2
    for _, player in ipairs(net.players()) do
        local gap = player.entity and not now[player].is_aboard and player.entity.transform.position:distance(position)
        if gap and gap < least then prey, least = player, gap end
    end
    if prey and self:can_touch(prey, ARM) then return self:strike(prey) end
    local target = prey and prey.entity
    if target ~= walker.follow then walker.follow = target end
    local speed = prey and lamp < 8 and 3.5 or 1.25
    if speed ~= walker.speed then walker.speed = speed end
end

---@param harm number
---@param from vec3
function murk:struck(harm, from)
    local entity = self.entity
    local position = entity.transform.position
    self.health, self.busy_until, entity.walker.follow, entity.model.tint = self.health - harm, scene.time + 0.35, nil, { 1, 0.3, 0.3, 1 }
    if self.blow then self.blow:cancel() end
    entity.animator:layer("blow")
    game.tween(entity.model, { tint = { 1, 1, 1, 1 } }, 0.3)
    entity.character:launch(((position - from) * vec3(1, 0, 1)):normalized() * 7 + vec3(0, 4, 0))
    uses.effect("hurt", position + CHEST, SHADE)
    if self.health > 0 then return end
    drops.spawn("glimmer", position + CHEST)
    quest.note("murk")
    self:vanish()
end

return murk
