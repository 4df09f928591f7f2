-- Players with odd numbers share a meadow, and those with even ones are each 600 m from the next.
local land = require "land"

function game.load() land.open() end

function game.join(player)
    local number = tonumber(player.name:match("%d+")) or 1
    local x, z = -128 + number % 20, 160 + number // 20 * 2
    if number % 2 == 0 then x, z = 600 * (number // 2 % 16 + 1), 600 * (number // 32) end
    player.entity = player.entity or scene.spawn { transform = { position = vec3(x + 0.5, (world.height(x, z) or 0) + 1, z + 0.5) }, character = {} }
end

net.on("dig", function(_, player)
    local x, y, z = (player.entity.transform.position + vec3(3, -1, 0):rotated(math.random(360))):floor():unpack()
    world.set(x, y, z, not world.get(x, y, z) and "stone" or nil)
end)
