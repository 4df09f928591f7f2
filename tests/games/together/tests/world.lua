local yard = require "tests.support.yard"
local same = yard.same
local cases = {}

local DIGEST = [[local x0, y0, z0, x1, y1, z1, step = ...
    local hash, filled = 0, 0
    for x = x0, x1, step do for y = y0, y1 do for z = z0, z1, step do
        local cell = world.get(x, y, z)
        local text = cell and ("%s %s %d %s %d"):format(cell.a, cell.b, cell.rotation, cell.shape, cell.state) or ""
        for i = 1, #text, 2 do hash = hash * 31 + text:byte(i) end
        hash, filled = hash * 7 + 1, filled + (cell and 1 or 0)
    end end end
    return hash, filled]]

---@param player TestPlayer
local function agrees(player, ...)
    local hash, filled = test.server(DIGEST, ...)
    assert(filled > 0)
    same(player:run(DIGEST, ...), hash)
end

function cases.materials_and_sky_follow()
    local ann = yard.join("ann")
    ann:run("world.material { name = 'own' } scene.environment.view_distance = 100")
    test.server([[world.material { name = "gold", metallic = 1, texture = "art/sand.png" } world.set(2, 0, 2, "gold")
        scene.environment.time_of_day = 19.5
        scene.environment.rain, scene.environment.wind = 0.5, vec3(3, 0, 0)]])
    test.wait(1)
    same(ann:run("world.material_named('stone').data.hardness"), 3)
    same(ann:run("world.material_named(world.get(2, 0, 2).a).metallic"), 1)
    same(ann:run("scene.environment.time_of_day"), 19.5)
    same(ann:run("scene.environment.rain + scene.environment.wind.x"), 3.5)
    same(ann:run("scene.environment.view_distance"), 100)
end

function cases.edits_of_every_size_follow()
    local ann = yard.join("ann")
    test.server([[game.state.each = function()
        local x, y, z = math.random(-6, 6), math.random(-3, 3), math.random(-6, 6)
        local cell = { a = "stone", b = math.random(2) == 1 and "water" or nil, rotation = math.random(0, 23), shape = "hip", state = 9 }
        if game.frame % 20 == 0 then world.fill(x, y, z, x + 3, y + 18, z + 18, cell) else world.set(x, y, z, cell) end
    end]])
    test.wait(2)
    local bob = test.join("bob", yard.FAR)
    test.wait(0.5)
    test.server("game.state.each = nil")
    test.wait(1.5)
    agrees(ann, -6, -4, -6, 9, 8, 9, 1)
    agrees(bob, -6, -4, -6, 9, 8, 9, 1)
end

function cases.what_changed_while_one_was_away_is_there_on_return()
    local ann = yard.join("ann")
    test.server("world.fill(495, -1, -5, 505, -1, 5, 'stone')")
    test.wait(1)
    same(ann:run("world.get(500, -1, 0)"), nil)
    yard.teleport(ann, vec3(500, 0, 0))
    test.wait(1)
    same(yard.here(ann), vec3(500, 0, 0))
    for _, place in ipairs(ann:run("game.state.path")) do assert(place.y > -0.01, "it fell before its ground came") end
    test.server("world.fill(32, -32, 32, 63, -1, 63, nil) world.set(5, 3, 5, 'stone')")
    yard.teleport(ann, vec3(9, 0, 9))
    test.wait(1.5)
    agrees(ann, 0, -2, 0, 45, 3, 45, 5)
end

function cases.a_guess_shows_at_once_and_stays_only_if_the_server_makes_it()
    local ann = yard.join("ann")
    ann:run([[world.set(5, -1, 5, nil) world.set(6, -1, 5, nil) net.send("set", { x = 6, y = -1, z = 5 })]])
    test.wait(0.9)
    same(ann:run("world.get(5, -1, 5)"), nil)
    test.wait(0.2)
    same(ann:run("world.get(5, -1, 5).a"), "stone")
    same(test.server("world.get(5, -1, 5).a"), "stone")
    test.wait(1)
    same(ann:run("world.get(6, -1, 5)"), nil)
end

function cases.a_second_guess_does_not_flicker_and_another_edit_wins()
    local ann = yard.join("ann")
    local guess = [[local cell = ... world.set(5, 0, 5, cell) net.send("set", { x = 5, y = 0, z = 5, cell = cell })]]
    ann:run(guess, "stone")
    test.wait(0.1)
    ann:run(guess, "water")
    for _ = 1, 90 do
        test.wait()
        same(ann:run("world.get(5, 0, 5).a"), "water")
    end
    ann:run("world.set(7, 0, 7, 'water')")
    test.server("world.set(7, 0, 7, 'stone')")
    test.wait(0.6)
    same(ann:run("world.get(7, 0, 7).a"), "stone")
end

for name, generate in pairs {
    terrain = [[world.generate { seed = 5, layers = { { material = "stone" } } }]],
    landscape = [[local hut = world.copy(0, -3, 0, 4, -1, 4)
        world.generate { seed = 6, stone = "stone", sea = "water", biomes = { { name = "all", layers = { { material = "stone" } } } },
            structures = { { name = "hut", spacing = 64, buildings = { { region = hut, data = { { x = 0, y = 0, z = 0, data = { gold = 1 } } } } } } } }]],
    lua = [[world.generate_with { script = "stripes.lua", seed = 3, params = { shift = 1 } }]],
} do
    cases["untouched_land_is_made_by_the_player_from_" .. name] = function()
        test.server(generate)
        local ann = yard.join("ann")
        agrees(ann, 5000, -40, 5000, 5090, 60, 5090, 30)
        if name ~= "landscape" then return end
        local hut = test.server("world.structures(0, 0, 2000, 2000)[1]")
        agrees(ann, hut.min.x, hut.min.y, hut.min.z, hut.max.x, hut.max.y, hut.max.z, 1)
        local gold = [[local low, high = ... for x = low.x, high.x do for z = low.z, high.z do
            if world.data(x, low.y, z).gold then return true end end end return false]]
        assert(test.server(gold, hut.min, hut.max) and not ann:run(gold, hut.min, hut.max))
    end
end

function cases.land_from_the_servers_folder_is_sent_only_near()
    test.server([[world.generate_with { script = "server/stripes.lua", seed = 3, params = { shift = 1 } }]])
    local ann = yard.join("ann")
    test.wait(2)
    agrees(ann, -60, 0, -60, 60, 5, 60, 7)
    same(ann:run("world.get(5000, -10, 0)"), nil)
end

function cases.a_cleared_world_is_cleared_for_all()
    local ann = yard.join("ann")
    test.server("world.clear() world.set(0, -1, 6, 'stone')")
    test.wait(1)
    same(ann:run("world.get(9, -1, 9)"), nil)
    same(ann:run("world.get(0, -1, 6).a"), "stone")
    same(assert(world.get(0, -1, 6)).a, "stone")
end

return cases
