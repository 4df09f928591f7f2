-- Flight down a passage of two pictures. M switches steering with the mouse; Space drains it, and restarts it.
local hall = effects.corridor({ images = { "art/wall1.png", "art/wall2.png" }, scale = 3.6, spin = 0.15 })
local cockpit = assets.image("art/cockpit.png")
local steering, x, y = false, 0.0, 0.0

function game.update()
    if input.pressed("m") then steering = not steering end
    if input.pressed("space") then
        if hall:draining() then hall:restart() else hall:drain() end
    end
    if input.pressed("cancel") then game.quit() end

    local pointer_x, pointer_y = input.pointer()
    x = x + 0.1 * ((steering and math.max(-1, math.min(1, 1 - pointer_x / 320)) * 130 or 0) - x)
    y = y + 0.1 * ((steering and math.max(-1, math.min(1, 1 - pointer_y / 240)) * 130 or 0) - y)
    hall.offset = { x, y }
    hall:update()
end

function game.draw()
    hall:draw()
    local shake = hall:empty() and 0 or 2
    draw.image(cockpit, math.random(-shake, shake) - 10, math.random(-shake, shake) - 10)
    local help = ("M  mouse steering %s      Space  %s"):format(steering and "on" or "off", hall:draining() and "restart" or "drain")
    draw.text(help, 320, 18, { size = 13, align = "center", outline = { 0, 0, 0 } })
end
