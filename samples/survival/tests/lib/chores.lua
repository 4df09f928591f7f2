-- The way home, in pieces that one player can do in turn, or two share out.
local bot = require "tests.lib.bot"
local inventory = require "chamfer.inventory"
local journal = require "journal"

local chores = {}
local state = game.state

local MIDDLE = vec3(0.5)

local function bench() return bot.at(5, 0, 0) end

local function fell(x, z)
    bot.dig(bot.at(x, 0, z))
    bot.gather()
end

function chores.set_up()
    fell(9, 2)
    bot.make(nil, "planks 6", "bench", "stick 4")
    bot.stand(5, 0, 2)
    bot.place("bench", bench())
    bot.make(bench(), "wooden_pick")
    bot.hold("wooden_pick")
    bot.stand(6, 0, -5)
    bot.collect("stone", "cobble", 11)
    bot.make(bench(), "pick", "hoe", "furnace")
    bot.stand(5, 0, 2)
    bot.place("furnace", bot.at(7, 0, 0))
end

--- Five cells square and two high, round the place where the builder stands.
function chores.build_a_house()
    fell(-6, -15)
    bot.make(bench(), "planks " .. bot.count("log"), "door", "shingles 2")
    bot.stand(9, 0, 9)
    for y = 0, 1 do
        for _, wall in ipairs { "-2 -2", "2 -2", "2 2", "-2 2", "-1 -2", "1 -2", "-1 2", "0 2", "1 2", "-2 -1", "-2 0", "-2 1", "2 -1", "2 0", "2 1" } do
            local x, z = wall:match("(%S+) (%S+)")
            bot.place("planks", bot.at(9 + x, y, 9 + z))
        end
    end
    bot.place("door", bot.at(9, 0, 7))
    bot.hold("shingles")
    bot.use(bot.at(11, 1, 9) + MIDDLE)
    test.wait_until(function() return bot.deeds("roof") == 25 end)
    test.wait(0.2)
    for _, corner in ipairs { { 7, 7 }, { 11, 7 }, { 7, 11 }, { 11, 11 } } do
        assert(assert(world.get(bot.at(corner[1], 2, corner[2]):unpack())).shape == "hip")
    end
    bot.use(bot.at(9, 1, 7) + MIDDLE)
    test.wait(0.4)
end

function chores.mine_iron()
    bot.hold("pick")
    bot.go(bot.at(10, -4, -11) + MIDDLE, 1.2)
    bot.collect("coal_seam", "coal", 3)
    bot.make(nil, "torch")
    bot.stand(10, -14, -24)
    for _, place in ipairs { { 8, -25 }, { 12, -25 }, { 10, -27 } } do bot.place("torch", bot.at(place[1], -14, place[2])) end
    bot.hold("pick")
    bot.collect("ore", "ore", 8)
    bot.open(bot.at(7, 0, 0))
    bot.send("ore")
    bot.send("coal")
    bot.close()
end

function chores.forge()
    for _ = 1, 20 do
        bot.open(bot.at(7, 0, 0))
        if not assert(inventory.shown("opened")).slots[1] then break end
        bot.close()
        test.wait(3)
    end
    bot.send(3)
    bot.close()
    bot.make(bench(), "iron_pick", "shears")
end

function chores.make_the_burner()
    bot.hold("iron_pick")
    bot.stand(10, -14, -31)
    bot.collect("crystal", "sunstone", 1)
    bot.make(bench(), "burner")
end

--- The field is too far from the pond to be wet without its ditch.
function chores.sow()
    bot.stand(-1, 0, 11)
    bot.collect("tuft", "straw", 9)
    bot.collect("tuft", "seeds", 6)
    for x = -5, 0 do
        bot.stand(x, 0, 10)
        bot.dig(bot.at(x, -1, 9))
    end
    for x = -1, 1 do
        for z = 11, 12 do
            bot.stand(x, 0, 10)
            bot.hold("hoe")
            test.wait_until(function()
                bot.use(bot.at(x, 0, z) + vec3(0.5, 0, 0.5))
                test.wait(0.3)
                return assert(world.get(bot.at(x, -1, z):unpack())).a == "field"
            end, 20)
        end
    end
    for z = 12, 11, -1 do
        for x = -1, 1 do bot.place("seeds", bot.at(x, 0, z)) end
    end
    test.wait_until(function() return bot.deeds("wet_field") >= 4 end)
end

function chores.harvest()
    bot.stand(0, 0, 10)
    for z = 11, 12 do
        for x = -1, 1 do
            test.wait_until(function() return assert(world.get(bot.at(x, 0, z):unpack())).state == 3 end, 90)
            bot.dig(bot.at(x, 0, z))
        end
    end
    bot.gather()
    bot.make(bench(), "bread 3", "rope 3")
end

function chores.keep_sheep()
    local flock = {}
    for _, entity in ipairs(scene.near(bot.at(-3, 0, -8), 30, "model")) do flock[#flock + 1] = entity.name == "sheep" and entity or nil end
    for i = 1, 3 do
        local grain = bot.count("grain")
        bot.hold("grain")
        bot.tend(flock[i], function() return bot.count("grain") < grain end)
        bot.hold("shears")
        bot.tend(flock[i], function() return not flock[i].model.nodes.wool.visible end)
        bot.gather()
    end
    bot.make(bench(), "cloth 3")
end

function chores.make_a_bed()
    bot.make(bench(), "bed")
    bot.stand(9, 0, 8)
    bot.place("bed", bot.at(8, 0, 9))
end

function chores.sleep()
    bot.go(bot.at(9, 0, 9) + vec3(0.5, 0, 0.5), 1.1)
    test.wait_until(function() return state.world.is_night end, 60)
    bot.use(bot.at(8, 0, 9) + vec3(0.5, 0.3, 0.5))
    test.wait_until(function() return state.world.day == 2 end, 30)
end

--- Fits every part that is in the bag.
function chores.mend()
    bot.stand(0, 0, 3)
    bot.use(state.world.marks.balloon)
    for _, part in ipairs(journal.parts) do
        if not state.world.fitted[part.name] and bot.count(part.item) >= part.count then
            test.click("fit " .. part.name)
            test.wait_until(function() return state.world.fitted[part.name] end)
        end
    end
    bot.close()
end

function chores.cast_off()
    bot.use(state.world.marks.balloon)
    test.wait_until(function() return state.world.deeds.fitted == #journal.parts end)
    test.click("Cast off")
end

function chores.see_the_ending()
    test.wait_until(function() return test.find("Stay a while longer") end, 30)
    assert(assert(scene.find("balloon")).transform.position.y > state.world.marks.balloon.y + 30)
    assert(not journal.current(state.world.deeds), "a step of the journal is left")
end

--- Leaves something in the camp's chest for a friend.
function chores.give(item)
    bot.open(bot.at(3, 0, -1))
    bot.send(item)
    bot.close()
end

function chores.take(item)
    for _ = 1, 50 do
        bot.open(bot.at(3, 0, -1))
        if inventory.count(assert(inventory.shown("opened")), item) > 0 then break end
        bot.close()
        test.wait(3)
    end
    for slot, stack in pairs(assert(inventory.shown("opened")).slots) do
        if stack.item == item then bot.send(slot) end
    end
    bot.close()
end

return chores
