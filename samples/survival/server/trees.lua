-- Trees grow from saplings, and fall whole when their trunks are cut.
local building = require "building"
local drops = require "chamfer.drops"

local trees = {}

local TRUNKS, CROWNS = { "trunk", "birch" }, { "leaves", "birch_leaves", "maple", "blossom", "needles" }
local SPREAD, TALLEST, MOST_LOGS = 7, 24, 60

---@param at vec3
---@param leaves string
function trees.grow(at, leaves)
    local height, code = math.random(6, 7), world.code(leaves)
    for i = 0, 7 * 7 * 5 - 1 do
        local x, y, z = i % 7 - 3, i // 49 - 2, i // 7 % 7 - 3
        local is_free = world.get_code(at.x + x, at.y + height + y, at.z + z) == 0
        if is_free and x * x + 1.9 * y * y + z * z < 12 then world.set_code(at.x + x, at.y + height + y, at.z + z, code) end
    end
    world.smooth(at.x - 3, at.y + height - 2, at.z - 3, at.x + 3, at.y + height + 2, at.z + 3, "chamfer")
    world.fill(at.x, at.y, at.z, at.x, at.y + height, at.z, "trunk")
end

world.rules("sapling", {
    every = 120,
    random = function(x, y, z)
        if world.raycast(vec3(x + 0.5, y + 1.01, z + 0.5), vec3(0, 1, 0), 10) then return end
        trees.grow(vec3(x, y, z), ({ "leaves", "blossom", "maple" })[math.random(3)])
    end,
})

--- The square of the level distance to the nearest of some cells.
local function gap_to(cells, at)
    local least, x, z = math.huge, at.x, at.z
    for _, cell in ipairs(cells) do least = math.min(least, (cell.x - x) ^ 2 + (cell.z - z) ^ 2) end
    return least
end

--- Brings down the trunk over a cut, and the leaves that are nearer to it than to any other.
---@param cut vec3
---@param from vec3 It falls away from here.
function trees.fell(cut, from)
    local function find(materials)
        return world.find(cut.x - SPREAD, cut.y + 1, cut.z - SPREAD, cut.x + SPREAD, cut.y + TALLEST, cut.z + SPREAD, materials)
    end
    local standing, falling, cells = find(TRUNKS), { cut }, {}
    for _, log in ipairs(falling) do
        for i = #standing, 1, -1 do
            if #falling < MOST_LOGS and standing[i]:distance(log) < 1.8 then falling[#falling + 1] = table.remove(standing, i) end
        end
    end
    if #falling == 1 then return end
    local function take(at)
        cells[#cells + 1] = { at - cut, world.get_code(at:unpack()) }
        world.set(at.x, at.y, at.z, nil)
    end
    for _, leaf in ipairs(find(CROWNS)) do
        local is_all_crown = building.traits[building.solid(leaf:unpack()) or "leaves"].tree
        if is_all_crown and gap_to(falling, leaf) <= math.min(gap_to(standing, leaf), 30) then take(leaf) end
    end
    for i = 2, #falling do take(falling[i]) end
    for _, stack in ipairs { "log " .. #falling - 1, "sapling", "stick 2" } do drops.spawn(stack, cut + vec3(0.5)) end
    net.send("felled", { at = cut, cells = cells, yaw = math.deg(math.atan(from.x - cut.x - 0.5, from.z - cut.z - 0.5)) })
end

return trees
