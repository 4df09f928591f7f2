local function on_server(expression) return test.server("return " .. expression) end

local cases = {}

function cases.rules_liquids_and_falls_run_only_on_the_server_and_players_see_what_they_did()
    local ann = test.join("ann", { delay = 0.075, loss = 0.05 })
    test.server [[
        world.material { name = "water", liquid = true, flow = { delay = 0.05 } }
        world.material { name = "sand", falls = true }]]
    test.wait(0.5)
    -- As a mod's file does, which runs on every machine.
    local rules = "calls = 0; world.rules('sand', { placed = function() calls = calls + 1 end, every = 0.1, random = error })"
    ann:run(rules)
    test.server(rules:gsub("error", "nil") .. "; world.set(10, 0, -10, 'water'); world.set(-5, 9, 5, 'sand')")
    test.wait(0.6)
    assert(ann:run "return #scene.all('block')" == 1)
    test.wait(2)
    assert(ann:run "return #world.find(0, 0, -20, 20, 0, 0, 'water')" == 113)
    assert(ann:run "return #world.find(-5, 0, 5, -5, 9, 5, 'sand') == 1 and world.get(-5, 0, 5).a" == "sand")
    assert(ann:run "return calls + #scene.all('block')" == 0 and on_server "calls" == 1)
end

function cases.a_creature_walks_only_on_the_server_and_sleeps_there()
    test.server "sheep = scene.spawn { name = 'sheep', persistent = {}, mesh = {}, walker = { goal = vec3(9.5, 0, 9.5) } }"
    test.wait(0.2)
    local sheep = assert(scene.find("sheep"))
    sheep:on("arrive", function() error("it has walked by itself") end)
    test.wait(9)
    assert(sheep.transform.position:distance(vec3(9.5, 0, 9.5)) < 0.01)
    test.server "sheep.transform.position = vec3(5000, 0, 0)"
    test.wait(0.5)
    assert(not scene.find("sheep") and on_server "sheep.alive" == false)
end

function cases.a_players_own_entities_never_take_the_servers_ids()
    local own = {}
    for i = 1, 20 do own[i] = scene.spawn { name = "own", persistent = i % 2 == 0 and {} or nil } end
    test.server "for i = 1, 40 do scene.spawn { name = 'theirs', mesh = {}, persistent = i % 2 == 0 and {} or nil } end"
    test.wait(0.5)
    for _, entity in ipairs(own) do assert(entity.alive and entity.name == "own") end
    assert(#scene.all("mesh") == 40)
end

return cases
