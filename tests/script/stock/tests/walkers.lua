-- Each case is run for a walker that moves itself, and for one that steers a character.
local cases = {}

world.material { name = "water", liquid = true }
world.material { name = "lava", liquid = true }
world.material { name = "door", model = { boxes = { { 0, 0, 0, 1, 1, 0.12 } } } }
world.material { name = "ladder", climb = 3, model = { boxes = { { 0, 0, 0, 1, 1, 0.1 } } } }
world.material { name = "vine", climb = 3, solid = false }
world.material { name = "shelf", model = { boxes = { { 0, 0, 0, 1, 0.15, 1 } } } }

--- Walks there, never through anything solid. Gives the event that ended it.
local function go(entity, goal, watch)
    local ended
    entity:on("arrive", function() ended = "arrive" end)
    entity:on("lost", function() ended = "lost" end)
    entity.walker.goal = goal
    test.wait_until(function()
        local at = entity.transform.position
        local inside = world.material_at(at + vec3(0, 0.7, 0))
        assert(inside ~= "stone" and inside ~= "lava", tostring(at))
        if watch then watch(at) end
        return ended
    end, 40)
    assert(entity.walker.goal == nil)
    if ended == "arrive" then assert(entity.transform.position:distance(goal) < 1.1, tostring(entity.transform.position)) end
    return ended
end

local function both(name, case)
    for _, has_character in ipairs { false, true } do
        cases[name .. (has_character and "_as_a_character" or "")] = function()
            case(function(position, walker, character)
                walker.speed = walker.speed or 4
                return scene.spawn {
                    transform = { position = position }, walker = walker, character = has_character and (character or {}) or nil,
                }
            end)
        end
    end
end

--- Across the whole yard, at z = 0.
local function wall() world.fill(-20, 0, 0, 20, 5, 0, "stone") end

both("it_jumps_drops_and_takes_ramps", function(spawn)
    world.fill(-20, 0, 0, 20, 0, 6, "stone")
    world.fill(-20, 1, 2, 20, 1, 2, world.piece("ramp", "stone", vec3(0, 0, 1)))
    world.fill(-20, 1, 3, 20, 1, 6, "stone")
    local one = spawn(vec3(0.3, 0, -3.2), {})
    assert(go(one, vec3(2.5, 0, 9.5)) == "arrive" and one.transform:forward().z > 0.3)
    assert(go(one, vec3(0.5, 0, -3.5)) == "lost")
end)

both("a_wide_one_passes_the_narrow_gap_by", function(spawn)
    wall()
    world.fill(0, 0, 0, 0, 3, 0, nil)
    world.fill(6, 0, 0, 7, 3, 0, nil)
    world.fill(-20, 0, 4, 20, 0, 9, "stone")
    local farthest = 0
    assert(go(spawn(vec3(0, 0, -4), { width = 2 }, { radius = 0.8 }), vec3(0, 1, 7), function(at)
        farthest = math.max(farthest, at.x)
    end) == "arrive")
    assert(farthest > 6.7 and not world.path(vec3(0.5, 0, -4.5), vec3(0.5, 1, 7.5), { width = 3 }))
end)

both("it_asks_for_a_door_and_waits", function(spawn)
    wall()
    world.fill(3, 0, 0, 3, 1, 0, "door")
    assert(go(spawn(vec3(-5.5, 0, -2.5), {}), vec3(0.5, 0, 3.5)) == "lost")
    local one, is_open = spawn(vec3(0.5, 0, -2.5), { doors = { "door" } }), false
    one:on("door", function(at)
        assert(at == vec3(3, 0, 0))
        game.after(1, function()
            is_open = true
            world.fill(3, 0, 0, 3, 1, 0, { a = "door", b = "door", rotation = 1 })
        end)
    end)
    assert(go(one, vec3(0.5, 0, 3.5), function(at) assert(is_open or at.z < 0) end) == "arrive")
end)

for _, material in ipairs { "ladder", "vine" } do
    both("it_goes_up_and_down_a_" .. material, function(spawn)
        world.fill(-3, 0, -6, 3, 5, -1, "stone")
        world.fill(1, 0, 0, 1, 5, 0, material)
        assert(not world.path(vec3(0.5, 0, 3.5), vec3(0.5, 6, -3.5)))
        local one = spawn(vec3(0.5, 0, 3.5), { climb = true, drop = 0 })
        assert(go(one, vec3(0.5, 6, -3.5)) == "arrive")
        assert(go(one, vec3(-2.5, 0, 3.5), function() assert(one.walker.velocity.y > -6) end) == "arrive")
    end)
end

both("it_swims_if_it_can_and_keeps_out_of_lava", function(spawn)
    world.fill(-20, -6, -20, 20, -3, 20, "stone")
    world.fill(-20, -4, 0, 20, -1, 3, "water")
    world.fill(-2, -1, 6, 2, -1, 6, "lava")
    assert(go(spawn(vec3(-5.5, 0, -2.5), {}), vec3(0.5, 0, 8.5)) == "lost")
    assert(go(spawn(vec3(0.5, 0, -2.5), { swim = true, avoid = { "lava" } }), vec3(0.5, 0, 8.5), function(at)
        assert(at.y > -2.6 and world.material_at(at + vec3(0, 0.1, 0)) ~= "lava", tostring(at))
    end) == "arrive")
end)

both("a_fish_dives_under_a_wall_and_stays_in_the_water", function(spawn)
    world.fill(-20, -8, -20, 20, -3, 20, "stone")
    world.fill(-3, -6, -5, 3, -1, 5, "water")
    world.fill(-3, -3, 0, 3, 2, 0, "stone")
    local fish = spawn(vec3(0.5, -2, -3.5), { dive = true, land = false, height = 1 }, { height = 0.6 })
    assert(go(fish, vec3(0.5, -3, 3.5)) == "arrive")
    assert(go(fish, vec3(8.5, 0, 3.5)) == "lost")
end)

both("it_finds_another_way_when_one_is_walled_up", function(spawn)
    wall()
    world.fill(0, 0, 0, 0, 1, 0, nil)
    world.fill(5, 0, 0, 5, 1, 0, nil)
    game.after(0.5, function() world.set(0, 1, 0, "shelf") end)
    local farthest = 0
    assert(go(spawn(vec3(0.5, 0, -6.5), {}), vec3(0.5, 0, 3.5), function(at) farthest = math.max(farthest, at.x) end) == "arrive")
    assert(farthest > 5)
end)

both("it_follows_wanders_and_falls", function(spawn)
    local leader = spawn(vec3(0.5, 0, 0.5), { wander = 5, home = vec3(0), rest = 0.2, speed = 2 })
    local dog, places, count = spawn(vec3(12.5, 3, 0.5), { follow = leader, within = 2 }), {}, 0
    for step = 1, 720 do
        test.wait()
        local at = leader.transform.position
        assert(at:length() < 6.5 and (step < 330 or at:distance(dog.transform.position) < 5), step)
        count, places[tostring(at:floor())] = count + (places[tostring(at:floor())] and 0 or 1), true
    end
    assert(count > 8, count)
    leader.walker.wander, dog.walker.follow = 0, nil
    test.wait(4)
    world.fill(-20, -1, -20, 20, -1, 20, nil)
    test.wait(1)
    assert(math.abs(dog.transform.position.y + 1) < 0.01 and math.abs(leader.transform.position.y + 1) < 0.01)
end)

function cases.a_search_spread_over_steps_finds_the_same_path_and_lets_short_ones_by()
    for z = -16, 16, 4 do world.fill(z % 8 == 0 and -20 or -18, 0, z, z % 8 == 0 and 18 or 20, 2, z, "stone") end
    local from, to, found, frames = vec3(0.5, 0, -19.5), vec3(0.5, 0, 19.5), {}, {}
    world.search_effort = 100
    for i, goal in ipairs { to, from + vec3(2, 0, 0), vec3(0.5, 3, 0.5) } do
        world.search(from, goal, {}, function(path) found[i], frames[i] = path or false, game.frame end)
    end
    test.wait_until(function() return frames[1] and frames[3] end)
    local whole = assert(world.path(from, to))
    assert(frames[2] == 1 and frames[1] > 10 and found[3] == false and #found[1] == #whole)
    for i, step in ipairs(whole) do assert(step.position == found[1][i].position) end
    game.state.refuses("dor", world.path, from, to, { doors = { "dor" } })
end

function cases.entities_are_found_by_distance_as_by_looking_at_all()
    local function anywhere() return vec3(math.random() - 0.5, math.random() / 4, math.random() - 0.5) * 60 end
    local total = 0
    for round = 1, 150 do
        local all = scene.all()
        local one, other = all[math.random(#all + 1)], all[math.random(#all + 1)]
        if round % 7 == 0 then test.wait() end
        if not one or round % 2 == 0 then
            scene.spawn { transform = { position = anywhere() }, body = round % 6 == 0 and { velocity = anywhere() * 3 } or nil }
        elseif round % 5 == 0 and not one.body then
            pcall(function() one.parent = other end)
        elseif round % 11 == 0 then
            one:destroy()
        else
            one.transform.position, one.transform.rotation = anywhere(), anywhere() * 6
        end
        if round % 5 == 0 and round % 3 == 0 then test.wait() end
        local centre, radius, component = anywhere(), round % 40 == 0 and 1e30 or math.random() * 30, round % 4 == 0 and "body" or nil
        local expected = {}
        for _, entity in ipairs(scene.all(component)) do
            expected[#expected + 1] = entity:world_position():distance(centre) <= radius and entity or nil
        end
        table.sort(expected, function(a, b) return a:world_position():distance(centre) < b:world_position():distance(centre) end)
        local near = scene.near(centre, radius, component)
        assert(#near == #expected, round)
        for i, entity in ipairs(expected) do assert(near[i] == entity, round) end
        total = total + #near
    end
    assert(total > 300, total)
end

function cases.one_that_is_buried_gets_out_sideways_or_else_upward()
    world.fill(7, 0, 7, 9, 3, 9, "stone")
    local penned = scene.spawn { walker = {}, transform = { position = vec3(8.5, 0, 8.5) } }
    local free = scene.spawn { walker = {}, transform = { position = vec3(2.5, 0, 2.5) } }
    test.wait(0.1)
    world.fill(2, 0, 2, 2, 5, 2, "stone")
    test.wait(2)
    assert(penned.transform.position:distance(vec3(8.5, 4, 8.5)) < 0.01, tostring(penned.transform.position))
    assert(free.transform.position:distance(vec3(3.5, 0, 2.5)) < 0.01, tostring(free.transform.position))
end

return cases
