-- The beacon, and the places that hold its embers: where they are, and how each is built.
local SIDES = { vec3(1, 0, 0), vec3(-1, 0, 0), vec3(0, 0, 1), vec3(0, 0, -1) }

--- A square tower with cut corners, from `low` to `high` above the site's floor.
---@param at vec3
---@param reach integer
---@param low integer
---@param high integer
---@param material? string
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
---@param material? string|Cell.Input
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

--- Flagstones in the grass.
---@param at vec3
---@param reach integer
local function paving(at, reach)
    tower(at, reach, -1, -1, "masonry")
    for corner = 0, 3 do
        world.set_half(at.x + (corner % 2 * 2 - 1) * reach, at.y - 1, at.z + (corner // 2 * 2 - 1) * reach, "b", "grass")
    end
end

---@param at vec3
local function beacon(at)
    paving(at, 6)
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
    paving(at, 3)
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
    paving(at, 4)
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
        paving(at, 3)
        tower(at, 1, 0, height - 2, "masonry")
        box(at, vec3(-1, height - 1, -1), vec3(1, height - 1, 1), "plaster")
        for x = -4, 4, 8 do lamp_post(at + vec3(x, 0, x), 2) end
    end
end

local MAZE = {
    "#############.#",
    "#.....#.......#",
    "#.###.#.#####.#",
    "#.#...#.#...#.#",
    "#.#.###.#.#.###",
    "#.#.#.....#...#",
    "#.#.#.#######.#",
    "#.#...#.....#.#",
    "#.#########.#.#",
    "#.#.......#.#.#",
    "#.#.#####.#.#.#",
    "#...#...#...#.#",
    "#.###.#.#####.#",
    "#.....#.......#",
    "###############",
}

--- Its hedges are one cell thick, and its walks three cells wide.
---@param at vec3
local function maze(at)
    for row, line in ipairs(MAZE) do
        for column = 1, #line do
            local middle = vec3(2 * column - 16, 0, 2 * row - 16)
            local half = vec3(1 - column % 2, 0, 1 - row % 2)
            if line:sub(column, column) == "#" then
                box(at, middle - half, middle + half + vec3(0, 1, 0), "hedge")
            else
                box(at, middle - half - vec3(0, 1, 0), middle + half - vec3(0, 1, 0), "sand")
            end
        end
    end
    for _, post in ipairs({ vec3(10, 0, -14), vec3(14, 0, -14), vec3(-2, 0, -2), vec3(-2, 0, 2) }) do lamp_post(at + post, 2) end
end

--- Tents, each two slopes back to back, round a fire.
---@param at vec3
local function camp(at)
    paving(at, 1)
    for i, out in ipairs({ SIDES[1], SIDES[2], SIDES[4] }) do
        local aside, cloth = vec3(out.z, 0, out.x), i == 3 and "roof" or "plaster"
        for level = 0, 2 do
            for side = -1, 1, 2 do
                local foot = aside * side * (3 - level) + vec3(0, level, 0) - aside * math.max(side, 0)
                box(at, foot + out * 6, foot + out * 9, { a = cloth, rotation = world.ramp(aside * -side) })
                local lining = foot - aside * side
                if level < 2 then
                    box(at, lining + out * 6, lining + out * 9, { a = cloth, rotation = world.rotation(aside * side + vec3(0, 1, 0)) })
                end
            end
        end
        lamp_post(at + out * 5 + vec3(out.z, 0, -out.x) * 4, 1)
    end
end

--- A winding tower, and deep under it a cave of crystals.
---@param at vec3
local function mine(at)
    box(at, vec3(-8, -12, -8), vec3(8, -4, 8), "stone")
    tower(at, 4, -8, -5, nil)
    for i = 1, 5 do
        local foot = (vec3(4, 0, 0):rotated(55 * i - 75) + vec3(0.5)):floor() - vec3(0, 8, 0)
        local tip = foot + vec3(0, i % 2, 0)
        box(at, foot, tip, "crystal")
        box(at, tip + vec3(0, 1, 0), tip + vec3(0, 1, 0), { a = "crystal", rotation = world.ramp(foot) })
    end
    for corner = 0, 3 do
        local post = vec3(corner % 2 * 4 - 2, 0, corner // 2 * 4 - 2)
        box(at, post, post + vec3(0, 3, 0), "log")
    end
    for level = 0, 2 do
        box(at, vec3(level - 2, 4 + level, level - 2), vec3(2 - level, 4 + level, 2 - level), "planks")
        slopes(at, 2 - level, 4 + level, "roof")
    end
    box(at, vec3(0, 3, 0), vec3(0, 3, 0), "crystal")
end

--- They lie round a bay, the beacon first. `ember` is the height of an ember above the floor.
return {
    { name = "The beacon", build = beacon, near = vec3(-80, 0, 6), hint = "Bring the embers to the beacon's door." },
    { name = "The stones", build = stone_circle, near = vec3(-20, 0, -95), ember = 0, hint = "Follow the pillar of light." },
    { name = "The barrow", build = barrow, near = vec3(105, 0, -15), ember = 0, guards = 1, hint = "This one is buried. Dig!" },
    {
        name = "The pillar", build = pillar(4), near = vec3(110, 0, 125), ember = 4, guards = 2,
        hint = "Too high to jump. Dig for blocks, and build ramps.",
    },
    { name = "The keep", build = keep, near = vec3(-85, 0, 165), ember = 0, guards = 4, hint = "Its doors are only rubble." },
    {
        name = "The spire", build = pillar(8), near = vec3(-175, 0, 70), ember = 8, guards = 3,
        hint = "The last is the highest. Start well back.",
    },
    { name = "The maze", build = maze, near = vec3(165, 0, 50), radius = 22, ember = 0, guards = 3, hint = "Hedges cannot be dug. Find the gate." },
    {
        name = "The mine", build = mine, near = vec3(-160, 0, 150), ember = -8, guards = 2,
        hint = "It lies deep. Dig a stair down to it.", parting = "To get out, build ramps, or look up and dig.",
    },
    { name = "The camp", build = camp, near = vec3(20, 0, 190), ember = 0, thief = true, hint = "A thief has it! Run him down, and strike." },
}
