-- Each case runs in 3D and in 2D, at the origin and far from it.
local course = require("course")
local near = course.near
local cases = {}

---@class JointRig
---@field unit number A metre.
---@field down vec3
---@field origin vec3
---@field kind string The body's component.
---@field body fun(x: number, down: number, joint?: table, fields?: table): Entity

---@param name string
---@param body fun(rig: JointRig)
local function case(name, body)
    for _, flat in ipairs({ false, true }) do
        cases[name .. (flat and " in 2D" or " in 3D")] = function()
            local unit, down, kind = flat and 32 or 1, vec3(0, flat and 1 or -1, 0), flat and "body2d" or "body"
            physics.gravity, physics2d.gravity = down * 10, down * 320
            -- The second lies across a border between two of the tiles that bodies are measured from.
            for _, origin in ipairs({ vec3(), vec3(1024 * 2000 + 511, 0, 0) * unit }) do
                scene.clear()
                body {
                    unit = unit, down = down, origin = origin, kind = kind,
                    body = function(x, below, joint, fields)
                        fields = fields or {}
                        fields.size, fields.damping = flat and { 8, 8 } or vec3(0.25), 0
                        local position = origin + (vec3(x, 0, 0) + down * below) * unit
                        return scene.spawn { transform = { position = position }, [kind] = fields, joint = joint }
                    end,
                }
            end
        end
    end
end

--- The seconds between the first two times that `measure` rises through zero.
---@param measure fun(): number
---@return number
local function period_of(measure)
    local times = {}
    for i = 1, 2 do
        test.wait_until(function() return measure() < 0 end)
        test.wait_until(function() return measure() > 0 end)
        times[i] = scene.time
    end
    return times[2] - times[1]
end

case("a pendulum keeps its period and length", function(rig)
    local bob = rig.body(0.2, 2, { kind = "hinge", anchor = (vec3(-0.2, 0, 0) - rig.down * 2) * rig.unit, axis = vec3(0, 0, 1) })
    near(period_of(function() return bob.transform.position.x - rig.origin.x end), 2 * math.pi * math.sqrt(0.201), 0.05)
    near(bob.transform.position:distance(rig.origin) / rig.unit, math.sqrt(4.04), 0.005)
    near(bob.joint.force / rig.unit, 100, 3)
end)

case("a spring has its frequency, and sags by g over its square", function(rig)
    local bob = rig.body(0, 2, { kind = "spring", to_anchor = rig.origin, frequency = 1, damping = 0 })
    local sag = 10 / (2 * math.pi) ^ 2
    near(period_of(function() return bob.joint.position / rig.unit - 2 - sag end), 1, 0.04)
    bob.joint.damping = 1
    test.wait(1.5)
    near(bob.joint.position / rig.unit, 2 + sag, 0.01)
end)

case("a rope is slack until it is taut, however long", function(rig)
    local post = rig.body(-40, 0, nil, { motion = "static" })
    local bob = rig.body(40, 0, { kind = "rope", to = post, length = 80.1 * rig.unit })
    test.wait(0.5)
    assert(bob.joint.force == 0)
    test.wait(1.5)
    near(bob.transform.position:distance(post.transform.position) / rig.unit, 80.1, 0.05)
end)

case("a motor turns a hinge to its limit, which a saved scene keeps", function(rig)
    local door = rig.body(0, 0, { kind = "hinge", axis = vec3(0, 0, 1), motor_speed = 60, min = -10, max = 80, motor_force = 5 * rig.unit ^ 2 })
    test.wait(1)
    near(door.joint.position, 60, 2)
    near(door.transform.rotation.z, 60, 2)
    scene.save("door")
    scene.restore("door")
    test.wait(1)
    near(door.transform.rotation.z, 80, 1)
    door.joint.motor_target, door.joint.damping = 20, 1
    test.wait(1.5)
    near(door.joint.position, 20, 1)
end)

case("a slider keeps to its axis and limits, and its motor to its force", function(rig)
    local lift = rig.body(0, 0, { kind = "slider", axis = rig.down, min = 0.5 * rig.unit, max = 2 * rig.unit })
    lift[rig.kind]:push(vec3(50, 0, 0) * rig.unit)
    test.wait(1.5)
    near(lift.transform.position, rig.origin + rig.down * 2 * rig.unit, 0.01 * rig.unit)
    lift.joint.motor_speed, lift.joint.motor_force = -rig.unit, 90 * rig.unit
    test.wait(0.5)
    near(lift.joint.position / rig.unit, 2, 0.01)
    lift.joint.motor_force = 1000 * rig.unit
    test.wait(2)
    near(lift.joint.position / rig.unit, 0.5, 0.01)
end)

case("a weld outlasts changes to its bodies, and breaks under too much", function(rig)
    local wall = rig.body(0, 0, nil, { motion = "static" })
    wall.transform.rotation = vec3(0, 0, 30)
    local shelf = rig.body(0.2, 0, { to = wall, break_force = 250 * rig.unit })
    local events, place = course.heard(shelf, "break"), shelf.transform.position
    test.wait(0.3)
    shelf[rig.kind].offset = rig.unit == 1 and vec3(0.1, 0, 0) or { 3.2, 0 }
    wall[rig.kind] = { motion = "kinematic", shape = "capsule" }
    shelf[rig.kind].mass = 20
    test.wait(0.4)
    near(shelf.transform.position, place, 0.01 * rig.unit)
    near(shelf.transform.rotation.z, 0, 0.5)
    near(shelf.joint.force / rig.unit, 200, 5)
    assert(#events == 0)
    shelf[rig.kind].mass = 30
    test.wait(1)
    assert(#events == 1 and shelf.joint.broken and shelf.transform.position:distance(place) > rig.unit)
end)

case("a chain hangs together, and lets go of a link that is destroyed", function(rig)
    local links = {}
    for i = 1, 10 do
        links[i] = rig.body(i * 0.25, 0, { kind = "hinge", to = links[i - 1], anchor = vec3(-0.125 * rig.unit, 0, 0), axis = vec3(0, 0, 1) })
    end
    for _ = 1, 90 do
        test.wait()
        assert(links[10].transform.position:distance(rig.origin) < 2.6 * rig.unit)
    end
    links[5]:destroy()
    assert(links[6].joint.broken and not links[7].joint.broken)
    test.wait(1.5)
    assert(links[10].transform.position:distance(rig.origin) > 5 * rig.unit)
end)

case("a bridge of hinged planks comes to rest, level in its middle", function(rig)
    local planks = {}
    for i = 1, 9 do
        local hinge = { kind = "hinge", to = planks[i - 1], anchor = vec3(-0.25 * rig.unit, 0, 0), axis = vec3(0, 0, 1) }
        planks[i] = rig.body(i * 0.5, 0, hinge)
        planks[i][rig.kind].damping = 2
    end
    scene.spawn { joint = { kind = "hinge", body = planks[9], anchor = vec3(0.25 * rig.unit, 0, 0), axis = vec3(0, 0, 1) } }
    test.wait(3)
    for _ = 1, 30 do
        test.wait()
        near(planks[5].transform.rotation.z, 0, 1)
    end
end)

case("it takes hold where its body is put after the spawn, and where its anchor is moved to", function(rig)
    local sign = rig.body(0, 0, { kind = "hinge", axis = vec3(0, 0, 1) })
    local place = rig.origin + vec3(9, 3, 0) * rig.unit
    sign.transform.position = place
    test.wait(0.3)
    sign.joint.anchor = rig.down * -rig.unit
    test.wait(0.3)
    near(sign.transform.position, place, 0.01 * rig.unit)
end)

cases["what cannot be is refused"] = function()
    local crate = scene.spawn { body = {}, joint = { kind = "hinge", max = 10 } }
    course.refused("'min' is above 'max'", function() crate.joint.min = 20 end)
    course.refused("to itself", function() crate.joint.to = crate end)
    course.refused("only a hinge or a slider", function() crate.joint = { kind = "rope", motor_speed = 1 } end)
end

return cases
