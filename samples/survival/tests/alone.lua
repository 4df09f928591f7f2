-- One player, from the title screen to the ending. The test's only help is to put the clock on to dusk.
local bot, chores = require "tests.lib.bot", require "tests.lib.chores"

bot.begin()
test.press("f1") -- Without the HUD, it takes half as long.
for _, chore in ipairs { "set_up", "sow", "mine_iron", "build_a_house", "forge", "make_the_burner", "harvest", "keep_sheep", "make_a_bed" } do
    chores[chore]()
end
test.press("f1")
test.server("world.state.hour = 18.55")
chores.sleep()
chores.mend()
chores.cast_off()
chores.see_the_ending()
test.click("Stay a while longer")
bot.arrive()
