-- Walks as soon as it can, says when it has gone a metre, and leaves two seconds later.
local start, way

function game.update()
    local me = net.player.entity
    if not me then return end
    start, way = start or me.transform.position, way or vec3(4, 0, 0):rotated(math.random(360))
    me.character:move(way:rotated(game.time * 60))
    local gone = (me.transform.position - start) * vec3(1, 0, 1)
    if game.state.is_walking or gone:length() < 1 then return end
    game.state.is_walking = true
    game.after(2, game.quit)
end
