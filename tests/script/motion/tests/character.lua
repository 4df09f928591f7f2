local course = require("course")
local near = course.near
local cases = {}

local flat = { "", "", "", "", ("#"):rep(40) }

--- The least y that it comes to in a second.
---@param at Transform
---@return number
local function peak(at)
    local least = at.position.y
    for _ = 1, 60 do
        test.wait()
        least = math.min(least, at.position.y)
    end
    return least
end

cases["keeps its speed and its feet on every slope, either way and far out"] = function()
    local rows = { "", "", "    /#`    /`", "   /###BAab###BA", "###################" }
    -- The height of the ground at each column's left edge.
    local heights = { [0] = 64, 64, 64, 64, 48, 32, 32, 48, 56, 64, 56, 48, 32, 48, 48, 56, 64, 64, 64, 64 }
    for _, column in ipairs({ 0, -900000 }) do
        course.level(rows, column)
        for _, speed in ipairs({ 35, 120, 700, -120, -700 }) do
            local start = column * 16 + (speed > 0 and 10 or 290)
            local hero, at, entity = course.hero(start, 64)
            hero:move(speed)
            for step = 1, math.floor(280 / math.abs(speed) * 60) do
                test.wait()
                local cell, share = math.modf(at.position.x / 16 - column)
                near(at.position.x, start + speed * step / 60)
                near(at.position.y, heights[cell] + (heights[cell + 1] - heights[cell]) * share, 0.01)
                near(hero.velocity.x, speed, 0.01)
                assert(hero.grounded and hero.wall == 0 and not hero.landed)
            end
            entity:destroy()
        end
    end
end

cases["stands still on a slope, and slides off one that is too steep"] = function()
    course.level({ "", "   /#    !#", "  /##   !##", "###########" })
    local hero, at = course.hero(44, 36)
    test.wait(2)
    near(at.position, vec3(44, 36, 0), 0.01)
    near(hero.ground_normal, vec3(-1, -1, 0):normalized())
    at.position = vec3(110, 48, 0)
    hero:move(120)
    test.wait(1)
    near(at.position, vec3(130, 48, 0), 0.01)
    assert(hero.grounded and hero.wall == 1)
end

cases["jumps by the formula, and lower when cut"] = function()
    course.level(flat)
    local hero, at = course.hero(40, 64)
    hero:jump()
    for step = 1, 39 do
        test.wait()
        near(at.position.y, 64 - 300 * step / 60 + 450 * (step / 60) ^ 2)
        assert(hero.jumped == (step == 1) and not hero.grounded)
    end
    test.wait(0.1)
    assert(hero.grounded and at.position.y == 64 and hero.velocity == vec3())
    hero:jump()
    test.wait(0.1)
    hero:cut_jump()
    near(peak(at), 64 - 25.5 - (210 * 0.4) ^ 2 / 1800, 0.1)
    hero:launch(0, -400)
    hero:cut_jump()
    near(peak(at), 64 - 400 ^ 2 / 1800, 0.1)
end

cases["can jump just after a ledge and just before landing, and no later or sooner"] = function()
    course.level({ "", "", "", "", "####" })
    for late, jumps in pairs({ [5] = true, [8] = false }) do
        local hero = course.hero(60, 64)
        hero:move(120)
        test.wait_until(function() return not hero.grounded end)
        test.wait(late / 60)
        hero:jump()
        test.wait()
        assert(hero.jumped == jumps)
    end
    for early, jumps in pairs({ [5] = true, [10] = false }) do
        local hero, at = course.hero(20, 14)
        test.wait((19 - early) / 60)
        hero:jump()
        test.wait((early + 4) / 60)
        assert((at.position.y < 64) == jumps)
    end
end

cases["feels walls and ceilings, but no seam in them"] = function()
    course.level({ "#####", "    #", "    #", "    #", "#####" })
    local hero, at = course.hero(20, 64)
    hero:move(3000)
    test.wait()
    assert(hero.wall == 1 and at.position.x == 58 and hero.velocity.x < 3000)
    hero:jump()
    test.wait_until(function() return hero.ceiling end, 0.2)
    near(at.position, vec3(58, 40, 0))
    hero:move(0)
    test.wait(0.25)
    assert(hero.grounded and hero.wall == 1 and not hero.ceiling)
end

cases["passes up through a one-way floor, and drops through one at a time"] = function()
    course.level({ "", "", "----", "----", "", "####" })
    local hero, at = course.hero(24, 80, { jump_speed = 320 })
    hero:jump()
    test.wait(1)
    for _, level in ipairs({ 32, 48, 80, 80 }) do
        assert(hero.grounded and at.position.y == level)
        hero:drop()
        test.wait(0.5)
    end
end

cases["walks up a one-way slope, and drops clean through it"] = function()
    course.level({ "", "    s", "   s", "  s", "########" })
    local hero, at = course.hero(10, 64)
    hero:move(60)
    test.wait(0.65)
    hero:move(0)
    near(at.position, vec3(49, 47, 0), 0.01)
    hero:drop()
    test.wait(0.5)
    near(at.position.y, 64)
end

cases["steps onto a one-way floor that is a little out of line, and passes one that is higher"] = function()
    course.level(flat)
    course.body(100, 64, { size = { 40, 4 }, one_way = true })
    course.body(200, 60, { size = { 40, 4 }, one_way = true })
    local hero, at = course.hero(40, 64)
    hero:move(100)
    for _, level in ipairs({ 62, 64, 64 }) do
        test.wait(0.55)
        assert(hero.grounded and at.position.y == level)
    end
end

cases["never falls through a rope bridge, running or jumping, until it drops"] = function()
    local slats = {}
    for i = 1, 9 do
        slats[i] = course.body(i * 16 - 8, 2, { size = { 16, 4 }, mass = 4, damping = 1, one_way = true, motion = "dynamic" })
        slats[i].joint = { kind = "hinge", to = slats[i - 1], anchor = vec3(-8, 0, 0) }
    end
    scene.spawn { joint = { kind = "hinge", body = slats[9], anchor = vec3(8, 0, 0), to_anchor = vec3(142, 2, 0) } }
    local hero, at = course.hero(70, -10, { width = 10 })
    for step = 1, 900 do
        local x = at.position.x
        if step % 25 == 0 or x < 12 or x > 130 then hero:move((x < 70 and 1 or -1) * math.random(20, 160)) end
        if math.random(50) == 1 then hero:jump() end
        test.wait()
        assert(at.position.y < 40)
    end
    hero:move(0)
    test.wait(5)
    for _ = 1, 60 do
        local before = at.position
        test.wait()
        assert(hero.grounded)
        near(at.position, before, 0.25)
    end
    hero:drop()
    test.wait(0.6)
    assert(at.position.y > 100)
end

cases["climbs a ladder to its top and down again"] = function()
    course.level({ "", "", "#H#", " H", " H", " H", "####" })
    local hero, at = course.hero(24, 96)
    hero:move(0, -45)
    test.wait(1)
    assert(hero.climbing and not hero.grounded)
    near(at.position.y, 51)
    hero:move(0)
    test.wait(1)
    near(at.position.y, 51)
    hero:move(0, -45)
    test.wait(1)
    assert(hero.grounded and not hero.climbing and at.position.y == 32)
    hero:move(0, 70)
    test.wait(1.5)
    assert(hero.grounded and not hero.climbing and at.position.y == 96)
    hero:move(0, -45)
    test.wait(0.2)
    hero:jump()
    test.wait(0.1)
    assert(not hero.climbing and hero.velocity.y < -200)
end

cases["is guided into a ladder's shaft that it stands a little beside"] = function()
    course.level({ "", "", "#H#", " H", " H", " H", "####" })
    local hero, at = course.hero(18, 32)
    hero:move(0, 70)
    test.wait(1.5)
    assert(hero.grounded and at.position.y == 96 and at.position.x >= 22)
    at.position = vec3(31, 96, 0)
    hero:move(0, -70)
    test.wait(1.5)
    assert(hero.grounded and at.position.y == 32)
end

cases["rides bodies and tile maps however they move"] = function()
    local lifts = {
        course.body(24, 8, { size = { 48, 16 }, motion = "kinematic" }),
        course.body(1024, 8, { size = { 48, 16 }, one_way = true }),
        (course.level({ "###" }, 128)),
    }
    for i, lift in ipairs(lifts) do
        local x, start = ({ 24, 1024, 2072 })[i], lift.transform.position
        local hero, at = course.hero(x, 0)
        for step = 1, 120 do
            local way = vec3(math.sin(step / 9) * 40, math.sin(step / 7) * 90, 0)
            lift.transform.position = start + way
            test.wait()
            near(at.position, vec3(x, 0, 0) + way, 0.001)
            assert(hero.grounded and hero.ground == lift and hero.velocity == vec3())
        end
    end
end

cases["stays on a one-way plank that turns, and keeps a lift's speed when it jumps"] = function()
    course.body(0, 2, { size = { 200, 4 }, one_way = true, motion = "kinematic", spin = 20 })
    local hero = course.hero(60, 0)
    test.wait(0.2)
    for _ = 1, 90 do
        test.wait()
        assert(hero.grounded)
    end
    local lift = course.body(1000, 8, { size = { 32, 16 }, motion = "kinematic", velocity = vec3(90, 0, 0) })
    local rider, at = course.hero(1000, 0)
    local ahead = at.position.x - lift.transform.position.x
    rider:jump()
    test.wait(1)
    assert(rider.grounded)
    near(at.position.x - lift.transform.position.x, ahead, 0.1)
end

cases["is pushed by a thin quick wall, scooped up by a floor, and crushed but never put through"] = function()
    course.level({ "", "                              #", "                              #", "                              #", flat[5] })
    local wall = course.body(0, 44, { size = { 2, 40 }, motion = "kinematic", velocity = vec3(1500, 0, 0) })
    local hero, at = course.hero(100, 64)
    test.wait(0.2)
    near(at.position, vec3(wall.transform.position.x + 7, 64, 0))
    wall.body2d.velocity = vec3(120, 0, 0)
    test.wait_until(function() return hero.crushed end)
    near(at.position, vec3(474, 64, 0))

    local floor = course.body(200, 90, { size = { 30, 4 }, one_way = true, motion = "kinematic", velocity = vec3(0, -400, 0) })
    hero, at = course.hero(200, 64)
    test.wait(0.5)
    assert(hero.ground == floor)
    near(at.position.y, floor.transform.position.y - 2)
end

cases["with no gravity takes both axes, slides along walls and sheds a blow"] = function()
    course.level({ "######", "#    #", "# -- #", "#    #", "#    #", "######" })
    local hero, at = course.hero(40, 30, { gravity = 0, height = 12 })
    hero:move(0, 60)
    test.wait(0.5)
    near(at.position, vec3(40, 60, 0))
    hero:move(60, 120)
    test.wait(0.5)
    near(at.position, vec3(70, 80, 0))
    hero:move(0, 0)
    hero:launch(vec3(-240, 0, 0))
    test.wait(1)
    near(at.position.x, 70 - 240 ^ 2 / 2400, 2.1)
end

cases["follows tiles that change, and gets out of one that is put on it"] = function()
    local _, map = course.level({ "", "", "###", "", "###" })
    local hero, at = course.hero(24, 32, { height = 12 })
    map:set(1, 2, nil)
    test.wait(0.5)
    assert(hero.grounded and at.position.y == 64)
    map:set(1, 3, 1)
    test.wait()
    assert(not map:touches({ x = at.position.x - 6, y = at.position.y - 12, width = 12, height = 12 }) and not hero.crushed)
end

cases["meets other characters, and stands on a solid one"] = function()
    course.level(flat)
    local hero, at, entity = course.hero(20, 64)
    local _, _, ghost = course.hero(60, 64)
    local events = course.heard(entity, "contact", "contact_end")
    local ox, ox_at = course.hero(140, 64, { solid = true, width = 40 })
    hero:move(120)
    test.wait(1)
    assert(#events == 3 and events[1].other == ghost and events[2].name == "contact_end")
    assert(events[1].contact.normal == vec3(-1, 0, 0) and at.position.x == 114)
    hero:move(0)
    at.position = vec3(140, 30, 0)
    test.wait(0.5)
    ox:move(60)
    test.wait(1)
    near(at.position, ox_at.position - vec3(0, 24, 0), 1.01)
end

cases["keeps its fall over a nudge, a wrap and a parent's travel, but not over a teleport"] = function()
    local hero, at, entity = course.hero(0, 0)
    entity.parent = scene.spawn {}
    game.tween(entity.parent.transform, { position = vec3(60, 0, 0) }, 0.5)
    test.wait(0.25)
    at.position = at.position + vec3(1, -1, 0)
    at.position = at.position + vec3(640, 0, 0)
    test.wait(0.25)
    near(entity:world_position(), vec3(701, 450 * (31 / 60) ^ 2 - 1, 0), 0.001)
    at.position = vec3()
    test.wait()
    near(hero.velocity.y, 15)
end

cases["stands up from a crouch only where there is room"] = function()
    course.level({ "", "###", "###", "     #", "########" })
    local hero, at = course.hero(20, 64, { height = 12 })
    hero.height = 24
    test.wait(0.2)
    assert(hero.cramped and not hero.crushed and at.position == vec3(20, 64, 0))
    hero:move(120)
    test.wait(0.6)
    assert(not hero.cramped and at.position == vec3(74, 64, 0) and #physics2d.overlap({}, vec3(74, 42, 0)) == 1)
    hero.width = 20
    test.wait()
    assert(not hero.cramped and at.position == vec3(70, 64, 0))
end

cases["jumps again in the air when told to, and that can be cut"] = function()
    course.level(flat)
    local hero, at = course.hero(40, 64)
    hero:jump()
    test.wait(1 / 3)
    hero:jump(true)
    hero:cut_jump()
    near(peak(at), 64 - 50 - 120 ^ 2 / 1800, 0.1)
end

cases["is not swept off a lift by a crate that slides on it"] = function()
    local lift = course.body(0, 4, { size = { 60, 8 }, motion = "kinematic" })
    course.body(13, -6, { size = { 12, 12 }, mass = 4 })
    local _, at = course.hero(0, 0)
    test.wait(0.2)
    game.tween(lift.transform, { position = vec3(100, 154, 0) }, 1, { ease = "sine_in_out", yoyo = true })
    test.wait(2.2)
    near(at.position, vec3(0, 0, 0), 3)
end

cases["seen from above, enters a doorway that it just fits, head on or sliding past"] = function()
    course.level({ "", "", "### ####" })
    for _, try in ipairs({ { 12, 52, 0 }, { 12, 60, 0 }, { 16, 54, 0 }, { 16, 20.3, 90 }, { 16, 100.7, -200 } }) do
        local hero, at = course.hero(try[2], 30, { gravity = 0, width = try[1], height = 16 })
        hero:move(try[3], 90)
        test.wait(1)
        assert(at.position.y > 70, try[2] .. "")
    end
    local hero, at = course.hero(49, 30, { gravity = 0, height = 16 })
    hero:move(0, 90)
    test.wait(0.5)
    assert(at.position == vec3(49, 32, 0))
end

cases["a belt carries it, and a crate too"] = function()
    local belt = course.body(0, 8, { size = { 900, 16 }, motion = "static", belt = 50 })
    local crate = course.body(100, -8)
    local hero, at = course.hero(0, 0)
    test.wait(1)
    near(at.position, vec3(50, 0, 0), 0.001)
    near(crate.body2d.velocity, vec3(50, 0, 0), 0.5)
    belt.body2d.belt = -30
    hero:move(30)
    test.wait(1)
    near(at.position, vec3(50, 0, 0), 0.001)
    near(crate.body2d.velocity, vec3(-30, 0, 0), 0.5)
end

cases["speeds up by its acceleration"] = function()
    course.level(flat)
    local hero = course.hero(20, 64, { acceleration = 600 })
    hero:move(120)
    test.wait(0.1)
    near(hero.velocity.x, 60)
end

return cases
