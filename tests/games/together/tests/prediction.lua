local yard = require "tests.support.yard"
local same, near = yard.same, yard.near
local cases = {}

--- Walks, turns and jumps at random for a while, and then stands.
---@param player TestPlayer
---@param seconds number
local function wander(player, seconds)
    player:run([[local centre = net.player.entity.transform.position
        game.state.each = function()
            local me = net.player.entity
            if game.frame % 25 ~= 0 then return end
            local home = (centre - me.transform.position) * 0.6
            game.state.velocity = vec3(home.x + math.random() * 8 - 4, math.random(-1, 1), home.z + math.random() * 8 - 4)
            me.transform.rotation = vec3(0, math.random(0, 359), 0)
            if math.random(3) == 1 then me.character:jump() end
        end]])
    test.wait(seconds)
    player:run("game.state.each, game.state.velocity = nil, vec3()")
    test.wait(3)
    near(yard.here(player):distance(yard.on_server(player)), 0, 1e-3)
end

---@param player TestPlayer
---@return number
local function longest_stride(player)
    local path, longest = player:run("game.state.path"), 0
    for i = 2, #path do longest = math.max(longest, path[i]:distance(path[i - 1])) end
    return longest
end

function cases.the_character_answers_in_the_same_step()
    local ann = yard.join("ann")
    yard.move(ann, vec3(3, 0, 0))
    test.wait()
    assert(yard.here(ann).x > 0)
    same(yard.on_server(ann).x, 0)
end

for name, ground in pairs {
    on_open_ground = "",
    on_slopes = [[for i = 0, 4 do world.fill(14 + i, i, 14 + i, 26 - i, i, 26 - i, "stone") end world.smooth(10, -1, 10, 30, 6, 30, "slope")]],
    in_water = [[world.fill(12, -3, 12, 28, -1, 28, "water")]],
} do
    cases["nothing_is_corrected_" .. name] = function()
        test.server(ground)
        local ann = yard.join("ann")
        yard.teleport(ann, vec3(20, 5, 20))
        test.wait(2)
        wander(ann, 10)
        same(ann:corrections(), 0)
    end
end

function cases.nothing_is_corrected_30000_km_out()
    local ann = yard.join("ann")
    test.server("world.fill(3e7 - 20, -1, -3e7 - 20, 3e7 + 20, -1, -3e7 + 20, 'stone')")
    yard.teleport(ann, vec3(3e7 + 0.001, 0, -3e7))
    test.wait(1)
    same(yard.here(ann).x, 3e7 + 0.001)
    wander(ann, 5)
    same(ann:corrections(), 0)
end

function cases.digging_underfoot_is_not_corrected()
    local ann = test.join("ann", { delay = 0.075 })
    test.wait(1)
    yard.teleport(ann, vec3(9.5, 0, 9.5))
    test.wait(1)
    ann:run([[game.state.each = function()
        world.set(9, -1, 9, nil) net.send("set", { x = 9, y = -1, z = 9 }) game.state.each = nil end]])
    test.wait(2)
    same(yard.here(ann).y, -1)
    same(ann:corrections(), 0)
end

function cases.a_platform_carries_smoothly_and_all_see_its_rider_on_it()
    local ann, bob = yard.join("ann"), yard.join("bob")
    test.server([[local deck = scene.spawn { name = "deck", body = { motion = "kinematic", size = vec3(30, 0.4, 30) },
            transform = { position = vec3(30, 3, 30) } }
        local start = game.time + 1.5
        game.state.each = function()
            local turn = math.max(game.time - start, 0)
            deck.transform.position = vec3(30 + 3 * math.sin(turn), 4 - math.cos(turn), 30)
        end]])
    yard.teleport(ann, vec3(30, 3.2, 30))
    test.wait(3)
    local on_deck = [[local id = ... return scene.find(id).transform.position - scene.find("deck").transform.position]]
    local id = ann:run("net.player.entity.id")
    for _ = 1, 240 do
        test.wait()
        for _, place in ipairs { ann:run(on_deck, id), bob:run(on_deck, id), test.server(on_deck, id) } do
            near(place:distance(vec3(0, 0.2, 0)), 0, 0.06)
        end
    end
    yard.move(ann, vec3(1, 0, 1))
    for _ = 1, 3 do
        ann:run("net.player.entity.character:jump()")
        test.wait(1.5)
    end
    near(select(2, ann:corrections()), 0, 0.06)
end

function cases.walking_behind_another_is_hardly_corrected()
    local ann, bob = yard.join("ann"), yard.join("bob")
    yard.teleport(ann, vec3(-20, 0, 20))
    yard.teleport(bob, vec3(-22, 0, 20))
    test.wait(1)
    yard.move(ann, vec3(2, 0, 0))
    yard.move(bob, vec3(4, 0, 0))
    test.wait(5)
    near(select(2, bob:corrections()), 0, 0.1)
end

function cases.one_who_stands_is_in_the_way()
    local ann, bob = yard.join("ann"), yard.join("bob")
    yard.move(ann, vec3(0, 0, 3))
    test.wait(3)
    assert(yard.here(ann).z < 8.5)
    near(yard.here(bob):distance(vec3(0, 0, 9)), 0, 0.01)
end

function cases.nobody_is_faster_than_a_sprint()
    local ann = yard.join("ann")
    yard.teleport(ann, vec3(-50, 0, 20))
    test.wait(1)
    ann:run("net.player.entity.character.sprint_speed = 100")
    yard.move(ann, vec3(100, 0, 0))
    test.wait(1)
    local start = yard.on_server(ann).x
    test.wait(3)
    near((yard.on_server(ann).x - start) / 3, 7, 0.15)
    yard.move(ann, vec3())
    ann:run("net.player.entity.transform.position = vec3(50, 0, 50) net.player.entity.character:launch(vec3(0, 50, 0))")
    test.wait(2)
    near(yard.here(ann):distance(yard.on_server(ann)), 0, 1e-3)
    same(yard.on_server(ann).z, 20)
end

function cases.a_blow_wins_and_is_smoothed()
    local ann = yard.join("ann")
    test.server("game.state.ann.entity.character:launch(vec3(6, 5, 0))")
    test.wait(3)
    near(yard.here(ann).x, 6.3, 0.3)
    near(yard.here(ann):distance(yard.on_server(ann)), 0, 1e-3)
    assert(longest_stride(ann) < 0.35)
end

function cases.a_teleport_wins_at_once()
    local ann = yard.join("ann")
    yard.move(ann, vec3(0, 0, 2))
    test.server("local t = game.state.ann.entity.transform t.position, t.rotation = vec3(4, 0, 9), vec3(0, 90, 0)")
    test.wait(1)
    for _, place in ipairs(ann:run("game.state.path")) do assert(place.x == 0 or place.x == 4) end
    same(yard.here(ann).x, 4)
    near(ann:run("net.player.entity.transform.rotation.y"), 90, 1e-3)
end

function cases.a_player_who_stops_sending_does_not_hang_in_the_air()
    local ann = yard.join("ann")
    ann:run("scene.paused = true")
    yard.teleport(ann, vec3(9, 5, 9))
    test.wait(2)
    same(yard.on_server(ann).y, 0)
end

function cases.a_passenger_is_carried_and_then_walks_again()
    local ann = yard.join("ann")
    test.server([[local me = game.state.ann.entity
        me.parent = scene.spawn { name = "cart", transform = { position = vec3(20, 0, 0) } }]])
    test.wait(1.5)
    near(ann:run("net.player.entity:world_position().x"), 20, 1e-6)
    test.server([[local me = game.state.ann.entity me.parent, me.transform.position = nil, vec3(25, 0, 0)]])
    yard.move(ann, vec3(0, 0, 2))
    test.wait(2)
    assert(yard.on_server(ann).z > 2 and yard.here(ann).x == 25)
end

return cases
