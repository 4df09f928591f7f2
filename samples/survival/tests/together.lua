-- Two players share the work, over a link with 150 ms there and back that loses one packet in twenty.
local bot, chores = require "tests.lib.bot", require "tests.lib.chores"

bot.begin()
test.press("f1") -- Without the HUD, it takes half as long.
local ann = test.join("ann", { delay = 0.075, loss = 0.05 })

--- The host does some chores while Ann does others, on her own machine.
local function share(own, hers)
    ann:run([[local bot, chores = require "tests.lib.bot", require "tests.lib.chores"
        game.state.work = coroutine.wrap(function() ]] .. hers .. " return true end)")
    local work, is_done, is_hers_done = coroutine.wrap(function() return own() or true end), false, false
    while not (is_done and is_hers_done) do
        is_done, is_hers_done = is_done or work(), is_hers_done or ann:run("game.state.work()")
        test.wait()
    end
end

share(function()
    chores.set_up()
    chores.give("hoe")
    chores.mine_iron()
    chores.build_a_house()
    chores.forge()
    chores.give("shears")
    chores.make_the_burner()
    chores.take("wool")
    chores.make_a_bed()
end, [[bot.arrive() test.press("f1") chores.take("hoe") chores.sow() chores.harvest() chores.take("shears") chores.keep_sheep() chores.give("wool")]])

test.server("world.state.hour = 18.55")
share(function()
    chores.sleep()
    chores.mend()
end, "chores.sleep() test.wait(6) chores.mend() chores.cast_off()")
share(chores.see_the_ending, "chores.see_the_ending()")
assert(test.server("#game.state.balloon:children()") >= 7, "both are in the basket")
