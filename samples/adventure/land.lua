-- The landscape, the beacon, and the five places that hold its embers.
local land = {}
local SIDES = { vec3(1, 0, 0), vec3(-1, 0, 0), vec3(0, 0, 1), vec3(0, 0, -1) }

--- A square tower with cut corners, from `low` to `high` above the site's floor.
---@param at vec3
---@param reach integer
---@param low integer
---@param high integer
---@param material string
local function tower(at, reach, low, high, material)
    local x, y, z = at:unpack()
    world.fill(x - reach, y + low, z - reach, x + reach, y + high, z + reach, material)
    for dx = -reach, reach, 2 * reach do
        for dz = -reach, reach, 2 * reach do
            local corner = { a = material, rotation = world.rotation(vec3(-dx, 0, -dz)) }
            world.fill(x + dx, y + low, z + dz, x + dx, y + high, z + dz, corner)
        end
    end
end

--- Four slopes about a square, `up` above the site's floor.
---@param at vec3
---@param reach integer
---@param up integer
---@param material string
---@param is_eave? boolean
local function slopes(at, reach, up, material, is_eave)
    for _, out in ipairs(SIDES) do
        local middle, along = at + out * (reach + 1) + vec3(0, up, 0), vec3(out.z, 0, out.x) * reach
        local from, to = middle - along, middle + along
        local rotation = is_eave and world.rotation(vec3(0, 1, 0) - out) or world.ramp(-out)
        world.fill(from.x, from.y, from.z, to.x, to.y, to.z, { a = material, rotation = rotation })
    end
end

---@param at vec3
---@param from vec3
---@param to vec3
---@param material? string
local function box(at, from, to, material)
    from, to = at + from, at + to
    world.fill(from.x, from.y, from.z, to.x, to.y, to.z, material)
end

---@param at vec3
---@param height integer
local function lamp_post(at, height)
    box(at, vec3(0), vec3(0, height - 1, 0), "masonry")
    box(at, vec3(0, height, 0), vec3(0, height, 0), "lamp")
end

---@param at vec3
local function beacon(at)
    tower(at, 3, 0, 1, "masonry")
    for band = 0, 3 do tower(at, 2, 2 + 3 * band, 4 + 3 * band, band % 2 == 0 and "plaster" or "roof") end
    slopes(at, 2, 13, "masonry", true)
    tower(at, 3, 14, 14, "masonry")
    tower(at, 2, 15, 17, "glass")
    box(at, vec3(-1, 15, -1), vec3(1, 17, 1), nil)
    for level = 0, 2 do
        box(at, vec3(level - 2, 18 + level, level - 2), vec3(2 - level, 18 + level, 2 - level), "roof")
        slopes(at, 2 - level, 18 + level, "roof")
    end
    box(at, vec3(0, 0, 3), vec3(0, 1, 3), "planks")
    for x = -3, 3, 6 do lamp_post(at + vec3(x, 0, 6), 1) end
end

---@param at vec3
local function stone_circle(at)
    for i = 1, 8 do
        local stone = (vec3(5.4, 0, 0):rotated(45 * i + 20) + vec3(0.5)):floor()
        box(at, stone, stone + vec3(0, 1 + i % 2, 0), "masonry")
        local top = at + stone + vec3(0, 2 + i % 2, 0)
        world.set(top.x, top.y, top.z, { a = "masonry", rotation = world.ramp(stone) })
    end
end

---@param at vec3
local function barrow(at)
    for level = 0, 3 do
        box(at, vec3(level - 4, level, level - 4), vec3(4 - level, level, 4 - level), "grass")
        slopes(at, 4 - level, level, "grass")
    end
    box(at, vec3(-1, 0, -1), vec3(1, 1, 1), nil)
    lamp_post(at + vec3(0, 4, 0), 1)
end

---@param at vec3
local function keep(at)
    tower(at, 5, 0, 2, "masonry")
    box(at, vec3(-4, 0, -4), vec3(4, 2, 4), nil)
    for _, out in ipairs(SIDES) do
        box(at, out * 5, out * 5 + vec3(0, 1, 0), "stone")
        for _, aside in ipairs({ -3, 3 }) do lamp_post(at + out * 5 + vec3(out.z, 0, out.x) * aside, 3) end
    end
end

---@param height integer
local function pillar(height)
    ---@param at vec3
    return function(at)
        tower(at, 1, 0, height - 2, "masonry")
        box(at, vec3(-1, height - 1, -1), vec3(1, height - 1, 1), "plaster")
        for x = -4, 4, 8 do lamp_post(at + vec3(x, 0, x), 2) end
    end
end

--- They lie round a bay, the beacon first. `ember` is the height of an ember above the floor.
land.sites = {
    { build = beacon, near = vec3(-80, 0, 6), hint = "Bring the embers to the beacon's door." },
    { build = stone_circle, near = vec3(-20, 0, -95), ember = 0, guards = 0, hint = "Follow the pillar of light." },
    { build = barrow, near = vec3(105, 0, -15), ember = 0, guards = 1, hint = "This one is buried. Dig!" },
    { build = pillar(4), near = vec3(110, 0, 125), ember = 4, guards = 2, hint = "Too high to jump. Build ramps from what you dig." },
    { build = keep, near = vec3(-85, 0, 165), ember = 0, guards = 3, hint = "The old keep's doors are only rubble." },
    { build = pillar(8), near = vec3(-175, 0, 70), ember = 8, guards = 3, hint = "The last is the highest. Start well back." },
}

--- The most level and open ground near a place.
---@param near vec3
---@return vec3
local function clearing(near)
    local best, least = near, math.huge
    for candidate = 0, 24 do
        local at = (near + vec3(candidate % 5 - 2, 0, candidate // 5 - 2) * 5):floor()
        local floor, ground = world.height(at.x, at.z)
        local roughness = ground == "grass" and 0 or 1000
        for sample = 0, 24 do
            local height = world.height(at.x + (sample % 5 - 2) * 5, at.z + (sample // 5 - 2) * 5)
            roughness = roughness + math.abs((height or 0) - (floor or 0))
        end
        if roughness < least then best, least = vec3(at.x, floor or 0, at.z), roughness end
    end
    return best
end

function land.open()
    world.open("land")
    world.generate({
        seed = 7,
        height = 4,
        relief = {
            { size = 260, height = 20 },
            { size = 70, height = 7 },
            { size = 110, height = 6, shape = "cliffs", coverage = 0.4 },
            { size = 240, height = 80, shape = "ridges", coverage = 0.2 },
        },
        sea = "water",
        layers = {
            { material = "stone", steeper_than = 1.2 },
            { material = "snow", depth = 2, above = 58 },
            { material = "sand", depth = 4, below = 1 },
            { material = "grass", depth = 1, below = 40 },
            { material = "dirt", depth = 3, below = 40 },
            { material = "stone" },
        },
        trees = {
            { trunk = "log", leaves = "leaves", on = { "grass" }, coverage = 0.55 },
            { trunk = "log", leaves = "autumn", on = { "grass" }, spacing = 20, chance = 0.5 },
            { trunk = "log", leaves = "needles", crown = "cone", height = 13, on = { "grass" }, coverage = 0.6, above = 12 },
            { leaves = "stone", crown = "bush", height = 3, spacing = 26, chance = 0.5 },
        },
    })
end

--- Where each site is. Ask before anything is built.
---@return vec3[]
function land.survey()
    local places = {}
    for i, site in ipairs(land.sites) do places[i] = clearing(site.near) end
    return places
end

--- Builds every site afresh, which also clears away the ramps of an earlier journey.
---@param places vec3[]
function land.raise(places)
    for i, at in ipairs(places) do
        for x = -12, 12 do
            local z = math.floor(math.sqrt(160 - x * x))
            box(at, vec3(x, 0, -z), vec3(x, 24, z), nil)
            box(at, vec3(x, -4, -z), vec3(x, -1, z), "grass")
        end
        world.smooth(at.x - 14, at.y - 4, at.z - 14, at.x + 14, at.y + 3, at.z + 14)
        tower(at, i == 1 and 6 or 3, -1, -1, "masonry")
        for corner = 0, 3 do
            local offset = vec3(corner % 2 * 2 - 1, 0, corner // 2 * 2 - 1) * (i == 1 and 6 or 3) - vec3(0, 1, 0)
            world.set_half(at.x + offset.x, at.y - 1, at.z + offset.z, "b", "grass")
        end
        land.sites[i].build(at)
    end
end

return land
