local course = require("course")
local near = course.near
local cases = {}

---@param fields table
---@return Transform, Camera2dComponent, fun(): vec3
local function following(fields)
    fields.target = scene.spawn {}
    local camera = scene.spawn { camera2d = fields }.camera2d
    local width, height = draw.size()
    test.wait()
    return fields.target.transform, camera, function() return camera:to_world(width / 2, height / 2) end
end

cases["it lets its target roam a dead zone, and closes a gap by the formula"] = function()
    local at, camera, centre = following { dead_zone = { 40, 20 } }
    for _, move in ipairs({ { 19, -9, 0, 0 }, { 50, -30, 30, -20 }, { 15, -15, 30, -20 } }) do
        at.position = vec3(move[1], move[2], 0)
        test.wait()
        near(centre(), vec3(move[3], move[4], 0))
    end
    camera.smoothing, at.position = 0.5, vec3(150, -20, 0)
    test.wait(1)
    near(centre().x, 130 - 100 * math.exp(-2), 0.01)
    camera:snap()
    near(centre().x, 150)
end

cases["it stays inside its limits at any zoom, and centres on smaller ones"] = function()
    local at, camera, centre = following { limits = { 0, 0, 5000, 100 }, zoom = 2 }
    near(camera:to_world(0, 0).x, 0)
    at.position = vec3(9000, 9000, 0)
    near(centre(), vec3(5000 - draw.size() / 4, 50, 0), 0.01)
    camera.limits = course.level({ "#" }, 32)
    near(centre().x, 32 * 16 + 128, 0.01)
end

cases["a shake stays within its size and dies away"] = function()
    local _, camera, centre = following {}
    camera:shake(6, 0.5)
    local furthest = 0
    for step = 1, 30 do
        test.wait()
        local off = math.max(math.abs(centre().x), math.abs(centre().y))
        assert(off <= 6 * (1 - step / 30) + 0.001)
        furthest = math.max(furthest, off)
    end
    assert(furthest > 3)
end

cases["snapped, it moves by whole pixels and holds a runner still"] = function()
    local at, camera = following { pixel_snap = true, smoothing = 0.1 }
    local seen = {}
    for step = 1, 180 do
        at.position = vec3(step * 1.37, 0.3, 0)
        test.wait()
        local x, y = camera:to_screen(vec3())
        assert(x % 1 == 0 and y % 1 == 0)
        if step > 90 then seen[x + math.floor(at.position.x + 0.5)] = true end
    end
    assert(next(seen, (next(seen))) == nil)
end

return cases
