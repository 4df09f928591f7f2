-- What happens by itself: wheat grows, and a spring runs down a chute and over a brink. Water flows and sand falls
-- because materials.json says so.
local garden = {}

local RIPE = 3

world.rules("wheat", {
    every = 20,
    random = function(x, y, z)
        local cell = assert(world.get(x, y, z))
        if cell.a ~= "wheat" or cell.state == RIPE or math.max(world.light(x, y, z)) < 9 then return end
        cell.state = cell.state + 1
        world.set(x, y, z, cell)
    end,
    beside = function(x, y, z)
        if not world.get(x, y - 1, z) then world.set(x, y, z, nil) end
    end,
})

--- Lays it out over 16 by 16 cells from this corner, on ground whose top is at the corner's height.
---@param corner vec3
function garden.build(corner)
    local function fill(x0, y0, z0, x1, y1, z1, cell)
        world.fill(corner.x + x0, corner.y + y0, corner.z + z0, corner.x + x1, corner.y + y1, corner.z + z1, cell)
    end
    local function set(x, y, z, cell) fill(x, y, z, x, y, z, cell) end
    fill(0, 0, 0, 15, 14, 15, nil)
    fill(0, -4, 0, 15, -2, 15, "dirt")
    fill(0, -1, 0, 15, -1, 15, "grass")

    -- The pond stands in the empty halves of its diagonal corners too.
    fill(5, -3, 0, 15, -1, 10, "masonry")
    fill(6, -2, 1, 14, -1, 9, "water")
    for _, way in ipairs { vec3(1, 0, 1), vec3(1, 0, -1), vec3(-1, 0, 1), vec3(-1, 0, -1) } do
        local x, z = 10 + 4 * way.x, 5 + 4 * way.z
        local wall = { a = "masonry", b = "water", rotation = world.rotation(way) }
        fill(x, -2, z, x, -1, z, "masonry")
        fill(x - way.x, -2, z, x - way.x, -1, z, wall)
        fill(x, -2, z - way.z, x, -1, z - way.z, wall)
    end

    fill(0, 0, 2, 2, 5, 8, "masonry")
    local ramp = world.piece("ramp", "masonry", vec3(-1, 0, 0))
    for x = 3, 7 do
        fill(x, -2, 2, x, 7 - x, 5, "masonry")
        fill(x, 7 - x, 3, x, 7 - x, 4, world.piece("ramp", "slate", vec3(-1, 0, 0)))
        set(x, 8 - x, 2, ramp)
        set(x, 8 - x, 5, ramp)
    end
    fill(3, 4, 6, 6, 5, 8, "masonry")
    fill(1, 5, 3, 2, 5, 4, nil)
    fill(1, 5, 7, 6, 5, 7, nil)
    fill(1, 5, 3, 1, 5, 4, "water")
    set(3, 5, 7, "water")

    fill(5, -1, 12, 14, -1, 14, "dirt")
    for x = 5, 14 do
        for z = 12, 14 do set(x, 0, z, { a = "wheat", b = "wheat", state = math.min((x - 3 + z % 2) // 3, RIPE) }) end
    end

    -- Dig the post away.
    fill(2, 0, 12, 2, 1, 12, "fence")
    fill(2, 2, 12, 2, 4, 12, "sand")
end

return garden
