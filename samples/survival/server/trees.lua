-- Trees grow from saplings, and fall whole when their trunks are cut.
local building = require "building"
local drops = require "chamfer.drops"

local trees = {}

local TRUNKS, CROWNS = { "trunk", "birch" }, { "leaves", "birch_leaves", "maple", "blossom", "needles" }
local SPREAD, TALLEST, MOST_LOGS = 7, 24, 60

---@param at vec3
---@param leaves string
function trees.grow(at, leaves)
    local height, crown = math.random(6, 7), world.region(9, 8, 9)
    for _, box in ipairs { { 2, 0, 2, 6, 5, 6 }, { 1, 1, 2, 7, 4, 6 }, { 2, 1, 1, 6, 4, 7 }, { 4, 3, 3, 7, 6, 6 }, { 0, 0, 4, 3, 2, 7 } } do
        crown:fill(box[1], box[2], box[3], box[4], box[5], box[6], leaves)
    end
    local corner = at + vec3(-4, height - 3, -4)
    world.paste(crown:rotated(90 * math.random(4)), corner.x, corner.y, corner.z, { air = false })
    world.smooth(corner.x, corner.y, corner.z, corner.x + 8, corner.y + 7, corner.z + 8, "chamfer")
    world.fill(at.x, at.y, at.z, at.x, at.y + height, at.z, "trunk")
end

world.rules("sapling", {
    every = 120,
    random = function(x, y, z)
        if world.find(x - 4, y + 3, z - 4, x + 4, y + 11, z + 4, world.materials())[1] then return end -- The crown has no room.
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
