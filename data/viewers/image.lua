-- Shows an image over black, made smaller if the window is.
local image = assets.image(game.file)

function game.draw()
    local width, height = draw.size()
    local scale = math.min(1, width / image.width, height / image.height)
    draw.clear({ 0, 0, 0 })
    draw.image(image, (width - image.width * scale) // 2, (height - image.height * scale) // 2, { scale = scale })
end
