-- Shows a font at several sizes.
local font = assets.font(game.file)
local sample = "Sphinx of black quartz, judge my vow. 0123456789"

function game.draw()
    draw.clear({ 0.08, 0.09, 0.13 })
    draw.text(game.file, 24, 20, { color = { 1, 1, 1, 0.7 } })
    local y = 56
    for _, size in ipairs({ 10, 12, 16, 24, 36, 54, 80 }) do
        local style = { font = font, size = size }
        draw.text(sample, 24, y, style)
        y = y + select(2, draw.measure(sample, style)) + 8
    end
end
