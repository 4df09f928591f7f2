local course = require("course")
local near = course.near
local cases = {}

cases["fields of tables and components go to their goals in step"] = function()
    local plain, entity = { x = 0, tags = { on = false } }, scene.spawn { sprite = {}, camera = {} }
    game.tween(plain, { x = 10, tags = { on = true } }, 1)
    local tween = game.tween(entity, {
        transform = { position = vec3(8, 4, 0) }, sprite = { color = { 0, 1, 0 }, frame = 6, scale = { 3, 5 } },
    }, 1)
    test.wait(0.25)
    assert(plain.x == 2.5 and not plain.tags.on and entity.transform.position == vec3(2, 1, 0) and not tween.done)
    assert(entity.sprite.color[1] == 0.75 and entity.sprite.color[4] == 1 and entity.sprite.frame == 2 and entity.sprite.scale[2] == 2)
    test.wait(0.75)
    assert(plain.x == 10 and plain.tags.on and entity.sprite.frame == 6 and tween.done)
end

cases["easings follow their formulas, and end exactly"] = function()
    local wanted = {
        quad_in = 1 / 16, quad_out = 7 / 16, cubic_in_out = 1 / 16, sine_out = math.sin(math.pi / 8),
        back_in = 2.70158 / 64 - 1.70158 / 16, bounce_out = 7.5625 / 16, expo_in = 2 ^ -7.5, elastic_out = 0.9116,
    }
    local values = {}
    for ease in pairs(wanted) do
        values[ease] = 0
        game.tween(values, { [ease] = 1 }, 1, { ease = ease })
    end
    test.wait(0.25)
    for ease, value in pairs(wanted) do near(values[ease], value, 0.002) end
    test.wait(0.75)
    for _, value in pairs(values) do assert(value == 1) end
end

cases["it waits, goes back, repeats, and keeps within a field's range"] = function()
    local value, lamp = { x = 0 }, scene.spawn { light2d = { glow = 0 } }
    local tween = game.tween(value, { x = 8 }, 0.5, { delay = 0.5, yoyo = true, times = 2 })
    game.tween(lamp.light2d, { glow = 1 }, 1, { ease = "elastic_out" })
    value.x = 4
    for _, x in ipairs({ 4, 4, 6, 8, 6, 4, 6, 8, 6, 4 }) do
        assert(not tween.done)
        test.wait(0.25)
        near(value.x, x)
    end
    assert(tween.done and lamp.light2d.glow == 1)
end

cases["both stand still in a pause, and end with their entity"] = function()
    local entity, ticks = scene.spawn {}, 0
    local tween = game.tween(entity.transform, { position = vec3(60, 0, 0) }, 1)
    local sequence = game.sequence(function()
        while true do
            game.wait(0.1)
            ticks = ticks + 1
        end
    end, entity)
    test.wait(0.25)
    scene.paused = true
    test.wait(1)
    scene.paused = false
    test.wait(0.25)
    near(entity.transform.position.x, 30)
    entity:destroy()
    test.wait(0.2)
    assert(ticks == 5 and tween.done and sequence.done)
end

cases["a sequence waits for time, tweens, conditions and other sequences"] = function()
    local value, log = { x = 0 }, {}
    local first = game.sequence(function()
        game.wait(0.5)
        log[1] = game.frame
        game.wait(game.tween(value, { x = 1 }, 0.25))
        log[2] = game.frame
        game.wait(function() return game.frame >= 50 end)
        game.wait()
    end)
    game.sequence(function()
        game.wait(first)
        log[3] = game.frame
    end)
    game.sequence(function()
        game.wait(0.1)
        log[4] = "cancelled"
    end):cancel()
    test.wait(1)
    assert(table.concat(log, " ") == "30 45 51", table.concat(log, " "))
end

cases["axes move apart, and a later tween takes over only what it names"] = function()
    local entity, value = scene.spawn {}, { x = 0 }
    game.tween(entity, { transform = { position = vec3(60, 60, 60) } }, 1)
    local first = game.tween(value, { x = 1 }, 1)
    test.wait(0.25)
    game.tween(entity.transform, { position = { y = 0 } }, 0.25)
    game.tween(value, { x = -1 }, 0.2)
    test.wait(0.5)
    near(entity.transform.position, vec3(45, 0, 45))
    assert(first.done)
    test.wait(0.5)
    assert(entity.transform.position == vec3(60, 0, 60) and value.x == -1)
    course.refused("whose parts are", function() game.tween(entity.transform, { position = { w = 1 } }, 1) end)
end

cases["one that is asked to goes on evenly through a pause"] = function()
    local value = { x = 0 }
    game.tween(value, { x = 60 }, 1, { while_paused = true })
    for step = 1, 60 do
        scene.paused = step % 20 > 9
        test.wait()
        near(value.x, step)
    end
end

cases["a sequence that ends early stops its own tween, and frees those that wait for it"] = function()
    local entity, value, log = scene.spawn {}, { own = 0, other = 0 }, {}
    local other = game.tween(value, { other = 1 }, 1, { times = math.huge })
    local skipped = game.sequence(function() game.wait(game.tween(value, { own = 60 }, 1)) end)
    local orphan = game.sequence(function() game.wait(other) end, entity)
    game.sequence(function()
        game.wait(skipped)
        game.wait(orphan)
        log[1] = game.frame
    end)
    test.wait(0.25)
    skipped:cancel()
    entity:destroy()
    test.wait(0.5)
    assert(value.own == 15 and not other.done and log[1] == 16)
end

cases["mistakes are refused at the call"] = function()
    local entity = scene.spawn {}
    course.refused("did you mean 'position'", function() game.tween(entity.transform, { positoin = vec3() }, 1) end)
    course.refused("'x' is nil", function() game.tween({}, { x = 1 }, 1) end)
    course.refused("no easing 'wobble'", function() game.tween({ x = 0 }, { x = 1 }, 1, { ease = "wobble" }) end)
    course.refused("only inside game.sequence", function() game.wait(1) end)
end

return cases
