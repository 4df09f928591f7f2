-- Where the balloon came down: a fire, a pond, some trees and an old mine. Places are counted from the basket.
local building = require "building"
local creatures = require "server.creatures"
local inventory = require "chamfer.inventory"
local trees = require "server.trees"

local camp = {}

camp.MARKS = {
    balloon = vec3(0.5, 1, 0.5), start = vec3(2.5, 0, 8.5), pond = vec3(-8.5, 0, 9.5), tree = vec3(9.5, 1.5, 2.5),
    mine = vec3(10.5, 1, -6.5), cavern = vec3(10.5, -13, -27.5),
}

local origin = vec3(0)

local function fill(x0, y0, z0, x1, y1, z1, cell)
    world.fill(origin.x + x0, origin.y + y0, origin.z + z0, origin.x + x1, origin.y + y1, origin.z + z1, cell)
end

local function set(x, y, z, cell) fill(x, y, z, x, y, z, cell) end

local function smooth(x0, y0, z0, x1, y1, z1, how)
    world.smooth(origin.x + x0, origin.y + y0, origin.z + z0, origin.x + x1, origin.y + y1, origin.z + z1, how)
end

--- Calls a function for each column of a disc, with how far out it is from 0 to 1.
local function disc(x, z, radius, action)
    for dx = -radius // 1, radius do
        for dz = -radius // 1, radius do
            local out = math.sqrt(dx * dx + dz * dz) / radius
            if out <= 1 then action(x + dx, z + dz, out) end
        end
    end
end

--- Lays a round patch into the ground. Cells at its edge are cut on the diagonal, so it has no corners.
local function patch(x0, z0, radius, material, round_it)
    disc(x0, z0, radius, function(x, z)
        local inside, toward = 0, vec3(0)
        for quarter = 0, 3 do
            local corner = vec3(quarter % 2 - 0.5, 0, quarter // 2 - 0.5)
            if (corner + vec3(x - x0, 0, z - z0)):length() < radius then inside, toward = inside + 1, toward + corner end
        end
        if inside < 3 or inside == 3 and building.solid(origin.x + x, origin.y - 1, origin.z + z) == material then return end
        set(x, -1, z, inside == 4 and material or { a = material, b = round_it, rotation = world.rotation(toward) })
        set(x, 0, z, nil)
    end)
end

local function dig_pond()
    disc(-9, 9, 5, function(x, z) fill(x, -4, z, x, -2, z, "clay") end)
    patch(-9, 9, 5.3, "sand", "grass")
    patch(-9, 9, 3.9, "water", "sand")
    disc(-9, 9, 2.4, function(x, z) set(x, -2, z, "water") end)
    smooth(-12, -2, 6, -6, -2, 12, "slope")
end

-- Sunstone grows back, so that no loss ends the game.
world.rules("geode", {
    every = 120,
    random = function(x, y, z)
        if not world.get(x, y + 1, z) then world.set(x, y + 1, z, "crystal") end
    end,
})

local function dig_mine()
    fill(1, -17, -37, 19, -8, -19, "stone")
    for step = 0, 13 do fill(7, -3 - step, -7 - step, 13, math.min(5 - step, -2), -7 - step, "stone") end
    disc(10, -28, 7.5, function(x, z, out) fill(x, -14, z, x, -10 - 3 * out ^ 2 // 1, z, nil) end)
    disc(10, -28, 8.5, function(x, z, out)
        if out > 0.89 and (x + 2 * z) % 5 < 2 then fill(x, -14, z, x, -13, z, (x - z) % 3 == 0 and "coal_seam" or "ore") end
        if out > 0.4 and out < 0.8 and (3 * x + 7 * z) % 11 == 0 then set(x, -14, z, "toadstool") end
    end)
    for _, column in ipairs { { 5, -30 }, { 14, -30 } } do
        for quarter = 0, 3 do
            local x, z = column[1] + quarter % 2, column[2] - quarter // 2
            local inward = vec3(0.5 - quarter % 2, 0, quarter // 2 - 0.5)
            fill(x, -13, z, x, -10, z, world.piece("wall_corner", "stone", inward))
            set(x, -14, z, world.piece("cut_corner", "stone", inward))
        end
    end
    smooth(2, -11, -36, 18, -9, -20, "fill")
    for step = 0, 13 do
        local y, z = -1 - step, -7 - step
        fill(9, y + 1, z, 11, y + 4, z, nil)
        fill(9, y, z, 11, y, z, world.piece("ramp", "cobble", vec3(0, 0, 1)))
        if step % 4 == 1 then
            fill(8, y, z, 8, y + 4, z, "log")
            fill(12, y, z, 12, y + 4, z, "log")
            fill(8, y + 5, z, 12, y + 5, z, "planks")
        elseif step > 1 and step < 9 then
            fill(step % 2 * 4 + 8, y, z, step % 2 * 4 + 8, y + 1, z, "coal_seam")
        end
    end
    fill(9, -14, -22, 11, -11, -21, nil)
    fill(7, 3, -7, 13, 3, -7, world.piece("ramp", "shingles", vec3(0, 0, -1)))
    fill(7, 3, -9, 13, 3, -9, world.piece("ramp", "shingles", vec3(0, 0, 1)))
    fill(7, 4, -8, 13, 4, -8, world.piece("slab", "shingles"))
    for _, x in ipairs { 8, 10, 13 } do
        set(x, -15, x == 10 and -34 or -33, "geode")
        set(x, -14, x == 10 and -34 or -33, "crystal")
    end
    for _, rock in ipairs { { 5, -9, 2.3 }, { 15, -6, 1.6 } } do
        disc(rock[1], rock[2], rock[3], function(x, z, out) fill(x, -1, z, x, out < 0.65 and 1 or 0, z, "stone") end)
        smooth(rock[1] - 2, 0, rock[2] - 2, rock[1] + 2, 2, rock[2] + 2, "chamfer")
    end
end

---@param at vec3
function camp.build(at)
    origin = at
    for _, spot in ipairs { { 2, 2, 4.4 }, { 6, -2, 2.7 }, { 9, -4, 2.7 } } do patch(spot[1], spot[2], spot[3], "path", "grass") end
    fill(-9, 0, -3, 0, 0, 3, nil)
    dig_pond()
    dig_mine()
    set(4, 0, 4, "campfire")
    set(3, 0, -1, "chest")
    for _, stack in ipairs { "bread 2", "torch 2", "seeds 3" } do inventory.add(assert(inventory.contents(at.x + 3, at.y, at.z - 1)), stack) end
    for _, bush in ipairs { { -3, 13 }, { -2, 15 }, { 14, 0 }, { -14, 3 }, { 0, -14 } } do set(bush[1], 0, bush[2], "bush") end
    trees.grow(at + vec3(9, 0, 2), "leaves")
    trees.grow(at + vec3(-14, 0, -7), "blossom")
    trees.grow(at + vec3(-6, 0, -15), "leaves")
    for i = 1, 3 do creatures.spawn("sheep", at + vec3(2.5 * i - 8.5, 0, -6.5 - i % 2 * 2), { is_kept = true }) end
    for i = 1, 2 do creatures.spawn("hen", at + vec3(i - 3.5, 0, 6.5), { is_kept = true }) end
end

--- What the camp may become, for the title screen.
function camp.build_homestead()
    local x, y, z = origin:unpack()
    for _, at in ipairs(world.find(x - 8, y - 4, z + 19, x + 18, y + 24, z + 42, { "trunk", "needles", "leaves" })) do world.set(at:unpack()) end
    fill(5, 0, 8, 13, 0, 15, nil)
    fill(7, 0, 9, 13, 0, 14, "masonry")
    fill(7, 1, 9, 13, 3, 14, "plaster")
    fill(8, 0, 10, 12, 3, 13, nil)
    fill(7, 1, 11, 13, 2, 12, "glass")
    fill(9, 1, 9, 11, 2, 14, "glass")
    fill(8, 1, 10, 12, 2, 13, nil)
    fill(10, 0, 14, 10, 2, 14, "plaster")
    set(10, 0, 14, "door")
    set(10, 1, 14, "door_top")
    set(10, 0, 11, "lantern")
    for _, piece in ipairs(assert(building.roof(origin + vec3(7, 0, 9), "tiles"))) do world.set(piece.at.x, piece.at.y, piece.at.z, piece.cell) end
    fill(12, 3, 10, 12, 7, 10, "masonry")
    fill(-5, -1, 9, 1, -1, 13, { a = "field", b = "field", state = 1 })
    fill(-5, 0, 9, 1, 0, 13, { a = "wheat", b = "wheat", state = 3 })
    fill(-7, 0, 11, 1, 0, 11, nil)
    fill(-7, -1, 11, 1, -1, 11, "water")
    fill(-5, 0, 14, 2, 0, 14, "fence")
    set(2, 1, 14, "lantern")
    for _, spot in ipairs { { 4, 8 }, { 4, 11 }, { 4, 14 }, { 6, 16 }, { 9, 16 } } do patch(spot[1], spot[2], 2.2, "path", "grass") end
    creatures.spawn("sheep", origin + vec3(0.5, 0, 16.5))
    creatures.spawn("sheep", origin + vec3(-1.5, 0, 17), { youth = 1e6 })
end

return camp
