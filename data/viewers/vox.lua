-- Shows a MagicaVoxel file from all round, and lets you walk round it.
local shape = world.import(game.file, 0, 0, 0)
local centre, radius = shape / 2, math.max(shape:length() / 2, 1)
local floor = math.max(math.ceil(radius / 4), 12)

local camera = scene.spawn {
    camera = { fov = 35, far = radius * 8 + 100 },
    camera_rig = { mode = "orbit", centre = centre, distance = radius * 3.3, yaw = 32, pitch = -24 },
}
scene.environment.view_distance = math.min(math.max(radius * 12, 256), 4096)
scene.environment.haze = 0
graphics.settings.detail_distance = math.min(math.max(radius * 4.5, 64), 512)

---@type Entity?
local walker
local has_floor = false

local function start()
    return vec3(centre.x, 0, math.min(shape.z + floor / 2, 4090))
end

local function walk()
    if not has_floor then
        world.material { name = "floor", color = { 0.55, 0.57, 0.55 } }
        world.fill(-floor, -1, -floor, math.min(shape.x + floor, 4095), -1, math.min(shape.z + floor, 4095), "floor")
        has_floor = true
    end
    walker = scene.spawn { transform = { position = start() }, character = { walk_speed = 6, sprint_speed = 14, step_height = 1.05 } }
    camera.camera.fov = 70
    local rig = camera.camera_rig
    rig.mode, rig.target, rig.yaw, rig.pitch = "first_person", walker, 0, 0
    input.capture(true)
end

local function look()
    if walker then walker:destroy() end
    walker = nil
    camera.camera.fov = 35
    local rig = camera.camera_rig
    rig.mode, rig.target, rig.yaw, rig.pitch = "orbit", nil, 32, -24
    input.capture(false)
end

function game.update()
    local right, forward = input.axis("move_x"), -input.axis("move_y")
    if input.pressed("cancel") then
        if walker then look() else game.quit() end
    elseif not walker then
        if right ~= 0 or forward ~= 0 or input.pressed("confirm") then walk() end
    else
        walker.character:walk(camera.camera_rig:heading(right, forward), input.down("sprint"))
        if input.pressed("jump") then walker.character:jump() end
        if walker.transform.position.y < -30 then walker.transform.position = start() end
    end
end

function game.draw()
    if game.frame == 0 then return end
    draw.hud(function()
        draw.text(walker and "WASD walks, Space jumps, Escape steps back" or "Drag to turn, the wheel zooms, WASD walks in", 12, 10)
    end)
end
