-- The world lives on the server alone, and players see what it does.
local yard = require "tests.support.yard"
local same, near = yard.same, yard.near
local cases = {}

local CELLS = [[local low, high = ...
    local codes = {}
    for x = low.x, high.x do for y = low.y, high.y do for z = low.z, high.z do
        local cell = world.get(x, y, z)
        codes[#codes + 1] = cell and cell.a .. cell.state or "."
    end end end
    return table.concat(codes)]]

function cases.water_runs_and_carries_a_player_who_is_not_corrected()
    test.server([[world.material { name = "brook", liquid = true, flow = {} }]])
    local ann = yard.join("ann")
    test.server("world.set(20, 2, 20, 'brook')")
    test.wait(6)
    local low, high = vec3(12, 0, 12), vec3(28, 2, 28)
    assert(select(2, test.server(CELLS, low, high):gsub("brook", "")) > 50)
    same(ann:run(CELLS, low, high), test.server(CELLS, low, high))
    yard.teleport(ann, vec3(22.5, 0, 20.5))
    test.wait(3)
    assert(yard.here(ann).x > 22.6)
    same(ann:corrections(), 0)
end

function cases.sand_is_seen_to_fall_and_lands_once()
    test.server([[world.material { name = "sand", falls = true } world.set(9, 9, 9, "stone") world.set(9, 10, 9, "sand")]])
    local ann = yard.join("ann")
    ann:run([[world.set(9, 9, 9, nil) net.send("set", { x = 9, y = 9, z = 9 })]])
    local heights = {}
    for _ = 1, 150 do
        test.wait()
        local falling = ann:run("scene.all('block')")
        assert(#falling <= 1)
        heights[#heights + 1] = falling[1] and ann:run("(...).transform.position.y", falling[1])
    end
    assert(heights[1] > 10 and heights[#heights] < 6)
    for i = 2, #heights do assert(heights[i] <= heights[i - 1]) end
    same(ann:run(CELLS, vec3(9, 0, 9), vec3(9, 10, 9)), "sand0..........")
    same(ann:run("#scene.all('block')"), 0)
end

function cases.rules_that_both_sides_declare_run_on_the_server()
    local RULES = [[world.rules("water", { placed = function(x, y, z) game.state.ran = true world.timer(x, y, z, 0.5) end,
        timer = function(x, y, z) world.set(x, y, z, "stone") end })]]
    local ann = yard.join("ann")
    ann:run(RULES)
    test.server(RULES)
    ann:run([[world.set(5, 0, 5, "water") net.send("set", { x = 5, y = 0, z = 5, cell = "water" })]])
    test.wait(2)
    same(ann:run("world.get(5, 0, 5).a"), "stone")
    same(ann:run("game.state.ran"), nil)
end

for name, has_character in pairs { a_walker = false, a_walker_with_a_character = true } do
    cases[name .. "_is_seen_walking"] = function()
        local ann = yard.join("ann")
        local cow = test.server([[return scene.spawn { walker = { speed = 3 }, character = ... and {} or nil,
            model = { source = "art/hero.glb" }, animator = {}, transform = { position = vec3(10.5, 0, 10.5) } }]], has_character)
        test.wait(1)
        test.server("(...).walker.goal = vec3(22.5, 0, 10.5)", cow)
        test.wait(1.5)
        local x = ann:run("(...).transform.position.x", cow)
        for _ = 1, 60 do
            test.wait()
            local now = ann:run("(...).transform.position.x", cow)
            near(now - x, 0.05, 0.01)
            x = now
        end
        same(ann:run("(...).animator.state", cow), "walk_run")
        near(ann:run("(...).walker.velocity.x", cow), 3, 0.2)
        test.wait(4)
        same(ann:run("(...).transform.position", cow), test.server("(...).transform.position", cow))
        same(ann:run("(...).animator.state", cow), "idle")
    end
end

function cases.a_persistent_entity_sleeps_and_wakes_with_the_players_near_it()
    local ann = yard.join("ann")
    test.server("world.fill(495, -1, -5, 505, -1, 5, 'stone')")
    yard.teleport(ann, vec3(500, 0, 0))
    test.wait(0.5)
    test.server([[scene.spawn { name = "sheep", persistent = {}, script = { source = "sheep.lua", fields = { wool = 9 } },
        transform = { position = vec3(502, 0, 0) } }]])
    for _ = 1, 2 do
        yard.teleport(ann, vec3(500, 0, 0))
        test.wait(1)
        same(ann:run("scene.find('sheep').script.wool"), 9)
        yard.teleport(ann, vec3(9, 0, 0))
        test.wait(1)
        assert(not test.server("scene.find('sheep')") and not ann:run("scene.find('sheep')"))
    end
end

return cases
