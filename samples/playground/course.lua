-- The ground and all that stands on it. The lawn's top is at height 0.
local course = {}

local colors = {
    lawn = { 0.5, 0.72, 0.36 },
    path = { 0.9, 0.84, 0.7 },
    chalk = { 0.92, 0.9, 0.86 },
    coral = { 0.93, 0.47, 0.36 },
    amber = { 0.96, 0.74, 0.3 },
    slate = { 0.42, 0.56, 0.78 },
}

---@param material string
---@param toward vec3 The way from the cell's centre into its solid half.
local function prism(material, toward) return { a = material, rotation = world.rotation(toward) } end

---@param low vec3
---@param high vec3
---@param color number[]
local function slab(low, high, color)
    return scene.spawn {
        transform = { position = (low + high) / 2, scale = high - low },
        mesh = { color = color },
        body = { motion = "static" },
    }
end

local function build_yard()
    world.fill(-18, -4, -22, 17, -1, 11, "lawn")
    world.fill(-2, -1, -12, 1, -1, 11, "path")
    world.fill(-18, -1, -2, 17, -1, 0, "path")
    for _, wall in ipairs { { -19, -23, 18, -23 }, { -19, 12, 18, 12 }, { -19, -23, -19, 12 }, { 18, -23, 18, 12 } } do
        world.fill(wall[1], -4, wall[2], wall[3], 1, wall[4], "chalk")
    end
    -- A pool that slopes in from the path.
    world.fill(-14, -3, 3, -7, -1, 8, "water")
    for i = 0, 2 do
        world.fill(-7 - i, -3, 3, -7 - i, -1 - i, 8, "path")
        world.fill(-7 - i, -1 - i, 3, -7 - i, -1 - i, 8, { a = "path", b = "water", rotation = world.rotation(vec3(1, -1, 0)) })
    end
end

-- A terrace with a ramp up its front, a tunnel through it, and cut corners.
local function build_terrace()
    world.fill(-9, 0, -18, 4, 2, -13, "coral")
    world.fill(-9, 0, -13, -9, 2, -13, prism("coral", vec3(1, 0, -1)))
    world.fill(4, 0, -13, 4, 2, -13, prism("coral", vec3(-1, 0, -1)))
    world.fill(-7, 0, -18, -6, 1, -13, nil)
    for i = 0, 2 do
        world.fill(-2, 0, -10 - i, 1, i, -10 - i, "amber")
        world.fill(-2, i, -10 - i, 1, i, -10 - i, prism("amber", vec3(0, -1, -1)))
    end
    world.fill(12, 0, -18, 15, 2, -14, "slate")
    for _, x in ipairs { -3, 2 } do
        world.fill(x, 3, -17, x, 5, -17, "chalk")
    end
    world.fill(-3, 6, -17, 2, 6, -17, "chalk")
    world.set(-2, 5, -17, prism("chalk", vec3(-1, 1, 0)))
    world.set(1, 5, -17, prism("chalk", vec3(1, 1, 0)))
    world.set(-3, 6, -17, prism("chalk", vec3(1, -1, 0)))
    world.set(2, 6, -17, prism("chalk", vec3(-1, -1, 0)))
end

-- A slanted wall that ends in a sharp corner.
local function build_corner()
    for i = 0, 4 do
        world.fill(-15, 0, -4 - i, -15 + i, 1, -4 - i, "slate")
        world.fill(-15 + i, 0, -4 - i, -15 + i, 1, -4 - i, prism("slate", vec3(-1, 0, -1)))
    end
    world.fill(-15, 0, -9, -8, 1, -9, "slate")
end

local function build_stairs()
    for i = 0, 7 do
        local inset = i * 0.4
        local color = i % 2 == 0 and colors.chalk or colors.slate
        slab(vec3(4 + inset, i * 0.25, -7), vec3(12 - inset, (i + 1) * 0.25, -4), color)
    end
end

---@param position vec3
---@param yaw number
local function crate(position, yaw)
    scene.spawn {
        name = "crate",
        transform = { position = position, rotation = vec3(0, yaw, 0), scale = vec3(0.9, 0.9, 0.9) },
        mesh = { texture = "crate.png" },
        body = { mass = 12 },
    }
end

---@param position vec3
local function gem(position)
    local entity = scene.spawn {
        name = "gem",
        transform = { position = position, rotation = vec3(45, 0, 35), scale = vec3(0.35, 0.35, 0.35) },
        mesh = { color = { 1, 0.8, 0.2 }, emissive = { 1, 0.6, 0.1 }, roughness = 0.3 },
        body = { shape = "sphere", radius = 1.5, trigger = true, motion = "kinematic", spin = vec3(0, 120, 0) },
    }
    entity:on("contact", function(other)
        if other and other.character then entity:destroy() end
    end)
end

function course.build()
    for name, color in pairs(colors) do
        world.material { name = name, color = color, texture = "tile.png", filter = "linear", upright = true }
    end
    world.material { name = "water", color = { 0.15, 0.5, 0.7, 0.6 }, liquid = true }
    build_yard()
    build_terrace()
    build_corner()
    build_stairs()
    for row = 0, 2 do
        for i = 0, 2 - row do
            crate(vec3(-6.4 + i + row / 2, 0.45 + row * 0.9, -5), (i * 7 + row * 11) % 17 - 8)
        end
    end
    crate(vec3(3.4, 0.45, 1.6), 25)
    for _, position in ipairs {
        vec3(8, 2.9, -5.5),
        vec3(0, 4.2, -16.5),
        vec3(14, 3.9, -15.5),
        vec3(-6, 0.9, -15),
        vec3(-12.5, -2.2, 6),
    } do
        gem(position)
    end
    local platform = slab(vec3(5, 2.6, -17), vec3(7.5, 3, -14), colors.amber)
    platform.name = "platform"
    platform.body.motion = "kinematic"
end

-- The platform shuttles between the terrace and the tower.
function course.update()
    scene.find("platform").transform.position = vec3(8.5 - 2.2 * math.cos(game.time), 2.8, -15.5)
end

return course
