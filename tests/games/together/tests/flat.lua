local yard = require "tests.support.yard"
local same, near = yard.same, yard.near
local cases = {}

local function set_up()
    test.server([[scene.spawn { body2d = { motion = "static", size = { 4000, 20 } }, transform = { position = vec3(0, 10, 0) } }
        scene.spawn { body2d = { motion = "static", points = { { 60, 0 }, { 160, -60 }, { 260, 0 } } } }
        game.state.join = function(player) player.entity = scene.spawn { character2d = { acceleration = 900 } } end]])
end

function cases.nothing_is_corrected_on_floors_and_slopes()
    set_up()
    local ann = yard.join("ann")
    ann:run([[game.state.each = function()
        local me = net.player.entity
        if game.frame % 20 == 0 then me.character2d:move(math.random(-150, 150) + (150 - me.transform.position.x) / 2) end
        if game.frame % 70 == 0 then me.character2d:jump() end
        if game.frame % 140 == 6 then me.character2d:cut_jump() end
    end]])
    test.wait(8)
    ann:run("game.state.each = nil net.player.entity.character2d:move(0)")
    test.wait(2)
    assert(yard.here(ann).x > 30)
    same(yard.here(ann), yard.on_server(ann))
    same(ann:corrections(), 0)
end

function cases.the_servers_limit_and_blows_win()
    set_up()
    local ann, bob = yard.join("ann"), yard.join("bob")
    test.server("game.state.ann.entity.character2d.sprint_speed = 100")
    test.wait(0.5)
    ann:run("net.player.entity.character2d:move(-5000)")
    test.wait(1)
    local start = yard.on_server(ann).x
    test.wait(2)
    near((start - yard.on_server(ann).x) / 2, 100, 3)
    near(bob:run("net.players()[2].entity.character2d.velocity.x"), -100, 3)
    ann:run("net.player.entity.character2d:move(0)")
    test.server("game.state.ann.entity.character2d:launch(-100, -400)")
    test.wait_until(function() return yard.here(ann).y < -60 end, 1)
    test.wait(2.5)
    same(yard.here(ann), yard.on_server(ann))
    same(bob:run("net.players()[2].entity.transform.position"), yard.here(ann))
end

function cases.a_platform_carries_smoothly()
    set_up()
    local ann = yard.join("ann")
    test.server([[local deck = scene.spawn { name = "deck", body2d = { motion = "kinematic", size = { 600, 10 } },
            transform = { position = vec3(-600, -195, 0) } }
        local start = game.time + 1.5
        game.state.each = function()
            local turn = math.max(game.time - start, 0)
            deck.transform.position = vec3(-600 + 60 * math.sin(turn), -215 + 20 * math.cos(turn), 0)
        end]])
    yard.teleport(ann, vec3(-600, -200, 0))
    test.wait(3)
    local on_deck = [[scene.find(...).transform.position - scene.find("deck").transform.position]]
    local id = ann:run("net.player.entity.id")
    for _ = 1, 240 do
        test.wait()
        near(ann:run(on_deck, id):distance(vec3(0, -5, 0)), 0, 1)
        near(test.server(on_deck, id):distance(vec3(0, -5, 0)), 0, 1)
    end
    ann:run("net.player.entity.character2d:jump()")
    test.wait(1.5)
    near(select(2, ann:corrections()), 0, 1)
end

function cases.tile_maps_that_the_server_makes_and_changes_follow()
    local ann = yard.join("ann")
    test.server([[local plan = assets.tilemap { images = { "art/sand.png", "art/dirt.png", "art/snow.png", "art/stone.png" }, rows = { { 1, 2 }, { 3, 4 } } }
        plan:set(0, 0, 4)
        game.state.map = plan:copy()
        plan:set(0, 0, 2)
        scene.spawn { name = "level", tilemap = { map = game.state.map }, transform = { position = vec3(900, 0, 0) } }]])
    test.wait(0.5)
    test.server("game.state.map:set(1, 1, 2) game.state.map:set(1, 1, nil)")
    for _, player in ipairs { yard.join("bob"), ann } do
        same(player:run([[local map = scene.find("level").tilemap.map
            return ("%s %s %s"):format(map:get(0, 0), map:get(1, 0), map:get(1, 1))]]), "4 2 nil")
    end
end

return cases
