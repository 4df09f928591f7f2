-- Walks as soon as it can, and says when it has gone a metre.
local start

function game.update()
    local me = net.player.entity
    if not me then return end
    start = start or me.transform.position
    me.character:move(vec3(4, 0, 0))
    if math.abs(me.transform.position.x - start.x) > 1 then game.quit() end
end
