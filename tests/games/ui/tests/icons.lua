local same = require("tests.helpers.screen").same

world.material { name = "red", color = { 1, 0, 0 } }
world.material { name = "blue", color = { 0, 0, 1 } }
world.material { name = "glass", color = { 0, 1, 0, 0.5 } }
world.material { name = "post", color = { 1, 1, 1 }, model = { boxes = { { 0.25, 0, 0.25, 0.75, 1, 0.75 } } } }

--- The share of the image that a channel covers.
local function covered(image, channel)
    local sum = 0
    for y = 0, image.height - 1 do
        for x = 0, image.width - 1 do
            local pixel = image:pixel(x, y)
            sum = sum + (pixel[channel or 4] > 0.3 and (pixel[4] or 1) or 0)
        end
    end
    return sum / (image.width * image.height)
end

local function near(actual, expected) assert(math.abs(actual - expected) < 0.025, actual .. " is not " .. expected) end
local FRONT = { size = 24, yaw = -135, pitch = 0 }

return {
    ["seen from the side, each shape covers the area that it should"] = function()
        near(covered(world.icon("red", FRONT)), 1)
        near(covered(world.icon({ a = "red", shape = "slab" }, FRONT)), 0.5)
        near(covered(world.icon({ a = "red", shape = "stair" }, FRONT)), 0.75)
        near(covered(world.icon({ a = "red", shape = "corner" }, FRONT)), 0.5)
        near(covered(world.icon({ a = "red", b = "blue", shape = "stair" }, FRONT), 3), 0.25)
        near(covered(world.icon("post", FRONT)), 0.5)
        near(covered(world.icon("glass", { size = 24, yaw = -135, pitch = 0 })), 0.5)
    end,

    ["a cube is a hexagon, brightest on top"] = function()
        local icon = world.icon("red", { size = 32, pitch = math.deg(math.atan(math.sqrt(0.5))) })
        near(covered(icon), 3 * math.sqrt(3) / 8)
        assert(icon:pixel(16, 7)[1] > icon:pixel(8, 20)[1] and icon:pixel(8, 20)[1] > icon:pixel(24, 20)[1])
    end,

    ["it is painted once, and again when its material changes"] = function()
        assert(world.icon("red", FRONT) == world.icon("red", FRONT))
        world.material { name = "red", color = { 0, 0, 1 } }
        same(world.icon("red", FRONT):pixel(5, 5)[1], 0)
    end,
}
