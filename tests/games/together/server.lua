-- A yard that the tests in tests/ furnish and play in.
local state = game.state
state.heard, state.log = {}, {}

function game.load()
    world.open("yard")
    world.material { name = "stone", color = { 0.5, 0.5, 0.5 }, data = { hardness = 3 } }
    world.material { name = "water", liquid = true }
    world.fill(-60, -4, -60, 60, -1, 60, "stone")
end

function game.join(player)
    state.log[#state.log + 1] = "+" .. player.name
    state[player.name] = player
    if state.join then return state.join(player) end
    player.entity = scene.spawn { character = {}, transform = { position = vec3(0, 0, 3 * #net.players()) } }
end

function game.leave(player) state.log[#state.log + 1] = "-" .. player.name end

function game.update()
    if state.each then state.each() end
end

net.on("note", function(data, player) state.heard[#state.heard + 1] = { data, player.name } end)
net.on("echo", function(data, player) net.send("note", data, player) end)
net.on("set", function(data) world.set(data.x, data.y, data.z, data.cell) end)
