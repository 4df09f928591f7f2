-- Save this file while the game runs, and it changes at once. What is in game.state stays.
local state = game.state

function game.load()
    state.x, state.y = 320, 200
end

function game.update(dt)
    state.x = state.x + input.axis("move_x") * 240 * dt
    state.y = state.y + input.axis("move_y") * 240 * dt
    if input.pressed("cancel") then game.quit() end
end

function game.draw()
    draw.clear({ 0.1, 0.12, 0.18 })
    draw.text("Hello! Move me with the arrow keys.", state.x, state.y, { align = "center" })
end
