local course = require("course")
local near = course.near
local cases = {}

local flat = { "", "", "", "", ("#"):rep(200) }
local down = vec3(0, 1, 0)

--- How far a point of a tile is inside its shape, roughly; below zero outside.
---@type table<integer, fun(x: number, y: number): number>
local insides = {
    [2] = function(x, y) return x + y - 16 end,
    [4] = function(x, y) return y - 8 + x / 2 end,
    [7] = function(x, y) return math.max(5 - x, y - 10) end,
    [8] = function(x, y) return (1 - math.sqrt(((x - 9) / 7) ^ 2 + ((y - 8) / 4) ^ 2)) * 4 end,
    [9] = function(x, y)
        local u, v = vec3(x - 6, y - 1, 0):rotated(vec3(0, 0, -30)):unpack()
        return math.min(u, 10 - u, v, 6 - v)
    end,
}

cases["tiles are their shapes in all eight turns, under a layer's offset and an entity's transform"] = function()
    local level, map = course.level({})
    map:set_layer("Ground", { offset = { 3, -5 } })
    level.transform = { position = vec3(100, 50, 0), rotation = vec3(0, 0, 20), scale = vec3(-2, 1.5, 1) }
    for id, inside in pairs(insides) do
        for turn = 0, 7 do
            local flips = { flip_x = turn & 1 ~= 0, flip_y = turn & 2 ~= 0, flip_diagonal = turn & 4 ~= 0 }
            map:set(-3, 2, id, "Ground", flips)
            for _ = 1, 25 do
                local x, y = math.random() * 16, math.random() * 16
                local found = #physics2d.overlap({}, level:to_world(vec3(x - 45, y + 27, 0))) == 1
                if flips.flip_x then x = 16 - x end
                if flips.flip_y then y = 16 - y end
                if flips.flip_diagonal then x, y = y, x end
                assert(math.abs(inside(x, y)) < 0.1 or found == (inside(x, y) > 0), ("tile %d, turn %d"):format(id, turn))
            end
        end
    end
end

cases["rays and shapes stop where the formulas say"] = function()
    local level, map = course.level({ "", "", "   /#  --", "##########" })
    local hit = assert(physics2d.raycast(vec3(16, -200, 0), down, 1000))
    assert(hit.entity == level and hit.position == vec3(16, 48, 0) and hit.normal == -down and hit.distance == 248)
    hit = assert(physics2d.raycast(vec3(0, 40, 0), vec3(5, 0, 0), 100))
    near(hit.position, vec3(56, 40, 0))
    hit = assert(physics2d.shapecast({ radius = 5 }, vec3(58, 0, 0), down, 100))
    near(hit.distance, 38 - 5 * math.sqrt(2), 0.1)
    near(hit.normal, vec3(-1, -1, 0):normalized())
    near(assert(physics2d.raycast(vec3(120, 0, 0), down, 100)).distance, 32)
    assert(not physics2d.raycast(vec3(120, 45, 0), -down, 100) and not physics2d.raycast(vec3(16, 0, 0), down, 47))
    near(assert(physics2d.raycast(vec3(5050, 0, 0), down, 200)).position.y, 95)

    local ball = course.body(16, 0, { radius = 4, layer = "balls" })
    course.body(16, -20, { trigger = true })
    assert(physics2d.raycast(vec3(16, -50, 0), down, 200).entity == ball)
    assert(physics2d.raycast(vec3(16, -50, 0), down, 200, { ignores = { "balls" } }).entity == level)
    assert(#physics2d.overlap({ size = { 4, 200 } }, vec3(16, 0, 0), { except = level }) == 1)
    map:set(20, 0, 2, "Far")
    assert(not physics2d.raycast(vec3(330, -9, 0), down, 100))
    level.body2d.tile_layers = { "Far" }
    assert(physics2d.raycast(vec3(330, -9, 0), down, 100) and not physics2d.raycast(vec3(40, 0, 0), down, 100))
end

cases["a body falls by the formula, rests on the tiles, and falls again when they go"] = function()
    local level, map = course.level({ "", "", "", "", "###", "", "###" })
    local crate = course.body(24, -100, { size = { 12, 12 }, damping = 0 })
    local events = course.heard(crate, "contact")
    test.wait(0.5)
    near(crate.transform.position.y, -100 + 900 * 30 * 31 / 7200, 0.01)
    near(crate.body2d.velocity, vec3(0, 450, 0), 0.01)
    test.wait(1.5)
    near(crate.transform.position, vec3(24, 58, 0), 0.3)
    assert(crate.body2d.asleep and #events == 1 and events[1].other == level)
    near(events[1].contact.normal, -down, 0.01)
    map:set(1, 4, nil)
    test.wait(1)
    near(crate.transform.position.y, 90, 0.3)
    map:set(1, 5, 1)
    test.wait(1)
    assert(#physics2d.overlap({}, crate.transform.position, { except = crate }) == 0)
end

cases["boxes slide and balls roll over seams, also far out"] = function()
    for _, column in ipairs({ 0, 600000 }) do
        course.level(flat, column)
        for _, fields in ipairs({ { size = { 16, 16 } }, { radius = 8 } }) do
            for _, speed in ipairs({ 100, 1400 }) do
                fields.friction, fields.damping = 0, 0
                local body = course.body(column * 16 + 20, 56, fields)
                test.wait(0.2)
                body.body2d.velocity = vec3(speed, 0, 0)
                for _ = 1, 100 do
                    test.wait()
                    near(body.transform.position.y, 56, 0.3)
                    near(body.body2d.velocity.x, speed, speed / 100)
                end
                near(body.transform.position.x, column * 16 + 20 + speed * 100 / 60, speed / 50)
                body:destroy()
            end
        end
    end
end

cases["a body is thrown up through one-way floors, and lands on them"] = function()
    course.level({ "", "----", "", "", "################" })
    course.body(200, 18, { size = { 60, 4 }, one_way = true })
    for _, x in ipairs({ 32, 200 }) do
        local crate = course.body(x, 55, { velocity = vec3(0, -500, 0) })
        test.wait(2)
        near(crate.transform.position, vec3(x, 8, 0), 0.5)
    end
end

cases["a concave body holds a ball, and a push is shared out by mass"] = function()
    course.level(flat)
    course.body(100, 63, { points = { { -20, -30 }, { -14, -30 }, { -14, -6 }, { 14, -6 }, { 14, -30 }, { 20, -30 }, { 20, 0 }, { -20, 0 } } })
    local ball = course.body(100, 0, { radius = 5, mass = 2 })
    test.wait(2)
    near(ball.transform.position, vec3(100, 53, 0), 0.6)
    ball.body2d:push(vec3(0, -300, 0))
    near(ball.body2d.velocity.y, -150, 0.5)
end

cases["a character pushes a crate but not a boulder, stands on both, and tips a seesaw"] = function()
    course.level(flat)
    local crate, boulder = course.body(50, 56), course.body(400, 56, { mass = 500 })
    local hero, at = course.hero(20, 64)
    hero:move(60)
    test.wait(2)
    assert(crate.transform.position.x > 130 and hero.grounded)
    near(crate.transform.position.x - at.position.x, 14, 1.5)
    at.position = vec3(370, 64, 0)
    test.wait(1)
    near(boulder.transform.position.x, 400, 0.5)
    hero:move(0)
    at.position = vec3(400, 40, 0)
    test.wait(1)
    assert(hero.ground == boulder)
    near(at.position.y, 48, 0.5)

    local plank = course.body(600, 44, { size = { 120, 4 } })
    plank.joint = { kind = "hinge" }
    at.position = vec3(640, 42, 0)
    test.wait(2)
    near(plank.joint.position, math.deg(math.asin(18 / 60)), 1.5)
    assert(hero.ground == plank)
end

cases["triggers report what enters and leaves, however fast, by layer"] = function()
    course.level(flat)
    local gate = course.body(200, 40, { size = { 2, 48 }, trigger = true, ignores = { "ghosts" } })
    local events = course.heard(gate, "contact", "contact_end")
    local hero, _, entity = course.hero(20, 64)
    local ghost = course.hero(20, 64, { layer = "ghosts" })
    hero:move(3000)
    ghost:move(3000)
    test.wait(0.2)
    assert(#events == 2 and events[1].other == entity and events[2].name == "contact_end")

    local spikes, map = course.level({})
    map:set(60, 3, 2)
    spikes.body2d.trigger = true
    events = course.heard(spikes, "contact", "contact_end")
    ghost:move(0)
    test.wait(0.3)
    assert(#events == 2 and events[1].other == entity and hero.velocity.x == 3000)
end

cases["a kinematic floor carries a crate, and a body fits its sprite"] = function()
    local lift = course.body(0, 8, { size = { 100, 16 }, motion = "kinematic", friction = 2 })
    local crate = scene.spawn {
        transform = { position = vec3(0, -20, 0) }, body2d = {}, sprite = { image = "tiles.png", scale = 0.25 },
    }
    test.wait(1)
    near(crate.transform.position, vec3(0, -12, 0), 0.4)
    lift.body2d.velocity = vec3(30, -30, 0)
    test.wait(2)
    near(crate.transform.position, vec3(60, -72, 0), 2)
end

cases["objects become entities by their class, and are saved as such"] = function()
    local level = scene.spawn { transform = { position = vec3(-5000, 0, 0) }, tilemap = { map = "level.tmx" }, body2d = {} }
    local made, objects = level.tilemap:spawn_objects {
        walker = function(object) return { character2d = { height = object.height, gravity = 0 } } end,
        crate = { body2d = {} },
    }
    assert(#made == 4 and not scene.find("mark") and #assets.tilemap("level.tmx"):objects() == 6)
    for i, entity in ipairs(made) do assert(entity.name == objects[i].name) end
    scene.save("level")
    scene.clear()
    scene.restore("level")
    local coin, guard = assert(scene.find("first")), assert(scene.find("guard"))
    local post, ball = assert(scene.find("post")), assert(scene.find("ball"))
    assert(coin.transform.position == vec3(316, 44, 0) and coin.script.worth == 5 and coin.body2d.size[1] == 32)
    assert(coin.script.keeper == guard)
    assert(coin.sprite.tile == 12 and coin.sprite.flip_x and coin.sprite.scale == 2)
    assert(guard.transform.position == vec3(405, 60, 0) and guard.character2d.height == 30)
    near(post.transform.position, vec3(495, 20, 0))
    assert(physics2d.overlap({}, vec3(495, 29, 0))[1] == post and #physics2d.overlap({}, vec3(503, 20, 0)) == 0)
    assert(ball.joint.to == post and ball.body2d.shape == "circle")
    test.wait(2)
    assert(ball.transform.position:distance(post.transform.position) < math.sqrt(50 ^ 2 + 5 ^ 2) + 0.5)
end

cases["an object that its function declines stays in the map, and one that it takes goes"] = function()
    for _, taken in ipairs({ "mark", "hill" }) do
        scene.clear()
        local level = scene.spawn { tilemap = { map = "level.tmx" }, body2d = {} }
        level.tilemap:spawn_objects { coin = false, scenery = function(object) return object.name == taken and {} end }
        scene.save("level")
        scene.restore("level")
        assert((physics2d.raycast(vec3(5100, 0, 0), vec3(0, 1, 0), 200) ~= nil) == (taken == "mark"))
    end
end

cases["what cannot be is refused"] = function()
    local level = course.level(flat)
    course.refused("a tile map cannot be dynamic", function() level.body2d.motion = "dynamic" end)
    course.refused("did you mean 'Ground'", function() level.body2d.tile_layers = { "Grund" } end)
    course.refused("no area", function() course.body(0, 0, { points = { { 0, 0 }, { 1, 1 }, { 2, 2 } } }) end)
    course.refused("more than 2048 pixels", function() course.body(0, 0, { radius = 3000 }) end)
    course.refused("solid already", function() scene.spawn { body2d = {}, character2d = {} } end)
    course.refused("no length", function() physics2d.raycast(vec3(), vec3(0, 0, 1), 5) end)
    assert(course.hero(20, 64).grounded)
end

return cases
