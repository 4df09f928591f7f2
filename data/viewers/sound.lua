-- Plays a sound. Space or Enter plays it again.
local clip = assets.sound(game.file)
local voice = sound.play(clip)

function game.update()
    if input.pressed("confirm") then
        voice:stop()
        voice = sound.play(clip)
    end
end

function game.draw()
    local width, height = draw.size()
    local facts = ("%.2f s, %d Hz, %d channel(s). Space plays it again."):format(clip.duration, clip.rate, clip.channels)
    draw.clear({ 0.08, 0.09, 0.13 })
    draw.text(game.file, width / 2, height / 2 - 64, { size = 28, align = "center" })
    draw.rectangle(width * 0.1, height / 2, width * 0.8, 8, { color = { 1, 1, 1, 0.2 }, radius = 4 })
    draw.rectangle(width * 0.1, height / 2, width * 0.8 * voice.time / clip.duration, 8, { radius = 4 })
    draw.text(facts, width / 2, height / 2 + 28, { align = "center", color = { 1, 1, 1, 0.7 } })
end
