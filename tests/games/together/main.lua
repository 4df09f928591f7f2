local state = game.state
state.heard, state.path, state.name_at_first = {}, {}, net.player.name

function game.update()
    local me = net.player.entity
    if me and me.character and state.velocity then me.character:move(state.velocity) end
    if me then state.path[#state.path + 1] = me.transform.position end
    if state.each then state.each() end
end

net.on("note", function(data) state.heard[#state.heard + 1] = data end)
