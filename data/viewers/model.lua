-- Shows a model from all round and plays its clips. Drag to turn, use the wheel to zoom, and left and right to
-- choose a clip.
local shown = scene.spawn { model = { source = game.file }, animator = {} }
local clips = shown.model:clips()
local chosen = 1

local low, high = shown.model:bounds()
local radius = math.max((high - low):length() / 2, 0.001)
local camera = scene.spawn {
    camera = { fov = 35, near = math.min(math.max(radius / 50, 0.001), 1000), far = math.min(radius * 100 + 100, 1e6) },
    camera_rig = { mode = "orbit", centre = (low + high) / 2, distance = radius * 3.4, yaw = 28, pitch = -16 },
}
scene.environment.background = { 0.16, 0.18, 0.22 }
scene.environment.haze = 0
local turning = true

function game.update(dt)
    if #clips > 0 then
        chosen = (chosen - 1 + (input.pressed("right") and 1 or 0) - (input.pressed("left") and 1 or 0)) % #clips + 1
        shown.animator:play(clips[chosen].name)
    end
    if input.down("mouse_left") or input.down("mouse_right") then turning = false end
    if turning then camera.camera_rig:turn(-15 * dt, 0) end
    if input.pressed("cancel") then game.quit() end
end

function game.draw()
    if #clips == 0 or game.frame == 0 then return end
    local clip = clips[chosen]
    draw.hud(function()
        draw.text(("%d/%d  %s  (%.2f s)"):format(chosen, #clips, clip.name, clip.duration), 12, 10)
    end)
end
