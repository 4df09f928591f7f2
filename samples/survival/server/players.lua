-- The players' bodies: health, hunger, falls and sleep. All that lasts is in `player.data`.
local inventory, items = require "chamfer.inventory", require "chamfer.items"
local now = require "server.now"
local uses = require "server.uses"

local players = { FULL = 20 }

local SECONDS_A_BITE, SECONDS_TO_HEAL, SAFE_FALL_SPEED = 45, 3, 14
local WALK, RUN = 4.5, 7
local COATS = {
    { 0.16, 0.6, 0.63 }, { 0.95, 0.62, 0.2 }, { 0.56, 0.42, 0.8 }, { 0.45, 0.68, 0.3 },
    { 0.93, 0.5, 0.6 }, { 0.3, 0.45, 0.82 }, { 0.95, 0.93, 0.86 }, { 0.3, 0.3, 0.36 },
}

--- The model of a player, whose coat is theirs for as long as the world lasts.
---@param coat integer
---@return ModelComponent.Input
function players.model(coat) return { source = "art/aeronaut.glb", nodes = { coat = { tint = COATS[(coat - 1) % #COATS + 1] } } } end

---@param player Player
local function spawn(player)
    local data = player.data
    if not data.bag then
        world.state.crew = world.state.crew + 1
        data.bag = inventory.new(36, { width = 9 })
        data.coat = world.state.crew
        data.health, data.food = players.FULL, players.FULL
        data.home = world.state.marks.start + vec3((data.coat - 1) % 4, 0, (data.coat - 1) // 4 % 2)
    end
    now[player] = { safe_for = 3 }
    player.entity = scene.spawn {
        name = "aeronaut",
        transform = { position = data.position or data.home },
        character = {
            walk_speed = WALK, gravity = 20, jump_speed = 7.2, step_height = 0.55, max_slope = 56, swim_speed = 3,
            layer = "players", ignores = { "players" }, -- So that nobody blocks a doorway.
        },
        model = players.model(data.coat),
        animator = { feet = { "foot.L", "foot.R" } },
        anchor = { radius = 80 },
    }
    inventory.show("opened", nil, player)
    inventory.show("bag", function() return player.data.bag end, player)
end

--- Shows the others what is in a player's hand. A torch there gives light.
---@param player Player
local function dress(player)
    local item = not now[player].is_aboard and uses.held(player, now[player].slot or 1) or nil
    if item == now[player].held then return end
    now[player].held = item
    for _, child in ipairs(player.entity:children()) do child:destroy() end
    if not item then return end
    local known = items.get(item)
    local has_handle = known.tool or item == "torch"
    local hand = scene.spawn {
        parent = player.entity,
        transform = { scale = vec3(has_handle and 0.6 or 0.28) },
        attachment = {
            joint = "hand.R",
            position = has_handle and vec3(0, 0.1, 0.24) or vec3(0, -0.04, 0.1),
            rotation = has_handle and vec3(0, -90, -30) or vec3(0),
        },
    }
    if known.model then
        hand.model = { source = known.model }
    elseif known.material then
        hand.block = { a = known.material, b = known.material }
    end
    if item == "torch" or item == "lantern" then
        local light = { color = { 1, 0.8, 0.56 }, intensity = 4, shadows = false }
        scene.spawn { parent = player.entity, transform = { position = vec3(0, 2.3, 0) }, light = light }
    end
end

---@param player Player
function players.swing(player) player.entity.animator:layer("arm", { clip = "swing", mask = { "chest" }, loop = false, fade = 0.06 }) end

--- Who has no health left faints, and wakes at home with all that they carried.
---@param player Player
---@param harm number
---@param from? vec3
function players.hurt(player, harm, from)
    local data, body = player.data, player.entity
    if not body or now[player].safe_for > 0 or now[player].is_aboard then return end
    data.health = data.health - harm
    now[player].safe_for, now[player].is_asleep = 0.6, nil
    uses.effect("hurt", body.transform.position + vec3(0, 1, 0))
    if from then body.character:launch(((body.transform.position - from) * vec3(1, 0, 1)):normalized() * 6 + vec3(0, 4, 0)) end
    if data.health > 0 then return end
    data.health, data.food = players.FULL, math.min(data.food, players.FULL / 2)
    now[player].safe_for = 8
    body.transform.position = data.home
    net.send("fainted", nil, player)
end

--- Has an item fill and heal, by its data.
---@param name string
function players.make_edible(name)
    uses.item[name] = function(player, slot)
        local data, meal = player.data, items.get(name).data
        if data.food > players.FULL - 1 and not (meal.heals and data.health < players.FULL) then return "You are not hungry" end
        inventory.take(data.bag, slot, 1)
        data.food, data.health = math.min(data.food + meal.food, players.FULL), math.min(data.health + (meal.heals or 0), players.FULL)
        uses.effect("eat", player.entity.transform.position + vec3(0, 1.5, 0))
    end
end

for _, name in ipairs { "berries", "bread", "pie" } do players.make_edible(name) end

---@param player Player
---@param bed vec3
---@return string?
function players.go_to_bed(player, bed)
    if not world.raycast(bed + vec3(0.5, 1, 0.5), vec3(0, 1, 0), 16) then return "A bed needs a roof over it" end
    player.data.home = bed + vec3(0.5)
    if not world.state.is_night then return "This is your home now. Come back at night to sleep" end
    now[player].is_asleep = true
end

net.on("wake", function(_, player) now[player].is_asleep = nil end)
uses.on("hold", function(message, player) now[player].slot = message.slot end)
uses.on("swing", function(_, player) players.swing(player) end)

net.show("me", function(player)
    local data = player.data
    return player.entity and data.bag and { health = math.ceil(data.health), food = math.ceil(data.food), is_asleep = now[player].is_asleep, is_aboard = now[player].is_aboard }
end)

---@param player Player
---@param dt number
local function live(player, dt)
    local data, character = player.data, player.entity.character
    data.position = player.entity.transform.position
    now[player].safe_for = math.max(now[player].safe_for - dt, 0)
    -- The server lets nobody go faster than this, whatever their machine asks for.
    local top_speed = now[player].is_asleep and 0 or data.food == 0 and WALK or RUN
    if character.sprint_speed ~= top_speed then character.sprint_speed, character.walk_speed = top_speed, math.min(top_speed, WALK) end
    data.food = math.max(data.food - dt / SECONDS_A_BITE, 0)
    if data.food > players.FULL / 3 then data.health = math.min(data.health + dt / SECONDS_TO_HEAL, players.FULL) end
    if data.food == 0 and data.health > 4 then data.health = data.health - dt / 10 end
    local landed_at = character.grounded and now[player].fall_speed or 0
    now[player].fall_speed = -character.velocity.y
    if landed_at > SAFE_FALL_SPEED then players.hurt(player, (landed_at - SAFE_FALL_SPEED) * 1.5) end
    if data.position.y < -120 then players.hurt(player, players.FULL) end
    if game.frame % 6 == 0 then dress(player) end
end

---@param dt number
function players.update(dt)
    for _, player in ipairs(net.players()) do
        if not player.entity then spawn(player) end
        live(player, dt)
    end
end

return players
