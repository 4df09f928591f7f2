-- The hero: walking, digging what is ahead, and building ramps from it.
local gloomlings = require("gloomlings")
local sparks = require("sparks")
local state = game.state
local hero = {}
local UP, SWING_SECONDS = vec3(0, 1, 0), 0.3

function hero.spawn()
    state.hero = scene.spawn({
        name = "hero",
        character = { walk_speed = 4.5, jump_speed = 5.2 },
        model = { source = "art/hero.glb" },
        animator = { feet = { "foot.L", "foot.R" } },
    })
    state.hero:on("animation", function(name)
        if name == "step" then sound.play("sound/step.wav", { pitch = 0.8 + 0.4 * math.random() }) end
    end)
    state.lantern = scene.spawn({
        parent = state.hero,
        transform = { position = vec3(0, 2.6, 0.8) },
        light = { color = { 1, 0.75, 0.45 }, range = 14, intensity = 0, shadows = false },
    })
    local vertices = {}
    for i, corner in ipairs(world.triangles(world.ramp(vec3(0, 0, -1)), "a")) do
        vertices[i] = { position = (corner - vec3(0.5)) * 0.99 }
    end
    local look = { source = assets.mesh({ vertices = vertices }), color = { 1, 1, 1, 0.25 }, emissive = { 0.3, 0.3, 0.3 } }
    look.alpha, look.casts_shadow, look.visible = "blend", false, false
    state.ghost = scene.spawn({ mesh = look })
end

--- The cell ahead of the hero's feet, or above that on a ramp that rises this way; and the camera's nearest quarter turn.
---@return vec3, number
local function ahead()
    local yaw = math.floor(state.camera.camera_rig.yaw / 90 + 0.5) * 90
    local facing = (vec3(0, 0, -1):rotated(yaw) + vec3(0.5)):floor()
    local feet = (state.hero.transform.position + vec3(0, 0.05, 0)):floor()
    local under = world.get(feet:unpack())
    local is_climbing = under and not under.b and under.rotation == world.ramp(facing)
    return feet + facing + vec3(0, is_climbing and 1 or 0, 0), yaw
end

---@param at vec3
---@return boolean
local function is_solid(at)
    local cell = world.get(at:unpack())
    return cell ~= nil and (cell.a or "water") ~= "water"
end

--- Stone takes more than one blow, which its cell remembers.
---@param at vec3
local function chip(at)
    local data = assert(world.material_named(assert(world.get(at:unpack())).a)).data or {}
    sound.play("sound/dig.wav", { pitch = data.lasting and 2.5 or 0.9 + 0.2 * math.random() })
    if data.lasting then return end
    local cell = world.data(at:unpack())
    cell.blows = (cell.blows or 0) + 1
    sparks.burst(at + vec3(0.5), data.blows and { 0.6, 0.6, 0.6 } or { 0.55, 0.42, 0.3 }, false)
    if cell.blows < (data.blows or 1) then return end
    world.set(at.x, at.y, at.z, nil)
    state.journey.blocks = state.journey.blocks + 1
end

--- Strikes a gloomling if one is near. Otherwise it digs the way ahead and then a step down; or, looking up, a step up.
---@param cell vec3
local function dig(cell)
    state.next_swing = scene.time + SWING_SECONDS
    state.hero.animator:layer("arm", { clip = "wave", loop = false, speed = 4, mask = { "arm.R" } })
    local feet = state.hero.transform.position
    if gloomlings.strike(feet, 2.8) then return end
    local overhead = (feet + UP * 2.5):floor()
    local is_looking_up = state.camera.camera_rig.pitch > 5
    for _, at in ipairs(is_looking_up and { cell + UP, cell + UP * 2, overhead } or { cell + UP, cell, cell - UP }) do
        if is_solid(at) then return chip(at) end
    end
end

--- The lantern is lit at dusk, and under the ground.
local function tend_lantern()
    local feet, light = state.hero.transform.position, state.lantern.light
    local is_dark = math.abs(state.journey.hour % 24 - 12) > 5.9 or (world.height(feet.x, feet.z) or 0) > feet.y + 2
    light.intensity = light.intensity + ((is_dark and 5 or 0) - light.intensity) * 0.03
end

function hero.stand()
    state.hero.character:walk(vec3(0))
    state.ghost.mesh.visible = false
end

function hero.update()
    tend_lantern()
    local character = state.hero.character
    character:walk(state.camera.camera_rig:heading(input.axis("move_x"), -input.axis("move_y")), input.down("sprint"))
    if input.pressed("jump") then character:jump() end

    local cell, yaw = ahead()
    local can_build = state.journey.blocks > 0 and character.grounded and not is_solid(cell)
    state.ghost.mesh.visible = can_build and input.axis("move_x") == 0 and input.axis("move_y") == 0
    state.ghost.transform.position, state.ghost.transform.rotation = cell + vec3(0.5), vec3(0, yaw, 0)
    state.ghost.transform:snap()
    if input.pressed("dig") or input.down("dig") and scene.time >= (state.next_swing or math.huge) then
        dig(cell)
    elseif input.pressed("build") and can_build then
        world.set(cell.x, cell.y, cell.z, { a = "planks", rotation = world.ramp(vec3(0, 0, -1):rotated(yaw)) })
        state.journey.blocks = state.journey.blocks - 1
        sound.play("sound/build.wav")
    end
end

return hero
