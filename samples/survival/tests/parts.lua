-- What the way home does not pass by. These tests help themselves to items and put things where they need them.
local bot = require "tests.lib.bot"
local building = require "building"
local locale = require "chamfer.locale"
local state = game.state

local UP = vec3(0, 1, 0)

local function grant(...)
    test.server([[for _, stack in ipairs { ... } do require("chamfer.inventory").add(net.players()[1].data.bag, stack) end]], ...)
    test.wait(0.2)
end

local function fill(from, to, cell) test.server("local a, b, cell = ... world.fill(a.x, a.y, a.z, b.x, b.y, b.z, cell)", from, to, cell) end

local function spawn(kind, at) return test.server("require('server.creatures').spawn(...).id", kind, at + vec3(0.5, 0, 0.5)) end

local cases = {}

cases["a roof over an L has hips and a valley, and no hole"] = function()
    bot.begin()
    for _, box in ipairs { { 4, 7, 12, 11, "planks" }, { 4, 7, 8, 15, "planks" }, { 5, 8, 11, 10 }, { 5, 8, 7, 14 } } do
        fill(bot.at(box[1], 0, box[2]), bot.at(box[3], 2, box[4]), box[5])
    end
    grant("tiles 64", "tiles 64")
    bot.hold("tiles")
    bot.use(bot.at(4, 1, 8) + vec3(0.5))
    test.wait_until(function() return bot.deeds("roof") == 11 * 7 + 7 * 4 end)
    assert(bot.count("tiles") == 128 - (11 * 7 + 7 * 4), "one piece for each column of the house and its eaves")
    -- A hipped roof is as high as the distance to the edge of its eaves, which are two rectangles here.
    local function is_under_eaves(x, z) return x > 3 and z > 6 and (x < 14 and z < 13 or x < 10 and z < 17) end
    for _ = 1, 300 do
        local x, z = 3.01 + 10.98 * math.random(), 6.01 + 10.98 * math.random()
        local rise = math.min(x - 3, z - 6, 14 - x, 17 - z, math.max(10 - x, 13 - z))
        local hit = world.raycast(bot.at(x, 20, z), -UP)
        if is_under_eaves(x, z) then
            assert(hit and hit.material == "tiles", "a hole")
            local is_ridge = assert(world.get(hit.x, hit.y, hit.z)).shape == "slab"
            assert(is_ridge or math.abs(hit.position.y - bot.at(0, 2, 0).y - rise) < 0.01, ("the roof is wrong at %g, %g"):format(x, z))
        end
    end
end

cases["a slope rises away from the player"] = function()
    bot.begin()
    grant("planks 4")
    test.press("q")
    bot.place("planks", bot.at(5, 0, 8))
    test.wait(0.3)
    local hit = assert(world.raycast(bot.at(5.75, 3, 8.5), -UP))
    assert(hit.material == "planks" and math.abs(hit.position.y - bot.at(0, 0.75, 0).y) < 0.01 and bot.count("planks") == 3)
end

cases["sheep follow grain into a pen, stay there and have a lamb"] = function()
    bot.begin()
    fill(bot.at(4, 0, 7), bot.at(9, 0, 12), "fence")
    fill(bot.at(5, 0, 8), bot.at(8, 0, 11), nil)
    fill(bot.at(4, 0, 9), bot.at(4, 0, 9), nil)
    local ids = { spawn("sheep", bot.at(0, 0, 9)), spawn("sheep", bot.at(0, 0, 11)) }
    local function are_penned() return #scene.near(bot.at(7, 0, 10), 2.8, "animator") >= 3 end
    grant("grain 2")
    bot.hold("grain")
    bot.stand(8, 0, 10)
    test.wait_until(are_penned, 20)
    fill(bot.at(4, 0, 9), bot.at(4, 0, 9), "fence")
    test.wait(3)
    assert(assert(scene.find(ids[1])).transform.position:distance(assert(scene.find(ids[2])).transform.position) > 0.6, "they stand in one spot")
    for i, id in ipairs(ids) do bot.tend(scene.find(id), function() return bot.count("grain") == 2 - i end) end
    assert(bot.deeds("born") == 1)
    test.wait(15)
    for _, id in ipairs(ids) do assert(assert(scene.find(id)).transform.position:distance(bot.at(7, 0, 10)) < 3.2) end
end

cases["a shower is rain in the meadow and snow among the pines"] = function()
    bot.begin()
    local sky = scene.environment
    test.server("world.state.shower_at = world.state.hour")
    test.wait_until(function() return sky.rain > 0.7 and sky.snow == 0 end, 3)
    local pines
    for i, name in ipairs((world.biomes(-1600, -1600, 1600, 1600, 100))) do
        local at = vec3((i - 1) % 33 * 100 - 1600, 0, (i - 1) // 33 * 100 - 1600)
        if name == "pines" and world.biome(at.x, at.z).blend.pines > 0.9 and (not pines or at:length() < pines:length()) then pines = at end
    end
    test.server("net.players()[1].entity.transform.position = ...", pines + UP * (world.biome(pines.x, pines.z).height + 2))
    test.wait_until(function() return sky.snow > 0.7 and sky.rain == 0 end, 10)
end

cases["recipes that can be made come first, and stay put while the bag is open"] = function()
    bot.begin()
    local function place_of(item)
        test.wait(0.3)
        local slot = assert(test.find("recipe " .. item))
        return slot.y * 1e4 + slot.x
    end
    test.press("e")
    local before = place_of("campfire")
    for _, recipe in ipairs(require("chamfer.crafting").recipes("campfire")) do grant(table.unpack(recipe.parts)) end
    assert(place_of("campfire") == before)
    bot.close()
    test.press("e")
    assert(place_of("campfire") < before)
end

cases["a murk hurts, can be driven off, and melts at dawn"] = function()
    bot.begin()
    test.server("world.state.hour, require('chamfer.spawning').paused = 22, true")
    test.wait(3)
    spawn("murk", bot.at(2, 0, 14))
    test.wait_until(function() return state.me.health < 20 end, 15)
    grant("iron_sword")
    bot.hold("iron_sword")
    test.wait_until(function()
        bot.defend()
        return bot.deeds("murk") == 1
    end)
    local late = spawn("murk", bot.at(-10, 0, -10))
    test.server("world.state.hour = 5.79")
    test.wait(1)
    assert(not scene.find(late) and state.world.day == 2)
end

cases["a shut door keeps a murk out until dawn"] = function()
    bot.begin("7")
    fill(bot.at(0, 0, 6), bot.at(4, 2, 10), "planks")
    fill(bot.at(1, 0, 7), bot.at(3, 1, 9), nil)
    fill(bot.at(2, 0, 6), bot.at(2, 1, 6), nil)
    grant("door")
    bot.place("door", bot.at(2, 0, 6))
    test.server("world.state.hour = 5.2")
    test.wait()
    local murk = spawn("murk", bot.at(2, 0, 2))
    test.wait(6)
    assert(assert(scene.find(murk)).transform.position:distance(bot.feet()) < 4.5 and bot.deeds("dawn") == 0)
    test.wait_until(function() return bot.deeds("dawn") == 1 end)
    assert(not state.hurt_at)
end

cases["murks appear in the dark of the night, and not by a lamp"] = function()
    bot.begin()
    test.server("world.state.hour = 22")
    local function could_appear(at) return test.server("require('chamfer.spawning').place('murk', (...):unpack())", at) end
    test.wait(0.2)
    assert(could_appear(bot.at(-5, 0, -12)) and not could_appear(bot.at(4, 0, 6)))
    test.wait_until(function() return scene.find("murk") end, 60)
end

cases["who faints wakes at home, and food fills"] = function()
    bot.begin()
    local home = bot.feet()
    test.wait(3)
    test.server("net.players()[1].entity.transform.position = ...", bot.at(-4, 40, 0))
    test.wait_until(function() return state.fainted_at end)
    test.wait(1)
    assert(bot.feet():distance(home) < 0.1 and state.me.health == 20 and state.me.food == 10)
    bot.go(bot.at(-3, 0, 13), 2.5)
    bot.use(bot.at(-3, 0, 13) + vec3(0.5, 0.7, 0.5))
    bot.gather()
    bot.hold("berries")
    bot.use(bot.feet() + vec3(0, 9, 1))
    assert(state.me.food == 12 and bot.count("berries") == 2)
end

cases["a saved world comes back from the title screen"] = function()
    bot.begin("7")
    grant("masonry 5")
    local wall = bot.at(4, 0, 8)
    bot.place("masonry", wall)
    bot.stand(1, 0, 11)
    local left_at, far = bot.feet(), world.biome(900, 900).height
    test.press("escape")
    test.wait_until(function() return test.find("Save and leave") end, 1)
    test.click("Save and leave")
    test.wait_until(function() return test.find("Continue") end)
    assert(building.solid(wall:unpack()) ~= "masonry" and world.biome(900, 900).height ~= far)
    test.click("Continue")
    bot.arrive()
    assert(building.solid(wall:unpack()) == "masonry" and bot.count("masonry") == 4 and world.biome(900, 900).height == far)
    assert(bot.feet():distance(left_at) < 0.1 and bot.deeds("built") == 1 and scene.find("sheep"))
    test.press("escape")
    test.wait_until(function() return test.find("Save and leave") end, 1)
    test.click("Save and leave")
    test.wait_until(function() return test.find("Saved worlds") end)
    for _, label in ipairs { "Saved worlds", "Delete", "Delete it" } do test.click(label) end
    test.wait(0.3)
    assert(test.find("New world") and not test.find("Continue"))
end

cases["a gamepad is enough"] = function()
    local function press(...)
        for _, button in ipairs { ... } do
            test.press("pad_" .. button)
            test.wait(0.1)
        end
    end
    test.wait(0.3)
    press("a", "a")
    bot.arrive()
    local start = bot.feet()
    test.hold("pad_stick_down")
    test.hold("pad_look_down")
    test.wait(0.25)
    test.release("pad_stick_down")
    test.release("pad_look_down")
    assert(bot.feet():distance(start) > 0.5)
    test.hold("pad_right_trigger")
    test.wait_until(function() return bot.count("dirt") > 0 end, 5)
    test.release("pad_right_trigger")
    grant("log")
    press("y")
    for _ = 1, 12 do
        if not assert(test.find("recipe planks")).focused then press("right") end
    end
    press("a", "b")
    assert(bot.count("planks") == 6 and not state.screen)
    press("right_shoulder")
    assert(state.slot == 2)
    press("start")
    test.wait_until(function() return test.find("Save and leave") end, 0.2)
end

cases["a friend waits for the host's world, chats, and cannot close it"] = function()
    local ann = test.join("ann", { delay = 0.075, loss = 0.05 })
    test.wait(0.5)
    assert(ann:run("test.find('The host is choosing a world') ~= nil"))
    bot.begin()
    ann:run("require('chamfer.chat').say('hello') net.send('close')")
    test.wait(1.5)
    local lines = require("chamfer.chat").lines
    assert(lines[#lines].text == "hello" and state.mode == "play" and ann:run("game.state.mode") == "play")
end

cases["the mod's hive makes honey"] = function()
    if not game.mods[1] then return end
    bot.begin()
    grant("bees:hive")
    local hive = bot.at(4, 0, 8)
    bot.place("bees:hive", hive)
    test.wait(0.2)
    bot.use(hive + vec3(0.5))
    assert(state.notice.text == "The bees are still at work")
    test.server("local at = ... world.timer(at.x, at.y, at.z, 0.1)", hive)
    test.wait(0.3)
    bot.use(hive + vec3(0.5))
    bot.gather()
    assert(bot.count("bees:honey") == 1)
end

cases["every sentence and label has its German"] = function()
    local german, missing = assets.json("locale/de.json"), {}
    for _, folder in ipairs { "", "client", "server" } do
        for _, file in ipairs((assets.list(folder))) do
            local code = file:find("%.lua$") and assets.text((folder == "" and "" or folder .. "/") .. file):gsub("%-%-[^\n]*", "") or ""
            for words in code:gmatch('"([^"\n]*)"') do
                if words:find("^%u%l") and not german[words] then missing[#missing + 1] = words end
            end
        end
    end
    assert(#missing == 0, table.concat(missing, "; "))
    locale.set("de")
    test.wait(0.3)
    assert(test.find("Neue Welt"))
end

return cases
