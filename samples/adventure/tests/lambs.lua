-- Every lamb has somewhere to stand, and a way to it from the beacon.
local flock = require("flock")
local state = game.state
local doorstep = state.hero.transform.position

test.wait()
test.press("confirm")
for index, stray in ipairs(flock.STRAYS) do
    state.hero.transform.position = vec3(stray.x + 12, (world.height(stray.x + 12, stray.z)), stray.z)
    test.wait_until(function() return state.sheep[index] end, 2)
    local place = state.sheep[index].entity.transform.position
    assert(world.path(doorstep, place, { effort = 200000 }), "there is no way to lamb " .. index)
    state.hero.transform.position = place + vec3(0, 1, 0)
    test.wait_until(function() return flock.found() == index end, 2)
end
assert(state.journey.hearts == 10)
