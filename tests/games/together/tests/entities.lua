local yard = require "tests.support.yard"
local same, near = yard.same, yard.near
local cases = {}

function cases.fields_components_and_families_follow()
    local ann = yard.join("ann")
    local lamp = test.server([[local lamp = scene.spawn { name = "lamp", light = { intensity = 2.5 }, mesh = { shape = "sphere" },
            transform = { position = vec3(1.1, 2, 3), rotation = vec3(10, 200, 30), scale = vec3(2) } }
        lamp.parent = scene.spawn { name = "post", transform = { position = vec3(4, 0, 0) } }
        return lamp]])
    test.wait(1)
    assert(ann:run([[local lamp = ... return lamp.light.intensity == 2.5 and lamp.mesh.shape == "sphere" and lamp.parent.name == "post"
        and lamp.transform.position == vec3(1.1, 2, 3) and lamp.transform.rotation == vec3(10, 200, 30) and lamp.transform.scale.x == 2]], lamp))
    test.server([[local lamp = ... lamp.light.intensity = 1 lamp.mesh = nil lamp.body = { motion = "static" } lamp.name = "dark"
        lamp.parent = nil scene.find("post"):destroy()]], lamp)
    test.wait(1)
    assert(ann:run([[local lamp = ... return lamp.light.intensity == 1 and not lamp.mesh and lamp.name == "dark" and not lamp.parent
        and not scene.find("post") and physics.raycast(vec3(1.1, 9, 3), vec3(0, -1, 0), 9).entity == lamp]], lamp))
    test.server("(...):destroy()", lamp)
    test.wait(1)
    same(ann:run("(...).alive", lamp), false)
end

function cases.assets_and_made_meshes_follow()
    test.server([[scene.spawn { name = "thing", label = { text = "hi", font = assets.font(nil, 31) },
        sprite = { image = assets.image("art/sand.png", { filter = "nearest" }) },
        body = { shape = "mesh" },
        mesh = { source = assets.mesh { vertices = { { position = vec3(0, 5, 0) }, { position = vec3(0, 5, 9) }, { position = vec3(9, 5, 0) } } } } }]])
    local ann = yard.join("ann")
    same(ann:run("scene.find('thing').label.font.size"), 31)
    assert(ann:run("scene.find('thing').sprite.image == assets.image('art/sand.png', { filter = 'nearest' })"))
    near(ann:run("physics.raycast(vec3(2, 9, 2), vec3(0, -1, 0), 9).position.y"), 5, 1e-3)
end

function cases.only_what_is_near_is_seen()
    test.server([[for name, x in pairs { near = 60, far = 80, distant = 150 } do
            scene.spawn { name = name, transform = { position = vec3(x, 0, 6) } }
        end
        scene.spawn { name = "beacon", sharing = { range = 1000 }, transform = { position = vec3(900, 0, 0) } }
        scene.spawn { name = "floor", mesh = {}, transform = { position = vec3(300, -9, 0), scale = vec3(600, 1, 9) } }
        scene.spawn { name = "bait", parent = scene.spawn { name = "trap", sharing = { hidden = true } } }]])
    local ann = yard.join("ann")
    local seen = [[local names = {}
        for _, entity in ipairs(scene.all()) do names[#names + 1] = entity.name ~= "" and entity.name or nil end
        table.sort(names) return table.concat(names, " ")]]
    same(ann:run(seen), "beacon floor near")
    test.server("game.state.ann.entity.anchor.radius = 100")
    test.wait(1)
    same(ann:run(seen), "beacon far floor near")
    yard.teleport(ann, vec3(-60, 0, 0))
    test.wait(1)
    same(ann:run(seen), "beacon floor")
end

function cases.what_a_player_spawns_is_their_own()
    local ann = yard.join("ann")
    local own = ann:run("scene.spawn { name = 'mine', body = {}, transform = { position = vec3(9, 3, 9) } }")
    test.server("for _ = 1, 20 do scene.spawn {} end")
    test.wait(2)
    same(test.server("scene.find('mine')"), nil)
    near(ann:run("(...).transform.position.y", own), 0.5, 0.05)
end

function cases.scripts_run_on_the_server_and_share_only_what_they_declare()
    local ann = yard.join("ann")
    local sheep = test.server("scene.spawn { script = { source = 'sheep.lua', fields = { secret = 'clover' } } }")
    test.wait(1)
    assert(test.server("game.state.sheep_runs_here") and not ann:run("game.state.sheep_runs_here"))
    same(ann:run("(...).script.wool", sheep), 3)
    same(ann:run("(...).script.secret", sheep), nil)
    test.server("(...).script.wool = 0", sheep)
    test.wait(1)
    same(ann:run("(...).script.wool", sheep), 0)
end

function cases.a_camera_for_one_player_is_theirs_alone()
    local ann, bob = yard.join("ann"), yard.join("bob")
    test.server("scene.spawn { camera_rig = { target = game.state.ann.entity } }")
    test.wait(1)
    same(ann:run("#scene.all('camera')"), 1)
    same(bob:run("#scene.all('camera')"), 0)
end

for name, far in pairs { at_home = 0, far_out = 3e7 } do
    for crowd_name, crowd in pairs { alone = 0, in_a_crowd = 50 } do
        cases[("others_glide_and_rest_exactly_%s_%s"):format(name, crowd_name)] = function()
            local ann = yard.join("ann")
            test.server([[local far, crowd = ...
                world.set(far, -1, 0, "stone")
                game.state.ann.entity.transform.position = vec3(far + 0.5, 0, 0.5)
                local movers = {}
                for i = 0, crowd do movers[i] = scene.spawn { name = "m" .. i, transform = { position = vec3(far - 9.0001, 0, 30 - i / 2) } } end
                game.state.each = function()
                    for _, mover in pairs(movers) do mover.transform.position = mover.transform.position + vec3(0.05, 0, 0) end
                end]], far, crowd)
            test.wait(1.5)
            local x = ann:run("scene.find('m0').transform.position.x")
            for _ = 1, 240 do
                test.wait()
                local now = ann:run("scene.find('m0').transform.position.x")
                near(now - x, 0.05, 0.008)
                x = now
            end
            test.server("game.state.each = nil")
            test.wait(1.5)
            same(ann:run("scene.find('m0').transform.position"), test.server("scene.find('m0').transform.position"))
        end
    end
end

function cases.loose_bodies_follow_the_server()
    local ann = yard.join("ann")
    local crate = test.server("scene.spawn { body = { spin = vec3(50, 0, 90) }, transform = { position = vec3(9, 4, 9) } }")
    test.wait(5)
    same(ann:run("(...).transform.position", crate), test.server("(...).transform.position", crate))
    assert(ann:run("(...).body.asleep", crate))
end

function cases.others_are_animated()
    test.server([[game.state.join = function(player)
        player.entity = scene.spawn { character = {}, model = { source = "art/hero.glb" }, animator = {},
            transform = { position = vec3(0, 0, 3 * #net.players()) } }
    end]])
    local ann, bob = yard.join("ann"), yard.join("bob")
    local state = "net.players()[2].entity.animator.state"
    same(bob:run(state), "idle")
    yard.move(ann, vec3(4, 0, 0))
    test.wait(1)
    same(bob:run(state), "walk_run")
    near(bob:run("net.players()[2].entity.character.velocity.x"), 4, 0.1)
    near(bob:run("net.players()[2].entity.transform:forward().x"), 1, 0.01)
    ann:run("net.player.entity.character:jump()")
    test.wait_until(function() return bob:run("net.players()[2].entity.character.jumped") end, 1)
    test.server("game.state.ann.entity.animator:set('mood', 7)")
    same(yard.join("cat"):run("net.players()[2].entity.animator:get('mood')"), 7)
end

function cases.a_shot_is_checked_where_the_shooter_saw_its_target()
    local ann = yard.join("ann")
    test.server([[local duck = scene.spawn { name = "duck", body = { motion = "kinematic", size = vec3(0.2), velocity = vec3(8, 0, 0) },
            transform = { position = vec3(-20, 5, -9) } }
        net.on("shoot", function(at, player)
            local from = vec3(0, 5, 0)
            local function hits() local hit = physics.raycast(from, at - from, 99) return hit ~= nil and hit.entity == duck end
            game.state.shot = { seen = player:as_seen(hits), now = hits(), off = player:saw(duck):distance(at) }
        end)]])
    test.wait(2)
    ann:run([[game.state.each = function() net.send("shoot", scene.find("duck").transform.position) game.state.each = nil end]])
    test.wait(1)
    local shot = test.server("game.state.shot")
    assert(shot.seen and not shot.now)
    near(shot.off, 0, 0.01)
end

return cases
