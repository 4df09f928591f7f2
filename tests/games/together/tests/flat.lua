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
    test.server("game.state.ann.entity.character2d.max_speed = 100")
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

function cases.one_way_floors_ladders_and_a_view_from_above_need_no_correction()
    set_up()
    test.server([[scene.spawn { body2d = { size = { 80, 4 }, one_way = true }, transform = { position = vec3(0, -38, 0) } }
        scene.spawn { body2d = { size = { 16, 100 }, ladder = true }, transform = { position = vec3(0, -90, 0) } }]])
    local ann = yard.join("ann")
    for _, move in ipairs { { "jump()", -40 }, { "move(0, -120)", -140 }, { "move(0, 120)", -40 }, { "drop()", 0 } } do
        ann:run("local me = net.player.entity.character2d me:move(0) me:" .. move[1])
        test.wait(1.2)
        near(yard.here(ann).y, move[2], 1e-6)
    end
    test.server("local me = game.state.ann.entity.character2d me.gravity, me.max_speed = 0, 50")
    test.wait(0.5)
    ann:run("net.player.entity.character2d:move(-300, -400)")
    test.wait(1)
    near(ann:run("net.player.entity.character2d.velocity"):distance(vec3(-30, -40, 0)), 0, 1e-3)
    same(ann:corrections(), 0)
end

function cases.a_lift_of_tiles_that_a_tween_moves_carries_and_is_touched_once()
    set_up()
    local ann = yard.join("ann")
    test.server([[local map = assets.tilemap { images = { "art/sand.png" }, rows = { { 1, 1, 1, 1 } }, solid = { 1 } }
        local lift = scene.spawn { name = "lift", tilemap = { map = map }, body2d = {}, transform = { position = vec3(-500, -100, 0) } }
        game.state.touches = 0
        lift:on("contact", function() game.state.touches = game.state.touches + 1 end)
        game.tween(lift.transform, { position = vec3(-700, -300, 0) }, 2, { delay = 1.5, ease = "quad_in_out" })]])
    yard.teleport(ann, vec3(-480, -100, 0))
    test.wait(1)
    local on_lift = [[net.player.entity.transform.position - scene.find("lift").transform.position]]
    for _ = 1, 210 do
        test.wait()
        near(ann:run(on_lift):distance(vec3(20, 0, 0)), 0, 1)
    end
    near(yard.here(ann):distance(vec3(-680, -300, 0)), 0, 0.1)
    same(test.server("game.state.touches"), 1)
end

function cases.bodies_joints_and_tweens_are_the_servers_and_a_players_own_are_theirs()
    set_up()
    local ann = yard.join("ann")
    test.server([[local bob = scene.spawn { name = "bob", body2d = { radius = 5 }, transform = { position = vec3(900, -200, 0) }, label = { text = "a" } }
        scene.spawn { name = "rope", joint = { kind = "rope", body = bob, to_anchor = vec3(840, -280, 0) }, transform = { position = vec3(5000, 0, 0) } }
        scene.spawn { name = "belt", body2d = { motion = "kinematic", velocity = vec3(60, 0, 0) }, transform = { position = vec3(0, -900, 0) } }
        game.tween(bob.label, { color = { 1, 0, 0, 1 } }, 1)]])
    test.wait(0.5)
    ann:run([[game.state.breaks = 0
        scene.find("rope"):on("break", function() game.state.breaks = game.state.breaks + 1 end)
        local own = scene.spawn { name = "own", body2d = { upright = true }, transform = { position = vec3(-300, -50, 0) } }
        game.tween(own.body2d, { friction = 1 }, 0.5)]])
    for _ = 1, 60 do
        test.wait()
        near(ann:run([[scene.find("bob").transform.position]]):distance(vec3(840, -280, 0)), 100, 1)
    end
    near(ann:run([[scene.find("rope").joint.position]]), 100, 1)
    same(ann:run([[scene.find("bob").label.color[2] ]]), 0)
    near(ann:run([[scene.find("belt").body2d.velocity.x]]), 60, 1)
    near(test.server([[scene.find("belt").transform.position.x]]) - ann:run([[scene.find("belt").transform.position.x]]), 13, 4)
    near(ann:run([[scene.find("own").transform.position.y]]), -8, 1)
    same(ann:run([[scene.find("own").body2d.friction]]), 1)
    test.server([[scene.find("rope").joint.break_force = 1 scene.find("bob").body2d.damping = 8]])
    test.wait(4)
    same(ann:run("game.state.breaks"), 1)
    same(ann:run([[scene.find("bob").transform.position]]), test.server([[scene.find("bob").transform.position]]))
end

function cases.a_crate_is_pushed_and_never_crushes()
    set_up()
    local ann = yard.join("ann")
    test.server([[scene.spawn { name = "crate", body2d = { mass = 4, upright = true }, transform = { position = vec3(-40, -8, 0) } }]])
    ann:run([[net.player.entity.character2d:move(-60)
        game.state.each = function() assert(not net.player.entity.character2d.crushed) end]])
    test.wait(3)
    ann:run("net.player.entity.character2d:move(0)")
    test.wait(2)
    near(yard.here(ann):distance(yard.on_server(ann)), 0, 0.01)
    assert(yard.here(ann).x < -100 and ann:run([[scene.find("crate").transform.position.x]]) < yard.here(ann).x - 13)
end

function cases.a_camera_goes_to_the_player_whom_it_follows_and_shakes_there()
    set_up()
    local ann, bob = yard.join("ann"), yard.join("bob")
    test.server([[scene.spawn { name = "eye", camera2d = { target = game.state.ann.entity } }]])
    test.wait(0.5)
    assert(not bob:run([[scene.find("eye").camera2d ~= nil]]))
    local shown = [[scene.find("eye").camera2d:to_world(0, 0)]]
    local still = ann:run(shown)
    test.server([[scene.find("eye").camera2d:shake(20, 2)]])
    test.wait_until(function() return ann:run(shown):distance(still) > 5 end, 0.6)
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
