-- Shows a map's tile and image layers over black. Drag or use the arrow keys to move, and the wheel to zoom.
local map = assets.tilemap(game.file)
local left, top, width, height = map:bounds()
local x, y, zoom = left + width / 2, top + height / 2, 1.0
local pointer_x, pointer_y = input.pointer()

function game.update(dt)
    local now_x, now_y = input.pointer()
    if input.down("mouse_left") then x, y = x - (now_x - pointer_x) / zoom, y - (now_y - pointer_y) / zoom end
    pointer_x, pointer_y = now_x, now_y
    x, y = x + input.axis("move_x") * 600 * dt / zoom, y + input.axis("move_y") * 600 * dt / zoom
    zoom = math.max(1 / 16, math.min(16, zoom * 1.25 ^ input.wheel()))
end

function game.draw()
    local screen_width, screen_height = draw.size()
    local scale = zoom * math.min(1, screen_width / width, screen_height / height)
    draw.clear({ 0, 0, 0 })
    draw.camera({ position = { x, y }, zoom = math.max(scale, 1e-4) }, function()
        draw.tilemap(map, left, top, { scroll = { left, top }, size = { width, height }, objects = false, parallax = false })
    end)
end
